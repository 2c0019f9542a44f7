import type { Vec3 } from "../math/vector.ts";

/** A partial path leads to the nearest place found, when a limit or unloaded ground leaves the rest unknown. */
export type Outcome = "found" | "partial" | "impossible";

/** How a body gets to a waypoint from the one before. */
export type Gait = "walk" | "jump" | "drop" | "climb" | "swim" | "fly";

export interface Waypoint {
  /** The centre of the body's feet, in the frame that was searched. */
  readonly at: Vec3;
  readonly by: Gait;
}

export interface Path {
  readonly outcome: Outcome;
  /** From the start on. Empty if it is impossible. */
  readonly points: readonly Waypoint[];
  readonly length: number;
}

/**
 * A search of one grid that can stop after any node and go on later.
 *
 * Its state follows from its question, the chunks that it has read and `nodes`, however its runs were cut up. So a save
 * holds only the question and the count, and a search whose ground changes starts again.
 */
export interface Search {
  /** The work done so far. A node of any kind of search takes about as long. */
  readonly nodes: number;
  /** Works until `nodes` reaches `limit` or it has an answer, and returns that. */
  runTo(limit: number): Path | undefined;
  /** The best that it has so far, as a partial path. */
  giveUp(): Path;
  /** Whether it may have read the chunk at these chunk coordinates. */
  hasRead(chunkX: number, chunkY: number, chunkZ: number): boolean;
}
