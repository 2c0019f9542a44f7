import type { ClientEvents } from "../client/client-events.ts";
import type { HullPose, Pose } from "../client/trail.ts";
import type { Entity } from "../world/entity.ts";
import type { Game } from "../world/game.ts";
import type { Hull } from "../world/hull.ts";
import type { Scene } from "../world/scene.ts";

/** What a view draws: a client, or a replay. A view only reads it. */
export interface Stage {
  readonly game: Game;
  /** It may be replaced, with events for all that was in the old one and all that is in the new. */
  readonly world: Scene;
  /** The id of the player who is looking, or 0. */
  readonly id: number;
  pose(entity: Entity): Pose;
  hullPose(hull: Hull): HullPose;
  on<Name extends keyof ClientEvents>(name: Name, listener: (event: ClientEvents[Name]) => void): unknown;
}
