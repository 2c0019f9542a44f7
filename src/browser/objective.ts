import { type PerspectiveCamera, Vector3 } from "three";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { element } from "./element.ts";
import type { Inputs } from "./inputs.ts";

export interface Goal {
  readonly text: string;
  /** `{use}` and the like become the player's key for that input. */
  readonly hint?: string | undefined;
  /** Where its marker is, in the world. It is asked in every frame. */
  place?(): ReadonlyVec3 | undefined;
}

/** How far a marker may go from the middle of the screen, as a share of the way to its edge. */
const EDGE = { x: 0.84, y: 0.5 } as const;

/** A card that says what to do next, and a marker that says where. */
export class Objective {
  readonly card = Object.assign(element("div", "objective"), { role: "status" });
  private readonly distance = element("span", "");
  readonly marker = Object.assign(element("div", "marker", element("span", "marker-pin"), this.distance), {
    hidden: true,
  });
  private readonly inputs: Inputs;
  private readonly point = new Vector3();
  private goal: Goal | undefined;

  constructor(inputs: Inputs) {
    this.inputs = inputs;
  }

  /** Undefined takes it away. */
  show(goal: Goal | undefined): void {
    const hint = goal?.hint ? element("p", "", ...this.inputs.hint(goal.hint)) : "";
    this.goal = goal;
    this.card.replaceChildren(...(goal ? [element("strong", "", goal.text), hint] : []));
  }

  /** @internal Off the screen, the marker stays at the edge and points the way to turn. */
  update(camera: PerspectiveCamera): void {
    const { marker, point } = this;
    const place = this.goal?.place?.();
    marker.hidden = place === undefined;
    if (place === undefined) return;
    camera.worldToLocal(point.set(...place));
    const blocks = `${Math.round(point.length())} m`;
    const { elements } = camera.projectionMatrix;
    const isBehind = point.z >= 0;
    const [x, y] = isBehind ? [point.x < 0 ? -1 : 1, 0] : [point.x * elements[0], point.y * elements[5]];
    const depth = Math.max(-point.z, Math.abs(x) / EDGE.x, Math.abs(y) / EDGE.y);
    marker.classList.toggle("away", depth !== -point.z);
    marker.style.setProperty("--x", `${(50 + (50 * x) / depth).toFixed(2)}vw`);
    marker.style.setProperty("--y", `${(50 - (50 * y) / depth).toFixed(2)}dvh`);
    marker.style.setProperty("--angle", `${Math.atan2(-y, x).toFixed(2)}rad`);
    if (this.distance.textContent !== blocks) this.distance.textContent = blocks;
  }
}
