import type { ReadonlyVec3 } from "../math/vector.ts";
import { type Airspace, KIND, OBSTACLE } from "./airspace.ts";

/** Work that can stop at each `yield`, and go on later. */
export type Task<Result> = Generator<undefined, Result>;

const PIECE_BLOCKS = { least: 6, most: 32 } as const;
const SWEEP_NODES = 1 / 2;
const start = new Float64Array(3);
const end = new Float64Array(3);

/** The share of a straight flight that the body makes before it enters an obstacle: 1 if it never does. */
export function* sweep(airspace: Airspace, from: ReadonlyVec3, to: ReadonlyVec3): Task<number> {
  const { body } = airspace;
  const pieceBlocks = Math.min(Math.max(2 * body[3], body[4], PIECE_BLOCKS.least), PIECE_BLOCKS.most);
  const longest = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), Math.abs(to[2] - from[2]));
  const pieces = Math.max(1, Math.ceil(longest / pieceBlocks));
  let share = 1;
  for (let piece = 0; piece < pieces && share >= piece / pieces; piece++) {
    for (let axis = 0; axis < 3; axis++) {
      start[axis] = from[axis] + ((to[axis] - from[axis]) * piece) / pieces;
      end[axis] = from[axis] + ((to[axis] - from[axis]) * (piece + 1)) / pieces;
    }
    airspace.gatherAround(start, end);
    airspace.work += SWEEP_NODES;
    share = Math.min(share, firstContact(airspace, from, to));
    yield;
  }
  return share;
}

/** The same, among the obstacles that were gathered. To be flush with one is not to enter it. */
export function firstContact(airspace: Airspace, from: ReadonlyVec3, to: ReadonlyVec3): number {
  const { obstacles, body } = airspace;
  let first = 1;
  for (let row = 0; row < airspace.end; row += OBSTACLE.stride) {
    let enters = 0;
    let leaves = 1;
    for (let axis = 0; axis < 3 && enters < leaves; axis++) {
      const move = to[axis] - from[axis];
      const low = obstacles[row + axis] - body[axis + 3] - from[axis];
      const high = obstacles[row + axis + OBSTACLE.high] - body[axis] - from[axis];
      if (move !== 0) {
        enters = Math.max(enters, (move > 0 ? low : high) / move);
        leaves = Math.min(leaves, (move > 0 ? high : low) / move);
      } else if (low >= 0 || high <= 0) leaves = 0;
    }
    if (enters >= leaves) continue;
    first = Math.min(first, enters);
    if (obstacles[row + OBSTACLE.kind] === KIND.unknown) airspace.metUnknown = true;
  }
  return first;
}

/** Whether the body can be at a place. "unknown" if only unknown ground might keep it out. */
export function roomAt(airspace: Airspace, at: ReadonlyVec3): "free" | "blocked" | "unknown" {
  if (!airspace.isInBounds(at)) return "blocked";
  airspace.gatherAround(at, at);
  if (!airspace.blocks(at)) return "free";
  const { obstacles } = airspace;
  for (let row = 0; row < airspace.end; row += OBSTACLE.stride)
    if (obstacles[row + OBSTACLE.kind] === KIND.unknown) return "unknown";
  return "blocked";
}
