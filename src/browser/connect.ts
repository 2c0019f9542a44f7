import { Client } from "../client/client.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import type { Game } from "../world/game.ts";
import { keepIdentity, recallIdentity } from "./identity.ts";
import type { Wire } from "./wire.ts";

/** What the page offers a connection. */
export interface Slots {
  /** Each link goes through it. */
  readonly wire: Wire;
  /** On the panel that shows while the game is paused, or has ended. */
  readonly tools: HTMLElement;
  /** Over everything, whenever it has text. */
  readonly banner: HTMLElement;
}

/** Gives the proof of an account, or undefined for a guest. It is asked before each connection. */
export type Credential = () => string | undefined | Promise<string | undefined>;

/** Opens a link to a server, and gives a client that has heard nothing on it yet. */
export type Connect = (game: Game, slots: Slots, credential?: Credential) => Promise<Client>;

/** `url` may be relative to the page. */
export function connectToSocket(url: string): Connect {
  return async (game, { wire }, askCredential) => {
    const identity = recallIdentity();
    let credential: string | undefined;
    let client: Client | undefined;
    let presented = identity.token;
    let kept: string | undefined;

    function keepToken(): void {
      if (client?.token === undefined || client.token === kept) return;
      keepIdentity(client.token, client.wasTokenValid ? undefined : presented);
      kept = client.token;
      presented = kept;
    }

    async function dial<End extends Endpoint>(open: (link: Link) => End): Promise<End> {
      credential = (await askCredential?.()) ?? identity.credential;
      const socket = new WebSocket(new URL(url, location.href).href.replace(/^http/, "ws"));
      socket.binaryType = "arraybuffer";
      await new Promise((resolve, reject) => {
        socket.addEventListener("open", resolve);
        socket.addEventListener("close", () => reject(new Error("The server cannot be reached.")));
      });
      const send = (bytes: Uint8Array): void => {
        // A socket is closing for a while before it says so, and logs an error for each message meanwhile.
        if (socket.readyState === WebSocket.OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
      };
      const inlet = wire.carry({ send, close: () => socket.close() }, open);
      socket.addEventListener("message", ({ data }) => inlet.receive(new Uint8Array(data)));
      socket.addEventListener("message", keepToken);
      socket.addEventListener("close", () => inlet.closed());
      return inlet.end;
    }

    client = await dial((link) => new Client(game, link, { ...identity, credential: () => credential, redial: dial }));
    return client;
  };
}
