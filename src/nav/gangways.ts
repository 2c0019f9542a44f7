import { snap } from "../math/lattice.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import { lowestBit } from "../voxel/occupancy.ts";
import { AIR } from "../voxel/palette.ts";
import { Footwork, HOLD } from "./footwork.ts";
import type { Walker } from "./walker.ts";

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
/** A deck rolls and bobs, so a way across is checked this far above it, and ends this near to level count as level. */
const SWAY_BLOCKS = 0.25;

/** Two places to stand, one on a hull and one on another grid beside it, with nothing between them. */
export interface Gangway {
  /** Each is in its own frame. */
  readonly aboard: Vec3;
  readonly ashore: Vec3;
  /** How much higher the place ashore is. */
  readonly rise: number;
  readonly needsLeap: boolean;
}

export function convert(point: ReadonlyVec3, from: Frame, to: Frame): Vec3 {
  if (from === to) return [...point];
  const [x, y, z] = to.now.localPoint(from.now.worldPoint(point));
  return [snap(x), snap(y), snap(z)];
}

/** The tops of a hull's blocks that have air above and beside them, and which side that is. */
function* edgesOf({ grid }: Frame): Generator<[x: number, y: number, z: number, side: (typeof SIDES)[number]]> {
  for (const chunk of grid.chunks.items) {
    for (let column = 0; column < 1024; column++) {
      const word = grid.occupancy.words[chunk.page + column];
      const x = (chunk.x << 5) + (column & 31);
      const z = (chunk.z << 5) + (column >> 5);
      for (let tops = word & ~(word >>> 1); tops !== 0; tops &= tops - 1) {
        const y = (chunk.y << 5) + lowestBit(tops);
        for (const side of SIDES) if (grid.stateAt(x + side[0], y, z + side[1]) === AIR) yield [x, y + 1, z, side];
      }
    }
  }
}

/** Every place along a hull's edges where a body can get from it to `shore` or back, as the two lie now. */
export function findGangways(hull: Frame, shore: Frame, walker: Walker): Gangway[] {
  const { half, drop, jump } = walker;
  const deck = new Footwork(hull.grid, walker);
  const land = new Footwork(shore.grid, walker);
  const reach = Math.max(drop, jump);
  const gangways: Gangway[] = [];
  for (const [x, top, z, [sideX, sideZ]] of edgesOf(hull)) {
    const pastEdge = (blocks: number, y: number): Vec3 => [
      x + 0.5 + sideX * (0.5 + blocks),
      y,
      z + 0.5 + sideZ * (0.5 + blocks),
    ];
    const footingAt = (blocks: number): Vec3 | undefined => {
      const at = convert(pastEdge(blocks, top), hull, shore);
      return land.place(at, reach, reach) && land.hold === HOLD.floor ? [at[0], land.y, at[2]] : undefined;
    };
    // The shore has to carry the body before the deck ceases to, or else be within a leap.
    const needsLeap = footingAt(half - 0.1) === undefined;
    if (needsLeap && !(walker.leaps && footingAt(1.1))) continue;
    const ashore = footingAt(needsLeap ? 1.5 : half + 0.5);
    if (ashore === undefined || !deck.place(pastEdge(-half - 0.2, top), 0.5, 1)) continue;
    const aboard = pastEdge(-half - 0.2, deck.y);
    const far = convert(ashore, shore, hull);
    const rise = far[1] - aboard[1];
    if (needsLeap && Math.abs(rise) > SWAY_BLOCKS) continue;
    const over: Vec3 = [aboard[0], Math.max(aboard[1], far[1]) + SWAY_BLOCKS, aboard[2]];
    const above = needsLeap ? jump : 0;
    const isClear =
      deck.isClear(over, far[0], far[2], above) &&
      deck.isClear([far[0], far[1] + SWAY_BLOCKS, far[2]], far[0], far[2], 0) &&
      land.isClear(convert(over, hull, shore), ashore[0], ashore[2], above);
    if (isClear) gangways.push({ aboard, ashore, rise, needsLeap });
  }
  return gangways;
}
