import type { Client } from "../client/client.ts";
import { lookDirection } from "../math/trigonometry.ts";
import { distance, type Vec3 } from "../math/vector.ts";
import { EYE_SHARE } from "../world/entity.ts";
import type { Hull } from "../world/hull.ts";
import { cameraRoom } from "./camera-room.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { pilotedHull } from "./helm.ts";
import type { Shot } from "./view.ts";
import type { ViewSettings } from "./view-settings.ts";

const CROUCH_EASE_SECONDS = 0.06;
const PULL_BACK_EASE_SECONDS = 0.2;
/** As shares of the diagonal of a hull's bounds: how far behind its middle a pilot looks from, and how far above. */
const CHASE = { behind: 0.95, above: 0.12 } as const;
/** How far behind the eye the third-person camera is, in heights of the player's kind. */
const BEHIND_HEIGHTS = 2.4;

/** Where the picture is seen from: the player's eye, behind them, or behind the hull that they steer. */
export class Viewpoint implements Shot {
  eye: Vec3 = [0, 0, 0];
  camera: Vec3 = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  private readonly client: Client;
  private readonly settings: Pick<ViewSettings, "camera">;
  private eyeHeightBlocks: number | undefined;
  private behindBlocks = 0;
  /** From 0 at the eye to 1 at the middle of the hull. */
  private atHull = 0;

  constructor(client: Client, settings: Pick<ViewSettings, "camera">) {
    this.client = client;
    this.settings = settings;
  }

  update(elapsedSeconds: number): void {
    const { client } = this;
    const { position, yaw, pitch } = client.pose();
    this.yaw = yaw;
    this.pitch = pitch;
    const up: Vec3 = [0, this.easeEyeHeight(elapsedSeconds), 0];
    drawnPlacement(client, client.player.hull).rotate(up);
    this.eye = position.map((part, axis) => part + up[axis]) as Vec3;
    const hull = pilotedHull(client);
    const lag = Math.exp(-elapsedSeconds / PULL_BACK_EASE_SECONDS);
    this.atHull = hull ? 1 - (1 - this.atHull) * lag : 0;
    const [focus, wantedBlocks] = hull ? this.chase(hull) : [this.eye, this.followingBlocks()];
    // It stays on the line of sight, so the crosshair is true. It comes in at once, so it is never inside a wall.
    const back = lookDirection(yaw, pitch).map((part) => -part) as Vec3;
    const roomBlocks = wantedBlocks > 0 ? cameraRoom(client, focus, back, wantedBlocks, hull) : 0;
    this.behindBlocks = Math.min(roomBlocks, roomBlocks + (this.behindBlocks - roomBlocks) * lag);
    this.camera = focus.map((part, axis) => part + this.behindBlocks * back[axis]) as Vec3;
  }

  private followingBlocks(): number {
    return this.settings.camera === "third"
      ? BEHIND_HEIGHTS * this.client.game.kinds.get("player", "entities").height
      : 0;
  }

  private chase(hull: Hull): [focus: Vec3, behindBlocks: number] {
    const { min, max } = hull.bounds;
    const diagonal = distance(min, max);
    const focus = drawnPlacement(this.client, hull).worldPoint(min.map((low, axis) => (low + max[axis]) / 2) as Vec3);
    focus[1] += CHASE.above * diagonal;
    return [this.eye.map((part, axis) => part + this.atHull * (focus[axis] - part)) as Vec3, CHASE.behind * diagonal];
  }

  private easeEyeHeight(elapsedSeconds: number): number {
    const wanted = EYE_SHARE * this.client.player.size[1];
    const lag = (this.eyeHeightBlocks ?? wanted) - wanted;
    this.eyeHeightBlocks = wanted + lag * Math.exp(-elapsedSeconds / CROUCH_EASE_SECONDS);
    return this.eyeHeightBlocks;
  }
}
