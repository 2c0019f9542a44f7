import { type EntityTable, NO_ENTITY } from "../entity/entity-table.ts";
import { withRoom } from "../math/grow.ts";
import { Placement } from "../math/placement.ts";
import type { Frame } from "./frame.ts";
import { PLACE, type Space } from "./space.ts";

/** Where a collider was in one tick: its feet in its frame, its height, and the id of that frame. */
export const enum WAS {
  x = 0,
  y = 1,
  z = 2,
  height = 3,
  frame = 4,
  stride = 5,
}

/** A history's rows have the entity's id after the `WAS` numbers. */
const enum ROW {
  id = 5,
  stride = 6,
}

/** For each slot: until when it is a stray, and its range of heights in two spans of time. */
const enum TRACK {
  strayUntilTick = 0,
  low = 1,
  high = 2,
  earlierLow = 3,
  earlierHigh = 4,
  stride = 5,
}

/** A collider that is no stray has moved sideways by at most this in each tick, and up or down by at most this in all. */
export const STEADY_BLOCKS = { aside: 0.25, rise: 4 } as const;
/** A longer move in one tick is a teleport, and is not taken for a journey. */
export const TELEPORT_BLOCKS = 8;

export const MARKS_PER_BLOCK = 16;
/** Two marks can be compared if their places are nearer than this. */
export const MARK_RANGE_BLOCKS = 2000;

/** Where something is on the map, rounded down, and modulo 4,096 blocks. It is small so that a ray's many stay in cache. */
export function markOf(x: number, z: number): number {
  return (Math.floor(x * MARKS_PER_BLOCK) << 16) | (Math.floor(z * MARKS_PER_BLOCK) & 0xffff);
}

/** Writes where a collider was, `share` of the way from one tick's row to the next's. */
export function blendRows(
  first: Float64Array,
  firstAt: number,
  second: Float64Array,
  secondAt: number,
  share: number,
  out: Float64Array,
): void {
  const x = second[secondAt + WAS.x] - first[firstAt + WAS.x];
  const y = second[secondAt + WAS.y] - first[firstAt + WAS.y];
  const z = second[secondAt + WAS.z] - first[firstAt + WAS.z];
  const isJourney =
    first[firstAt + WAS.frame] === second[secondAt + WAS.frame] &&
    x * x + y * y + z * z <= TELEPORT_BLOCKS * TELEPORT_BLOCKS;
  const along = isJourney ? share : 0;
  out[WAS.x] = first[firstAt + WAS.x] + along * x;
  out[WAS.y] = first[firstAt + WAS.y] + along * y;
  out[WAS.z] = first[firstAt + WAS.z] + along * z;
  out[WAS.height] = first[firstAt + WAS.height];
  out[WAS.frame] = first[firstAt + WAS.frame];
}

/**
 * Where colliders and hulls were in the last few ticks.
 *
 * It has no index. Nearly every collider is close to where it was, so the present index finds it with a wider search,
 * and the few that are not are listed as strays.
 */
export class History {
  /** The newest tick that it has. */
  tick = -Infinity;
  /** The slots of the colliders that have not been steady throughout, or have jumped since the newest tick. */
  readonly strays: number[] = [];
  private readonly space: Space;
  private readonly entities: EntityTable;
  private readonly depth: number;
  /** A ring of ticks, each with a row for every slot. */
  private readonly rows: Float64Array[];
  private readonly marks: Int32Array[];
  private readonly longestSteps: Float64Array;
  private tracks: Float64Array = new Float64Array(0);
  private hulls = new WeakMap<Frame, { readonly sinceTick: number; readonly placements: Placement[] }>();

  constructor(space: Space, entities: EntityTable, ticks: number) {
    this.space = space;
    this.entities = entities;
    this.depth = ticks + 2;
    this.rows = Array.from({ length: this.depth }, () => new Float64Array(0));
    this.marks = this.rows.map(() => new Int32Array(0));
    this.longestSteps = new Float64Array(this.depth);
  }

  /** Call at the end of a tick. After a gap it starts afresh. */
  record(tick: number, withColliders: boolean): void {
    if (tick !== this.tick + 1) {
      for (const rows of this.rows) rows.fill(NO_ENTITY);
      this.hulls = new WeakMap();
    }
    this.tick = tick;
    for (const frame of this.space.hulls.all) {
      const past = this.hulls.get(frame) ?? { sinceTick: tick, placements: [] };
      this.hulls.set(frame, past);
      past.placements[tick % this.depth] ??= new Placement();
      past.placements[tick % this.depth].copy(frame.now);
    }
    if (withColliders) this.recordColliders(tick);
  }

  /** Call instead of `record` in a tick that nobody can have seen. */
  skip(): void {
    this.space.jumps = undefined;
  }

  /** Writes a `WAS` row for a time that it covers. Returns false if the slot's collider did not exist then. */
  colliderAt(slot: number, tick: number, out: Float64Array): boolean {
    const first = Math.floor(tick);
    const from = this.rows[first % this.depth];
    const to = this.rows[Math.min(first + 1, this.tick) % this.depth];
    const at = slot * ROW.stride;
    const id = this.entities.ids[slot];
    if (from[at + ROW.id] !== id) return false;
    blendRows(from, at, to[at + ROW.id] === id ? to : from, at, tick - first, out);
    return true;
  }

  /** For each slot, `markOf` where it was at the end of a whole tick that it covers. */
  marksAt(tick: number): Int32Array {
    return this.marks[tick % this.depth];
  }

  /** The most that a collider that is no stray has moved sideways since a whole tick that it covers. */
  driftSince(tick: number): number {
    let blocks = 0;
    for (let each = tick + 1; each <= this.tick; each++) blocks += this.longestSteps[each % this.depth];
    return blocks;
  }

  /** A hull's placement at the end of a whole tick, or as soon after that as it is known. */
  hullAt(frame: Frame, tick: number): Placement {
    const past = this.hulls.get(frame);
    return past && tick <= this.tick ? past.placements[Math.max(tick, past.sinceTick) % this.depth] : frame.now;
  }

  private recordColliders(tick: number): void {
    const { space, strays, depth } = this;
    const { ids, end } = this.entities;
    const { places } = space;
    const before = this.rows[(tick + depth - 1) % depth];
    const rows = withRoom(this.rows[tick % depth], end * ROW.stride);
    const marks = withRoom(this.marks[tick % depth], end);
    const tracks = withRoom(this.tracks, end * TRACK.stride);
    const isNewSpan = tick % depth === 0;
    this.rows[tick % depth] = rows;
    this.marks[tick % depth] = marks;
    this.tracks = tracks;
    strays.length = 0;
    space.jumps = strays;
    let longestStep = 0;
    for (let slot = 0; slot < end; slot++) {
      const track = slot * TRACK.stride;
      const at = slot * ROW.stride;
      const isKnown = before[at + ROW.id] === ids[slot];
      rows[at + ROW.id] = ids[slot];
      if (ids[slot] === NO_ENTITY) continue;
      const place = slot * PLACE.stride;
      const y = places[place + PLACE.y];
      rows[at + WAS.x] = places[place + PLACE.x];
      rows[at + WAS.y] = y;
      rows[at + WAS.z] = places[place + PLACE.z];
      rows[at + WAS.height] = places[place + PLACE.height];
      rows[at + WAS.frame] = space.frameOf(slot).id;
      marks[slot] = markOf(places[place + PLACE.x], places[place + PLACE.z]);
      if (!isKnown) {
        tracks.fill(y, track + TRACK.low, track + TRACK.stride);
        tracks[track + TRACK.strayUntilTick] = 0;
        continue;
      }
      if (isNewSpan) {
        tracks[track + TRACK.earlierLow] = tracks[track + TRACK.low];
        tracks[track + TRACK.earlierHigh] = tracks[track + TRACK.high];
      }
      if (isNewSpan || y < tracks[track + TRACK.low]) tracks[track + TRACK.low] = y;
      if (isNewSpan || y > tracks[track + TRACK.high]) tracks[track + TRACK.high] = y;
      const step = Math.max(
        Math.abs(rows[at + WAS.x] - before[at + WAS.x]),
        Math.abs(rows[at + WAS.z] - before[at + WAS.z]),
      );
      const isSteady =
        step <= STEADY_BLOCKS.aside &&
        rows[at + WAS.frame] === before[at + WAS.frame] &&
        rows[at + WAS.height] >= before[at + WAS.height];
      if (!isSteady) tracks[track + TRACK.strayUntilTick] = tick + depth;
      else if (step > longestStep) longestStep = step;
      const isLevel =
        y - tracks[track + TRACK.low] <= STEADY_BLOCKS.rise &&
        y - tracks[track + TRACK.earlierLow] <= STEADY_BLOCKS.rise &&
        tracks[track + TRACK.high] - y <= STEADY_BLOCKS.rise &&
        tracks[track + TRACK.earlierHigh] - y <= STEADY_BLOCKS.rise;
      if (!isLevel || tracks[track + TRACK.strayUntilTick] > tick) strays.push(slot);
    }
    this.longestSteps[tick % depth] = longestStep;
  }
}
