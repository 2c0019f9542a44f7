import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { convert, findGangways, type Gangway } from "../nav/gangways.ts";
import type { Waypoint } from "../nav/search.ts";
import { Walker } from "../nav/walker.ts";
import type { Frame } from "../space/frame.ts";
import type { Follower } from "./follower.ts";
import type { Tables } from "./tables.ts";

/** A level way across is worth a detour of this many blocks for each block of height that it saves. */
const HEIGHT_COST = 6;
/** After a setback, the crossings this near to the one that was tried are passed over. */
const SPACING_BLOCKS = 3;

/** A way out of a walker's frame and into another, given in its own. */
export interface Crossing {
  readonly from: Vec3;
  readonly to: Waypoint;
}

/** Chooses where a walker gets on or off a hull. */
export class Crossings {
  private readonly tables: Tables;
  /** What has been found in this tick, for the crowd that boards together. */
  private readonly known = new Map<string, Gangway[]>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  forget(): void {
    this.known.clear();
  }

  /** The most direct on the way to a goal, or the next best for each setback that the follower has had. */
  choose(follower: Follower, goal: ReadonlyVec3, goalFrame: Frame): Crossing | undefined {
    const { space } = this.tables;
    const start = space.positionOf(follower.slot);
    const end = convert(goal, goalFrame, space.frameOf(follower.slot));
    const cost = ({ from, to: { at } }: Crossing): number =>
      1.5 * distance(start, from) + distance(at, end) + HEIGHT_COST * Math.abs(at[1] - from[1]);
    let left = this.list(follower, goalFrame).sort((a, b) => cost(a) - cost(b) || byPlace(a, b));
    for (let tried = 1; tried <= follower.journey.setbacks; tried++) {
      const others = left.filter(({ from }) => distance(from, left[0].from) > SPACING_BLOCKS);
      if (others.length > 0) left = others;
    }
    return left[0];
  }

  /** The one that the follower is standing at, if the frames still adjoin there. */
  at(follower: Follower, goalFrame: Frame, withinBlocks: number): Crossing | undefined {
    const start = this.tables.space.positionOf(follower.slot);
    const away = ({ from }: Crossing): number => distance(start, from);
    const near = this.list(follower, goalFrame).filter((each) => away(each) <= withinBlocks);
    return near.sort((a, b) => away(a) - away(b) || byPlace(a, b))[0];
  }

  /** From one hull to another that it does not touch, the way leads over the terrain. */
  private list(follower: Follower, to: Frame): Crossing[] {
    const { space, physics } = this.tables;
    const { slot, journey } = follower;
    const home = space.frameOf(slot);
    const walker = new Walker(
      space.halfOf(slot),
      space.heightOf(slot),
      physics.bodies.movements[slot],
      journey.maxDrop,
    );
    const [hull, shore] = home.isHull ? [home, to] : [to, home];
    const key = JSON.stringify([hull.id, shore.id, walker]);
    const gangways = this.known.get(key) ?? findGangways(hull, shore, walker);
    this.known.set(key, gangways);
    const crossings = gangways.flatMap(({ aboard, ashore, rise, needsLeap }): Crossing[] => {
      const up = home.isHull ? rise : -rise;
      if (up > Math.max(walker.step, walker.jump) || -up > walker.drop) return [];
      const by = needsLeap || up > walker.step - 0.1 ? "jump" : -up > walker.step ? "drop" : "walk";
      const [from, at] = home.isHull ? [aboard, convert(ashore, shore, hull)] : [ashore, convert(aboard, hull, shore)];
      return [{ from, to: { at, by } }];
    });
    return crossings.length === 0 && home.isHull && to.isHull ? this.list(follower, space.terrain) : crossings;
  }
}

/** Settles ties by place, because a hull's chunks are in no particular order. */
function byPlace(a: Crossing, b: Crossing): number {
  const places = ({ from, to }: Crossing): number[] => [...from, ...to.at];
  const second = places(b);
  return places(a).reduce((order, part, index) => order || part - second[index], 0);
}
