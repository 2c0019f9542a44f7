import { CellMap, type Located } from "../math/cell-map.ts";
import type { Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import type { Chunk } from "../voxel/chunk.ts";
import { cellAt, type Edit, forEachCell } from "../voxel/edit.ts";
import type { BlockDataType } from "./game.ts";
import type { Tables } from "./tables.ts";

type CellData = Map<BlockDataType, unknown>;

/** Values on single blocks, by chunk and cell index. They go when their block becomes one of another type. */
export class BlockData {
  private readonly tables: Tables;
  private readonly frame: Frame;
  readonly chunks = new CellMap<Located & { readonly cells: Map<number, CellData> }>();

  constructor(tables: Tables, frame: Frame) {
    this.frame = frame;
    this.tables = tables;
  }

  inChunk(place: Located): ReadonlyMap<number, ReadonlyMap<BlockDataType, unknown>> | undefined {
    return this.chunks.at(place)?.cells;
  }

  get(place: Located, index: number, type: BlockDataType): unknown {
    return this.inChunk(place)?.get(index)?.get(type);
  }

  /** Stores a checked value, or removes it for undefined. */
  set(place: Located, index: number, type: BlockDataType, value: unknown): void {
    const { x, y, z } = place;
    const { cells } = this.chunks.at(place) ?? this.chunks.add({ x, y, z, cells: new Map() });
    const data: CellData = cells.get(index) ?? new Map();
    const old = data.get(type);
    this.tables.journal.steps?.push(() => this.set(place, index, type, old));
    if (value === undefined) data.delete(type);
    else data.set(type, value);
    if (data.size > 0) cells.set(index, data);
    else cells.delete(index);
    if (cells.size === 0) this.chunks.delete(place);
    for (const observer of this.tables.observers) observer.blockDataChanged?.(this.frame, place, index, type);
  }

  forget(place: Located): void {
    this.chunks.delete(place);
  }

  /** Call before an edit. Where the chunk is not loaded, every cell that the edit sets counts as replaced. */
  clearReplaced(place: Located, chunk: Chunk | undefined, edit: Edit): void {
    const cells = this.inChunk(place);
    if (cells === undefined) return;
    const { entries } = this.tables.grid.palette;
    forEachCell(edit, (index, state) => {
      const data = cells.get(index);
      if (data === undefined || (chunk && entries[chunk.stateAt(index)].type === entries[state].type)) return;
      this.spill(place, index);
    });
  }

  /** For a hull that is about to go. */
  spillAll(): void {
    const places = this.chunks.items.toSorted((a, b) => a.x - b.x || a.y - b.y || a.z - b.z);
    for (const place of places)
      for (const index of [...place.cells.keys()].sort((a, b) => a - b)) this.spill(place, index);
  }

  private spill(place: Located, index: number): void {
    const at = this.frame.now.worldPoint(cellAt(place, index).map((part) => part + 0.5) as Vec3);
    const values = [...(this.inChunk(place)?.get(index) ?? [])].sort(([a], [b]) => a.index - b.index);
    for (const [type, value] of values) {
      this.set(place, index, type, undefined);
      if (type.index >= 0)
        this.tables.events.raise("spill", {
          name: type.name,
          value,
          at,
          hull: this.tables.fleet.hulls.get(this.frame.id),
        });
    }
  }
}
