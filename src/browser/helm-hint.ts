import type { Client } from "../client/client.ts";
import { element } from "./element.ts";
import { aimedHelm, pilotedHull } from "./helm.ts";
import type { Inputs } from "./inputs.ts";

/** Says how to take the helm that is aimed at, and how to steer from it. */
export class HelmHint {
  readonly element = element("div", "helm-hint");
  private readonly client: Client;
  private readonly inputs: Inputs;
  private shown = "";

  constructor(client: Client, inputs: Inputs) {
    this.client = client;
    this.inputs = inputs;
  }

  update(): void {
    const lines = this.lines();
    if (String(lines) === this.shown) return;
    this.shown = String(lines);
    this.element.replaceChildren(...lines.map((line) => element("p", "chip", ...this.inputs.hint(line))));
  }

  private lines(): string[] {
    const hull = pilotedHull(this.client);
    if (hull === undefined) return aimedHelm(this.client) ? ["{use} take the helm"] : [];
    return [
      ...(this.inputs.device === "keyboard"
        ? ["{forward}{back} ahead, astern", "{left}{right} turn"]
        : ["Steer with the stick"]),
      ...(hull.floats ? [] : ["{jump}{crouch} rise, sink"]),
      "{use} leave the helm",
    ];
  }
}
