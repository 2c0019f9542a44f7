import type { Client } from "../client/client.ts";
import { lookDirection } from "../math/trigonometry.ts";
import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { AIR } from "../voxel/palette.ts";
import { EYE_SHARE } from "../world/entity.ts";
import type { Hull } from "../world/hull.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { pilotedHull } from "./helm.ts";
import type { Shot } from "./view.ts";

const CROUCH_EASE_SECONDS = 0.06;
const PULL_BACK_EASE_SECONDS = 0.2;
/** As shares of the diagonal of a hull's bounds: how far behind its middle a pilot looks from, and how far above. */
const CHASE = { behind: 0.95, above: 0.12 } as const;
const PROBE_BLOCKS = 0.25;
const GROUND_CLEARANCE_BLOCKS = 0.5;

/** Where the picture is seen from: the player's eye, or behind the hull that the player steers. */
export class Viewpoint implements Shot {
  eye: Vec3 = [0, 0, 0];
  camera: Vec3 = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  private readonly client: Client;
  private eyeHeightBlocks: number | undefined;
  /** From 0 at the eye to 1 behind the hull. */
  private pulledBack = 0;

  constructor(client: Client) {
    this.client = client;
  }

  update(elapsedSeconds: number): void {
    const { client } = this;
    const { position, yaw, pitch } = client.pose();
    this.yaw = yaw;
    this.pitch = pitch;
    const up: Vec3 = [0, this.easeEyeHeight(elapsedSeconds), 0];
    drawnPlacement(client, client.player.hull).rotate(up);
    this.eye = position.map((part, axis) => part + up[axis]) as Vec3;
    this.camera = this.eye;
    // It comes back at once, because the crosshair aims from the eye.
    const hull = pilotedHull(client);
    this.pulledBack = hull ? 1 - (1 - this.pulledBack) * Math.exp(-elapsedSeconds / PULL_BACK_EASE_SECONDS) : 0;
    if (hull === undefined) return;
    const behind = this.behind(hull, lookDirection(yaw, pitch));
    this.camera = this.eye.map((part, axis) => part + this.pulledBack * (behind[axis] - part)) as Vec3;
  }

  /** It stops short of the terrain and its fluids. */
  private behind(hull: Hull, direction: ReadonlyVec3): Vec3 {
    const { grid } = this.client.world.tables;
    const { min, max } = hull.bounds;
    const diagonal = distance(min, max);
    const focus = drawnPlacement(this.client, hull).worldPoint(min.map((low, axis) => (low + max[axis]) / 2) as Vec3);
    focus[1] += CHASE.above * diagonal;
    const back = (blocks: number): Vec3 => focus.map((part, axis) => part - blocks * direction[axis]) as Vec3;
    let blocks = 0;
    for (; blocks < CHASE.behind * diagonal; blocks += PROBE_BLOCKS) {
      const [x, y, z] = back(blocks + GROUND_CLEARANCE_BLOCKS).map(Math.floor);
      if ((grid.stateAt(x, y, z) ?? AIR) !== AIR) break;
    }
    return back(blocks);
  }

  private easeEyeHeight(elapsedSeconds: number): number {
    const wanted = EYE_SHARE * this.client.player.size[1];
    const lag = (this.eyeHeightBlocks ?? wanted) - wanted;
    this.eyeHeightBlocks = wanted + lag * Math.exp(-elapsedSeconds / CROUCH_EASE_SECONDS);
    return this.eyeHeightBlocks;
  }
}
