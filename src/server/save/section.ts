import { checkNumber } from "../../schema/checks.ts";
import type { Frame } from "../../space/frame.ts";
import { MAX_COLLIDER_BLOCKS } from "../../space/space.ts";
import type { Simulation } from "../../world/simulation.ts";
import type { Tables } from "../../world/tables.ts";
import type { Ledger } from "./ledger.ts";
import { decodeRecord } from "./record.ts";
import type { StoredBlocks } from "./stored-blocks.ts";
import type { Undeclared } from "./undeclared.ts";

export type Records = ReadonlyMap<string, Uint8Array>;

/** What each section of a save works with. A section notes what changes, and drafts those records when it captures. */
export interface Desk {
  readonly simulation: Simulation;
  readonly tables: Tables;
  readonly ledger: Ledger;
  readonly blocks: StoredBlocks;
  readonly undeclared: Undeclared;
}

export function decodeOne<Value>(records: Records, key: string): Value {
  return decodeRecord(records.get(key), key);
}

/** The records of one family, decoded, after their keys. */
export function decodeFamily<Value>(records: Records, family: string): [string, Value][] {
  const keys = [...records.keys()].filter((key) => key.startsWith(family));
  return keys.map((key) => [key, decodeOne(records, key)]);
}

/** How far a frame's searches widen. That follows from who has been there, and decides who is woken. */
export function extentsOf({ levels }: Frame): number[] {
  return levels.flatMap(({ maxHalf, maxHeight }) => [maxHalf, maxHeight]);
}

export function restoreExtents({ levels }: Frame, extents: ArrayLike<number>): void {
  const extent = (at: number): number => checkNumber(extents[at], "a body's size", 0, MAX_COLLIDER_BLOCKS);
  for (const [index, level] of levels.entries()) {
    level.maxHalf = Math.max(level.maxHalf, extent(2 * index));
    level.maxHeight = Math.max(level.maxHeight, extent(2 * index + 1));
  }
}
