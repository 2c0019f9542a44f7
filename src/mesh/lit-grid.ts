import type { Located } from "../math/cell-map.ts";
import { CHUNK_CELLS, type ChunkBlocks, cellIndex } from "../voxel/chunk.ts";
import { lightNewChunk } from "./first-light.ts";
import { LightFlow } from "./light-flow.ts";
import { SUNLIGHT } from "./light-levels.ts";
import type { Look } from "./look.ts";
import { MeshBlocks, type MeshChunk } from "./mesh-chunk.ts";
import { MeshGrid } from "./mesh-grid.ts";

/** With more changed cells than this, lighting a chunk afresh is less work. */
const MAX_EDIT_CELLS = 2048;
const ALL_AROUND = (1 << 27) - 1;

/** A copy of a grid that keeps its light right as chunks come and change. */
export class LitGrid extends MeshGrid {
  private readonly looks: readonly Look[];
  private readonly flow = new LightFlow();

  /** The states of its chunks are indices into `looks`, which may grow. */
  constructor(looks: readonly Look[], top: number) {
    super(top);
    this.looks = looks;
  }

  /** Takes over a chunk's blocks, new or changed. Returns the chunks whose meshes that outdates. */
  set(place: Located, given: ChunkBlocks): Set<MeshChunk> {
    const { flow } = this;
    const blocks = new MeshBlocks(given, this.looks);
    let chunk = this.chunks.at(place);
    const edited = chunk && !chunk.isFiller ? changedCells(chunk.blocks, blocks) : undefined;
    const outdated = new Set<MeshChunk>();
    if (chunk && edited) {
      chunk.blocks = blocks;
      for (const cell of edited) {
        flow.touch(chunk, cell);
        flow.suspects.push(chunk, cell);
        flow.suspectAround(chunk, cell, undefined);
      }
      flow.settle();
    } else {
      if (chunk) this.unlink(chunk);
      chunk = this.add(place, blocks);
      lightNewChunk(chunk, flow);
      collect(chunk, ALL_AROUND, outdated);
    }
    for (const filler of this.fillAround(chunk)) lightNewChunk(filler, flow);
    return this.withRelit(outdated).add(chunk);
  }

  /** Ground leaves its light behind, so a cave stays dark. A chunk in the sky becomes open sky. Returns what `set` does. */
  remove(place: Located): Set<MeshChunk> {
    const outdated = new Set<MeshChunk>();
    const chunk = this.chunks.at(place);
    if (chunk === undefined || chunk.isFiller) return outdated;
    this.drop(chunk);
    for (const other of chunk.around) {
      for (const filler of other ? this.fillAround(other) : []) {
        lightNewChunk(filler, this.flow);
        collect(filler, ALL_AROUND, outdated);
      }
    }
    return this.withRelit(outdated);
  }

  /** Unknown ground is taken to be in the sun. */
  lightAt(x: number, y: number, z: number): number {
    return this.chunks.get(x >> 5, y >> 5, z >> 5)?.light[cellIndex(x, y, z)] ?? SUNLIGHT;
  }

  private withRelit(outdated: Set<MeshChunk>): Set<MeshChunk> {
    for (const changed of this.flow.changed.splice(0)) {
      collect(changed, changed.outdates, outdated);
      changed.outdates = 0;
    }
    return outdated;
  }
}

function collect({ around }: MeshChunk, bits: number, chunks: Set<MeshChunk>): void {
  for (const [index, other] of around.entries())
    if (other && !other.blocks.isEmpty && (bits >> index) & 1) chunks.add(other);
}

function changedCells(before: MeshBlocks, after: MeshBlocks): number[] | undefined {
  const cells: number[] = [];
  for (let cell = 0; cell < CHUNK_CELLS; cell++) {
    if (before.lookIds[before.cells[cell]] === after.lookIds[after.cells[cell]]) continue;
    if (cells.push(cell) > MAX_EDIT_CELLS) return undefined;
  }
  return cells;
}
