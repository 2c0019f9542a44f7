import type { Located } from "../math/cell-map.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import { cellIndex } from "../voxel/chunk.ts";
import { splitCells, splitFill } from "../voxel/edit.ts";
import { isKnown } from "../voxel/grid-region.ts";
import { AIR, type BlockSpec, type BlockState } from "../voxel/palette.ts";
import { blockOf, checkVolume, cornerAt, type VolumeOf } from "../voxel/volume.ts";
import { type Blocks, checkRegion } from "./blocks.ts";
import type { Names } from "./names.ts";
import type { Tables } from "./tables.ts";

function chunkOfCell(cell: ReadonlyVec3): Located {
  return { x: cell[0] >> 5, y: cell[1] >> 5, z: cell[2] >> 5 };
}

/** Reading and changing the blocks of one grid: the terrain's through a world, and a hull's through that hull. */
export class BlockAccess<N extends Names = Names> {
  /** @internal */
  readonly tables: Tables;
  /** @internal */
  readonly blocks: Blocks;

  /** @internal */
  constructor(tables: Tables, blocks: Blocks) {
    this.tables = tables;
    this.blocks = blocks;
  }

  /** The name of the block in a cell, or undefined where the ground is not loaded. */
  block(cell: ReadonlyVec3): N["block"] | undefined {
    return this.blockState(cell)?.name;
  }

  blockState(cell: ReadonlyVec3): BlockState<N["block"]> | undefined {
    const { grid } = this.blocks.frame;
    checkCell(cell, "block");
    const state = grid.stateAt(cell[0], cell[1], cell[2]);
    return state === undefined ? undefined : grid.palette.entries[state].state;
  }

  /** Whether all the ground in a box of cells is known. */
  isLoaded(from: ReadonlyVec3, to: ReadonlyVec3 = from): boolean {
    return isKnown(this.blocks.frame.grid, checkRegion(from, to, "isLoaded"));
  }

  /** Where the ground is not loaded, the change is made when it loads. */
  setBlock(cell: ReadonlyVec3, block: BlockSpec<N["block"]>): void {
    const { blocks } = this;
    checkCell(cell, "setBlock");
    this.checkEditable("setBlock");
    const index = cellIndex(cell[0], cell[1], cell[2]);
    const edit = { low: index, high: index, state: this.tables.grid.palette.idOf(block, "setBlock") };
    if (blocks.frame.isHull && !blocks.admits({ min: [...cell], max: [...cell] }, edit.state, "setBlock")) return;
    blocks.edit({ x: cell[0] >> 5, y: cell[1] >> 5, z: cell[2] >> 5, edit });
  }

  /** Sets a box of cells. Both corners are included, and may come in any order. */
  fill(from: ReadonlyVec3, to: ReadonlyVec3, block: BlockSpec<N["block"]>): void {
    const { blocks } = this;
    const { min, max } = checkRegion(from, to, "fill");
    this.checkEditable("fill");
    const state = this.tables.grid.palette.idOf(block, "fill");
    if (blocks.frame.isHull && !blocks.admits({ min, max }, state, "fill")) return;
    for (const placed of splitFill(min, max, state)) blocks.edit(placed);
  }

  blockData<Name extends keyof N["blockData"] & string>(
    cell: ReadonlyVec3,
    name: Name,
  ): N["blockData"][Name] | undefined {
    const { game } = this.tables;
    const place = chunkOfCell(checkCell(cell, "blockData"));
    return this.blocks.data.get(
      place,
      cellIndex(...cell),
      game.blockData.get(name, "blockData"),
    ) as N["blockData"][Name];
  }

  /** Keeps a value on a cell until its block becomes one of another type. Undefined removes it. */
  setBlockData<Name extends keyof N["blockData"] & string>(
    cell: ReadonlyVec3,
    name: Name,
    value: N["blockData"][Name] | undefined,
  ): void {
    const { game } = this.tables;
    const place = chunkOfCell(checkCell(cell, "setBlockData"));
    const data = game.blockData.get(name, "setBlockData");
    this.checkEditable("setBlockData");
    if (value !== undefined && this.block(cell) === "air")
      fail("setBlockData", `there is no block at [${cell.join(", ")}]`);
    this.blocks.data.set(place, cellIndex(...cell), data, value === undefined ? value : data.type.check(value, name));
  }

  /** Puts a volume's filled cells in, with its origin at `at`. Cells that have only a colour become `block` in it. */
  paste(volume: VolumeOf<N["block"]>, at: ReadonlyVec3, block: N["block"] = "painted"): void {
    const { blocks } = this;
    const { grid } = this.tables;
    this.checkEditable("paste");
    const { size, materials, cells } = checkVolume(volume, "paste");
    const min = cornerAt(volume, checkCell(at, "paste.at"));
    const max: Vec3 = [min[0] + size[0] - 1, min[1] + size[1] - 1, min[2] + size[2] - 1];
    checkCell(min, "paste: the low corner");
    checkCell(max, "paste: the far corner");
    const states = materials.map((material) => grid.palette.idOf(blockOf(material, block), "paste"));
    const filled = states.find((state) => state !== AIR) ?? AIR;
    if (states.length === 0 || (blocks.frame.isHull && !blocks.admits({ min: [...min], max }, filled, "paste"))) return;
    for (const placed of splitCells(cells, states, min)) blocks.edit(placed);
  }

  protected checkEditable(path: string): void {
    this.tables.checkWritable(path);
  }
}
