import { type PerspectiveCamera, Vector3 } from "three";
import type { Client } from "../../client/client.ts";
import { INSPECT_COMMAND, type Inspected } from "../../world/inspection.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import { element } from "../element.ts";
import type { Lines } from "./lines.ts";
import { COLORS } from "./shapes.ts";

const ASK_MS = 400;
const PATH_LIFT_BLOCKS = 0.1;

/** The paths and thoughts of the creatures nearby. The server tells them only to an admin, and only when asked. */
export class Minds {
  readonly element = element("div", "debug-labels");
  private readonly client: Client;
  private readonly point = new Vector3();
  private shown: { inspected: Inspected; label: HTMLElement }[] = [];
  /** Infinity while an answer is awaited. So a player who is refused asks only once. */
  private askAtMs = 0;

  constructor(client: Client) {
    this.client = client;
    client.on("ready", () => this.clear());
    client.onMessage("inspection", (all) => {
      this.askAtMs = performance.now() + ASK_MS;
      this.shown = (all as Inspected[]).map((inspected) => ({
        inspected,
        label: element("p", "chip", inspected.text),
      }));
      this.element.replaceChildren(...this.shown.map(({ label }) => label));
    });
  }

  clear(): void {
    this.askAtMs = 0;
    this.shown = [];
    this.element.replaceChildren();
  }

  draw(lines: Lines, camera: PerspectiveCamera): void {
    const { client, point } = this;
    if (performance.now() >= this.askAtMs) {
      this.askAtMs = Infinity;
      client.command(INSPECT_COMMAND);
    }
    let aimed: { label: HTMLElement; offCentre: number } | undefined;
    for (const { inspected, label } of this.shown) {
      const entity = client.entity(inspected.id);
      label.hidden = true;
      if (entity === undefined) continue;
      const { position } = client.pose(entity);
      let from = position;
      const placement = drawnPlacement(client, client.world.hull(inspected.hull ?? 0));
      for (const at of inspected.path) {
        const to = placement.worldPoint(at);
        to[1] += PATH_LIFT_BLOCKS;
        lines.line(from, to, COLORS.path);
        from = to;
      }
      point.set(position[0], position[1], position[2]).project(camera);
      label.hidden = inspected.text === "" || Math.abs(point.z) > 1;
      label.style.translate = `calc(${50 + 50 * point.x}vw - 50%) ${50 - 50 * point.y}dvh`;
      const offCentre = Math.hypot(point.x, point.y);
      if (!label.hidden && offCentre < (aimed?.offCentre ?? Infinity)) aimed = { label, offCentre };
    }
    for (const { label } of this.shown) label.classList.toggle("aimed", label === aimed?.label);
  }
}
