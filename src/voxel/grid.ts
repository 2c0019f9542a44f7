import { CellMap, type Located } from "../math/cell-map.ts";
import { CHUNK_CELLS, CHUNK_SIZE, Chunk, type ChunkBlocks, cellIndex, isChunkInWorld } from "./chunk.ts";
import { cornersOf, type Edit, type FillEdit, isWholeChunk } from "./edit.ts";
import { bitRange, Occupancy } from "./occupancy.ts";
import { AIR, type Palette } from "./palette.ts";

/** Stands in for every chunk of unedited air above a grid's top. */
const SKY = new Chunk(0, 0, 0, { states: [AIR], cells: undefined });

/**
 * Blocks in one frame. A chunk is loaded, or known to be air because it is above `top` and was never edited, or
 * else unknown. Unknown is never taken for air.
 */
export class Grid {
  readonly palette: Palette;
  readonly chunks = new CellMap<Chunk>();
  readonly occupancy = new Occupancy();
  /** Unedited cells at this height and above are air. */
  readonly top: number;
  /** All cells at this height and above are air, edited or not. */
  ceiling: number;
  /** Chunks above the top that hold edits and are not loaded. */
  private awayInSky = new CellMap<Located>();
  /** The pages of chunks that hold fluids or plants, without those. Each is valid until its chunk changes. */
  private readonly solidPages = new Map<Chunk, number>();

  constructor(palette: Palette, top: number) {
    this.palette = palette;
    this.top = top;
    this.ceiling = top;
  }

  /** The chunk at these chunk coordinates for reading, or undefined where the ground is unknown. */
  find(x: number, y: number, z: number): Chunk | undefined {
    return this.chunks.get(x, y, z) ?? (this.isOpenSky(x, y, z) ? SKY : undefined);
  }

  /** The state of a cell, or undefined where the ground is unknown. */
  stateAt(x: number, y: number, z: number): number | undefined {
    return y >= this.ceiling ? AIR : this.find(x >> 5, y >> 5, z >> 5)?.stateAt(cellIndex(x, y, z));
  }

  /** A page of `occupancy` that marks only the chunk's solid blocks. */
  solidPage(chunk: Chunk): number {
    if (chunk.plain) return chunk.page;
    let page = this.solidPages.get(chunk);
    if (page === undefined) {
      const solid = chunk.states.map((state) => +this.palette.entries[state].type.solid);
      if (chunk.states.every((state, value) => state === AIR || solid[value])) return chunk.page;
      page = this.occupancy.describe({
        states: chunk.cells ? [AIR, 1] : solid,
        cells: chunk.cells?.map((value) => solid[value]),
      });
      this.solidPages.set(chunk, page);
    }
    return page;
  }

  /** Takes over `blocks`, in place of any chunk that was there. */
  load({ x, y, z }: Located, blocks: ChunkBlocks): Chunk {
    const chunk = new Chunk(x, y, z, blocks);
    const old = this.chunks.at(chunk);
    if (old) this.unload(old);
    this.awayInSky.delete(chunk);
    this.reindex(chunk);
    return this.chunks.add(chunk);
  }

  unload(chunk: Chunk): void {
    this.occupancy.release(chunk.page);
    this.forgetSolidPage(chunk);
    this.chunks.delete(chunk);
    this.markAway(chunk);
  }

  /** Keeps a chunk that is stored elsewhere from being taken for open sky. */
  markAway({ x, y, z }: Located): void {
    if (y * CHUNK_SIZE >= this.top) this.awayInSky.add({ x, y, z });
  }

  forgetAway(): void {
    this.awayInSky = new CellMap();
  }

  /** The chunk to pass to `apply`, which is made here if it is open sky. Undefined where the ground is unknown. */
  editable(place: Located): Chunk | undefined {
    const chunk = this.find(place.x, place.y, place.z);
    return chunk === SKY ? this.load(place, { states: [AIR], cells: undefined }) : chunk;
  }

  /** Keeps the space that an edit will fill from being taken for air while the edit waits for its chunk. */
  expect(place: Located, edit: Edit): void {
    this.ceiling = Math.max(this.ceiling, place.y * CHUNK_SIZE + (cornersOf(edit)[1] & 31) + 1);
  }

  apply(chunk: Chunk, edit: Edit): void {
    if (isWholeChunk(edit)) {
      chunk.states = [edit.state];
      chunk.cells = undefined;
      this.occupancy.release(chunk.page);
      this.reindex(chunk);
      return;
    }
    if ("low" in edit && chunk.cells === undefined && chunk.states[0] === edit.state) return;
    chunk.cells ??= new Uint8Array(CHUNK_CELLS);
    chunk.page = this.occupancy.writable(chunk.page);
    if ("low" in edit) this.fill(chunk, edit);
    else this.setCells(chunk, edit.cells);
    const [low, high] = cornersOf(edit);
    this.occupancy.refreshTiles(chunk.page, (low >> 5) & 31, low >> 10, (high >> 5) & 31, high >> 10);
    this.summarise(chunk);
  }

  private isOpenSky(x: number, y: number, z: number): boolean {
    return y * CHUNK_SIZE >= this.top && isChunkInWorld(x, y, z) && this.awayInSky.get(x, y, z) === undefined;
  }

  private fill(chunk: Chunk, { low, high, state }: FillEdit): void {
    const value = chunk.valueFor(state);
    const bits = bitRange(low & 31, high & 31);
    for (let z = low >> 10; z <= high >> 10; z++) {
      for (let x = (low >> 5) & 31; x <= ((high >> 5) & 31); x++) {
        chunk.cells?.fill(value, cellIndex(x, low, z), cellIndex(x, high, z) + 1);
        this.mark(chunk, (z << 5) | x, bits, state);
      }
    }
  }

  private setCells(chunk: Chunk, cells: readonly number[]): void {
    let state = -1;
    let value = 0;
    for (const cell of cells) {
      if ((cell & 0xffff) !== state) {
        state = cell & 0xffff;
        value = chunk.valueFor(state);
      }
      (chunk.cells as Uint8Array)[cell >> 16] = value;
      this.mark(chunk, cell >> 21, 1 << ((cell >> 16) & 31), state);
    }
  }

  private mark(chunk: Chunk, column: number, bits: number, state: number): void {
    if (state === AIR) this.occupancy.words[chunk.page + column] &= ~bits;
    else this.occupancy.words[chunk.page + column] |= bits;
  }

  private reindex(chunk: Chunk): void {
    if (chunk.cells === undefined) chunk.states = this.palette.entries[chunk.states[0]].alone;
    chunk.page = this.occupancy.describe(chunk);
    this.summarise(chunk);
  }

  private forgetSolidPage(chunk: Chunk): void {
    this.occupancy.release(this.solidPages.get(chunk) ?? 0);
    this.solidPages.delete(chunk);
  }

  private summarise(chunk: Chunk): void {
    this.forgetSolidPage(chunk);
    const isPlain = chunk.states.every((state) => state === AIR || this.palette.entries[state].plain);
    const heights = this.occupancy.heights(chunk.page);
    chunk.summary = 2 * (32 - Math.clz32(heights)) + Number(isPlain);
    if (heights !== 0) this.ceiling = Math.max(this.ceiling, chunk.y * CHUNK_SIZE + chunk.top);
  }
}
