import type { Client } from "../client/client.ts";
import { blockIcon } from "./block-icon.ts";
import { CommandLine } from "./command-line.ts";
import { element } from "./element.ts";
import { pilotedHull } from "./helm.ts";
import { HelmHint } from "./helm-hint.ts";
import { Hotbar } from "./hotbar.ts";

const MAX_NOTICES = 12;

/** All that lies over the picture in play. The style sheet fades notices and refusals. */
export class Hud {
  readonly element: HTMLElement;
  readonly crosshair = element("div", "crosshair");
  readonly hotbar = new Hotbar();
  readonly commandLine: CommandLine;
  private readonly client: Client;
  private readonly helmHint: HelmHint;
  private readonly notices = Object.assign(element("div", "notices"), { role: "log" });

  constructor(client: Client) {
    this.client = client;
    this.helmHint = new HelmHint(client);
    const link = Object.assign(element("p", "link-state"), { role: "status" });
    const refusal = Object.assign(element("div", "refusal"), { role: "status" });
    this.hotbar.fill(
      client.game.placeable.map((block) => ({ label: block, icon: blockIcon(client.world, block), block })),
    );
    this.commandLine = new CommandLine((line) => client.command(line));
    const messages = element("div", "messages", this.notices, this.commandLine.element);
    this.element = element("div", "hud", this.crosshair, refusal, messages, this.hotbar.element);
    this.element.append(this.helmHint.element, link);
    client.on("notice", ({ text }) => this.notify(text));
    this.element.hidden = true;
    client.on("ready", () => {
      this.element.hidden = false;
    });
    client.on("drop", () => link.replaceChildren("Connection lost. Reconnecting…"));
    for (const name of ["ready", "create", "close"] as const) client.on(name, () => link.replaceChildren());
    client.on("refused", ({ reason }) => refusal.replaceChildren(element("p", "", reason)));
  }

  /** Adds a line to the notices. */
  notify(...content: (Node | string)[]): void {
    this.notices.append(element("p", "", ...content));
    if (this.notices.childElementCount > MAX_NOTICES) this.notices.firstElementChild?.remove();
  }

  /** @internal */
  update(): void {
    this.helmHint.update();
    this.element.classList.toggle("piloting", pilotedHull(this.client) !== undefined);
  }
}
