import type { Box, ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Movement } from "../physics/movement.ts";

export const METHODS = ["grid", "rrt"] as const;
export type Method = (typeof METHODS)[number];

/** All that a search is asked, checked and in the frame of its grid. Positions are the centre of the body's feet. */
export interface Question {
  readonly from: ReadonlyVec3;
  readonly to: ReadonlyVec3;
  /** Any place this near to `to` will do. */
  readonly within: number;
  /** At least 1. A path may be this many times as long as the shortest. */
  readonly weight: number;
  /** The furthest that a body that does not fly may fall. */
  readonly maxDrop: number;
  /** The body's box stays inside. */
  readonly bounds: Box | undefined;
  readonly half: number;
  readonly height: number;
  readonly movement: Movement;
  readonly method: Method;
  readonly seed: number;
  /** The palette's, when the question was asked. */
  readonly overhangCells: number;
}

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
  /** The work done so far. Each step adds at least 1, and a node of any kind of search takes about as long. */
  readonly nodes: number;
  /** Works until `nodes` reaches `limit` or it has an answer, and returns that. */
  runTo(limit: number): Path | undefined;
  /** The best that it has so far, as a partial path. It does not read the grid, which may have changed. */
  giveUp(): Path;
  /** Whether it may have read the chunk at these chunk coordinates. */
  hasRead(chunkX: number, chunkY: number, chunkZ: number): boolean;
}

/** Memory that serves one search after another. Each kind of search keeps its own tables here, and clears them. */
export class Workspace {
  private readonly parts = new Map<unknown, unknown>();

  get<Part>(Kind: new () => Part): Part {
    if (!this.parts.has(Kind)) this.parts.set(Kind, new Kind());
    return this.parts.get(Kind) as Part;
  }
}

export const IMPOSSIBLE: Path = { outcome: "impossible", points: [], length: 0 };
