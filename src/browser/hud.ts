import type { Client } from "../client/client.ts";
import { CommandLine } from "./command-line.ts";
import { element } from "./element.ts";
import { pilotedHull } from "./helm.ts";
import { HelmHint } from "./helm-hint.ts";
import { Hotbar } from "./hotbar.ts";

const MAX_NOTICES = 12;

/** All that lies over the picture in play. The style sheet fades notices and refusals. */
export class Hud {
  readonly element: HTMLElement;
  readonly hotbar: Hotbar;
  readonly commandLine: CommandLine;
  private readonly client: Client;
  private readonly helmHint: HelmHint;

  constructor(client: Client) {
    this.client = client;
    this.helmHint = new HelmHint(client);
    const notices = Object.assign(element("div", "notices"), { role: "log" });
    const refusal = Object.assign(element("div", "refusal"), { role: "status" });
    this.hotbar = new Hotbar(client.game.placeable, client.world.tables.grid.palette);
    this.commandLine = new CommandLine((line) => client.command(line));
    const messages = element("div", "messages", notices, this.commandLine.element);
    this.element = element("div", "hud", element("div", "crosshair"), refusal, messages, this.hotbar.element);
    this.element.append(this.helmHint.element);
    client.on("notice", ({ text }) => {
      notices.append(element("p", "", text));
      if (notices.childElementCount > MAX_NOTICES) notices.firstElementChild?.remove();
    });
    client.on("refused", ({ reason }) => refusal.replaceChildren(element("p", "", reason)));
  }

  update(): void {
    this.helmHint.update();
    this.element.classList.toggle("piloting", pilotedHull(this.client) !== undefined);
  }
}
