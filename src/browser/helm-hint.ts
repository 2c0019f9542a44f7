import type { Client } from "../client/client.ts";
import { keyLabel } from "./control-list.ts";
import { element } from "./element.ts";
import { aimedHelm, pilotedHull } from "./helm.ts";
import { USE_KEY } from "./keyboard.ts";

/** Says how to take the helm that is aimed at, and how to steer from it. */
export class HelmHint {
  readonly element = element("p", "helm-hint");
  private readonly client: Client;

  constructor(client: Client) {
    this.client = client;
  }

  update(): void {
    const text = this.text();
    if (text !== this.element.textContent) this.element.textContent = text;
  }

  private text(): string {
    const { client } = this;
    const hull = pilotedHull(client);
    if (hull === undefined) return aimedHelm(client) ? `${keyLabel(USE_KEY)}: take the helm` : "";
    const keys = (...controls: string[]): string =>
      controls.flatMap((name) => client.game.controls.get(name, "controls").keys.slice(0, 1).map(keyLabel)).join(" / ");
    return [
      `${keys("forward", "back")}: ahead, astern`,
      `${keys("left", "right")}: turn`,
      ...(hull.floats ? [] : [`${keys("jump", "crouch")}: rise, sink`]),
      `${keyLabel(USE_KEY)}: leave the helm`,
    ].join("  ·  ");
  }
}
