import { proxy, transfer, wrap } from "comlink";
import { Client } from "../client/client.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { overPort } from "../protocol/port.ts";
import type { Connect } from "./connect.ts";
import { chosenName, storageKey } from "./identity.ts";
import type { SavingListener, SoloHost } from "./solo-host.ts";
import { worldTools } from "./world-tools.ts";

/** `url` is that of a script that calls `runServerWorker`. The browser keeps one world for each name and page path. */
export function connectToWorker(url: string, gameName: string): Connect {
  return async (game, { tools, banner, wire }) => {
    const worker = new Worker(url, { type: "module" });
    let client: Client | undefined;
    const crash = new Promise<never>((_, reject) => {
      worker.addEventListener("error", ({ message = "its script did not load" }) => {
        const reason = `The game has stopped: ${message}`;
        worker.terminate();
        tools.replaceChildren();
        client?.close(reason);
        reject(new Error(reason));
      });
    });
    const showSaving: SavingListener = (fault, isForGood) => {
      if (isForGood) client?.close(`The game has stopped here, because ${fault}.`);
      banner.textContent =
        fault && !isForGood ? `The world is not being saved: ${fault}. To keep it, open the menu and export it.` : "";
    };

    async function join(): Promise<Client> {
      // A message that is posted to a worker before its script listens is lost, so the worker speaks first.
      await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
      const host = wrap<SoloHost>(worker);
      await host.claim(storageKey(`world:${encodeURIComponent(gameName)}`), proxy(showSaving));
      tools.append(worldTools(host, gameName));
      let token = await host.start();

      function dial<End extends Endpoint>(open: (link: Link) => End): End {
        const { port1, port2 } = new MessageChannel();
        const { end } = overPort(port1, (link) => wire.carry(link, open));
        host.connect(transfer(port2, [port2]));
        port1.addEventListener("message", () => {
          if (joining.token === undefined || joining.token === token) return;
          token = joining.token;
          host.keepToken(token);
        });
        return end;
      }

      const joining: Client = dial((link) => new Client(game, link, { name: chosenName(), token, redial: dial }));
      document.addEventListener("visibilitychange", () => document.hidden && host.save());
      // The worker ends with the page, so it is also asked at the earlier signs of leaving.
      document.addEventListener("pointerlockchange", () => document.pointerLockElement || host.save());
      for (const name of ["beforeunload", "pagehide"]) addEventListener(name, () => host.save());
      // A refusal only means that the browser may clear the site when the disk is short.
      navigator.storage?.persist().catch(() => {});
      return joining;
    }

    client = await Promise.race([join(), crash]);
    return client;
  };
}
