import type { Located } from "../../math/cell-map.ts";
import { merge, type Rest, splitFields } from "../../schema/refit.ts";
import { t } from "../../schema/types.ts";
import { TERRAIN_ID } from "../../space/frame.ts";
import type { Blocks } from "../../world/blocks.ts";
import type { BlockDataType } from "../../world/game.ts";
import { KEY, placeKey } from "./keys.ts";
import { Draft } from "./record.ts";
import { type Desk, decodeFamily, type Records } from "./section.ts";

/** Holds a cell's undeclared data, which so moves and goes with its block as other data does. */
const KEPT: BlockDataType = { name: "", index: -1, type: t.object({}), isSent: false };

/** The data in one chunk. */
export interface StoredBlockData {
  readonly frame: number;
  readonly place: Located;
  readonly cells: readonly (readonly [index: number, values: Record<string, unknown>])[];
}

/** The data on blocks, in one record for each chunk that has any. The terrain's stays in memory. */
export class BlockDataSection {
  private readonly desk: Desk;
  private readonly changed = new Map<string, { frame: number; place: Located }>();

  constructor(desk: Desk) {
    this.desk = desk;
    desk.tables.observers.push({ blockDataChanged: (frame, place) => this.mark(frame.id, place) });
  }

  /** For a hull that has gone. */
  forget({ frame, data }: Blocks): void {
    for (const place of data.chunks.items) this.mark(frame.id, place);
  }

  capture(): void {
    for (const [key, { frame, place }] of this.changed) {
      const blocks = this.blocksOf(frame);
      const stored = blocks && describe(blocks, place);
      this.desk.ledger.put(key, stored?.cells.length ? Draft.of(stored, 2 * stored.cells.length) : undefined);
    }
    this.changed.clear();
  }

  describeAll(blocks: Blocks): StoredBlockData[] {
    return blocks.data.chunks.items.map((place) => describe(blocks, place));
  }

  /** Call once the hulls are back. */
  restore(records: Records): void {
    for (const [, stored] of decodeFamily<StoredBlockData>(records, KEY.blockData)) this.revive(stored);
  }

  revive({ frame, place, cells }: StoredBlockData): void {
    const { tables, undeclared } = this.desk;
    const { data } = this.blocksOf(frame) as Blocks;
    for (const [index, { [KEPT.name]: kept, ...values }] of cells) {
      const merged = merge(values, kept as Rest | undefined) as object;
      const types = Object.keys(merged).flatMap((name) => tables.game.blockData.find(name) ?? []);
      const fields = Object.fromEntries(types.map(({ name, type }) => [name, t.optional(type)]));
      const { value, rest } = splitFields(fields, merged);
      for (const type of types) data.set(place, index, type, value[type.name]);
      undeclared.noteEach("block data", rest);
      if (rest) data.set(place, index, KEPT, rest);
    }
  }

  private blocksOf(frame: number): Blocks | undefined {
    const { tables } = this.desk;
    return frame === TERRAIN_ID ? tables.blocks : tables.fleet.hulls.get(frame)?.blocks;
  }

  private mark(frame: number, { x, y, z }: Located): void {
    const place = { x, y, z };
    this.changed.set(`${KEY.blockData}${frame}/${placeKey(place)}`, { frame, place });
  }
}

function describe({ frame, data }: Blocks, { x, y, z }: Located): StoredBlockData {
  const cells = Array.from(data.inChunk({ x, y, z }) ?? [], ([index, values]) => {
    const named = Array.from(values, ([{ name }, value]) => [name, value] as const);
    return [index, Object.fromEntries(named.sort(([a], [b]) => (a < b ? -1 : 1)))] as const;
  });
  return { frame: frame.id, place: { x, y, z }, cells: cells.sort(([a], [b]) => a - b) };
}
