import type { PerspectiveCamera } from "three";
import type { Client } from "../client/client.ts";
import { checkName, checkOneOf, lookUp } from "../schema/checks.ts";
import { blockIcon } from "./block-icon.ts";
import { CommandLine } from "./command-line.ts";
import { element } from "./element.ts";
import { pilotedHull } from "./helm.ts";
import { HelmHint } from "./helm-hint.ts";
import { Hotbar } from "./hotbar.ts";
import type { Inputs } from "./inputs.ts";
import { Objective } from "./objective.ts";
import type { PageEvents } from "./page-events.ts";

const MAX_NOTICES = 12;
/** "screen" is all of it, behind the others. "centre" is just under the crosshair. */
const AREAS = ["screen", "top-left", "top", "top-right", "centre", "bottom-left", "bottom"] as const;

export type HudArea = (typeof AREAS)[number];

/** All that lies over the picture in play, as named parts that are stacked in areas. */
export class Hud {
  readonly element = Object.assign(element("div", "hud"), { hidden: true });
  readonly crosshair = element("div", "crosshair");
  readonly hotbar: Hotbar;
  readonly commandLine: CommandLine;
  readonly objective: Objective;
  private readonly client: Client;
  private readonly helmHint: HelmHint;
  private readonly notices = Object.assign(element("div", "notices"), { role: "log" });
  private readonly areas = AREAS.map((area) => element("div", `hud-area ${area}`));
  private readonly parts = new Map<string, ChildNode>();

  /** @internal */
  constructor(client: Client, inputs: Inputs, page: PageEvents) {
    const link = Object.assign(element("p", "link-state chip"), { role: "status" });
    const refusal = Object.assign(element("div", "refusal"), { role: "status" });
    this.client = client;
    this.helmHint = new HelmHint(client, inputs);
    this.objective = new Objective(inputs);
    this.commandLine = new CommandLine((line) => client.command(line));
    this.hotbar = new Hotbar((index) => page.raise("choose", { index }));
    this.hotbar.fill(
      client.game.placeable.map((block) => ({ label: block, icon: blockIcon(client.world, block), block })),
    );
    this.element.append(...this.areas);
    this.add("marker", "screen", this.objective.marker);
    this.add("crosshair", "screen", this.crosshair);
    this.add("objective", "top-left", this.objective.card);
    this.add("link", "top", link);
    this.add("helm", "centre", this.helmHint.element);
    this.add("refusal", "centre", refusal);
    this.add("notices", "bottom-left", this.notices);
    this.add("commandLine", "bottom-left", this.commandLine.element);
    this.add("hotbar", "bottom", this.hotbar.element);
    client.on("notice", ({ text }) => this.notify(text));
    client.on("ready", () => {
      this.element.hidden = false;
    });
    client.on("drop", () => link.replaceChildren("Connection lost. Reconnecting…"));
    for (const name of ["ready", "create", "close"] as const) client.on(name, () => link.replaceChildren());
    client.on("refused", ({ reason }) => refusal.replaceChildren(element("p", "chip", reason)));
  }

  /** Puts a part at the end of an area, in place of any part of that name. */
  add(name: string, area: HudArea, part: HTMLElement): void {
    const host = this.areas[AREAS.indexOf(checkOneOf(area, AREAS, "hud.add.area"))];
    this.parts.get(checkName(name, "hud.add.name"))?.remove();
    this.parts.set(name, host.appendChild(part));
  }

  /** Shows something else where a part is, or nothing. */
  replace(name: string, part?: HTMLElement): void {
    const replacement = part ?? new Comment(name);
    lookUp(this.parts, name, "part", "hud.replace").replaceWith(replacement);
    this.parts.set(name, replacement);
  }

  /** Adds a line to the notices. */
  notify(...content: (Node | string)[]): void {
    this.notices.append(element("p", "chip", ...content));
    if (this.notices.childElementCount > MAX_NOTICES) this.notices.firstElementChild?.remove();
  }

  /** @internal */
  update(camera: PerspectiveCamera): void {
    this.helmHint.update();
    this.objective.update(camera);
    this.element.classList.toggle("piloting", pilotedHull(this.client) !== undefined);
  }
}
