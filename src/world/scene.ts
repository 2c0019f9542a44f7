import type { Located } from "../math/cell-map.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import { cellIndex } from "../voxel/chunk.ts";
import { splitFill } from "../voxel/edit.ts";
import { isKnown } from "../voxel/grid-region.ts";
import type { BlockSpec, BlockState } from "../voxel/palette.ts";
import { checkRegion } from "./blocks.ts";
import type { Entity } from "./entity.ts";
import type { ComponentName, Names } from "./names.ts";
import type { Player } from "./player.ts";
import type { BoxQuery, Contents, Found, Hit, RayQuery, SphereQuery } from "./query-types.ts";
import type { Tables } from "./tables.ts";

function chunkOfCell(cell: ReadonlyVec3): Located {
  return { x: cell[0] >> 5, y: cell[1] >> 5, z: cell[2] >> 5 };
}

/**
 * Blocks, entities and queries: what the server's world and a client's replica have in common, and so what an
 * action runs against. Lists of entities are in the order of their ids.
 */
export class Scene<N extends Names = Names> {
  /** @internal */
  readonly tables: Tables;

  /** @internal */
  constructor(tables: Tables) {
    this.tables = tables;
  }

  /** How many ticks the server has run. */
  get tick(): number {
    return this.tables.tick;
  }

  /** The name of the block in a cell, or undefined where the ground is not loaded. */
  block(cell: ReadonlyVec3): N["block"] | undefined {
    return this.blockState(cell)?.name;
  }

  blockState(cell: ReadonlyVec3): BlockState<N["block"]> | undefined {
    const { grid } = this.tables;
    checkCell(cell, "block");
    const state = grid.stateAt(cell[0], cell[1], cell[2]);
    return state === undefined ? undefined : grid.palette.entries[state].state;
  }

  /** Whether all the ground in a box of cells is known. */
  isLoaded(from: ReadonlyVec3, to: ReadonlyVec3 = from): boolean {
    return isKnown(this.tables.grid, checkRegion(from, to, "isLoaded"));
  }

  /** Where the ground is not loaded, the change is made when it loads. */
  setBlock(cell: ReadonlyVec3, block: BlockSpec<N["block"]>): void {
    const { grid, blocks } = this.tables;
    checkCell(cell, "setBlock");
    this.tables.checkWritable("setBlock");
    const index = cellIndex(cell[0], cell[1], cell[2]);
    const edit = { low: index, high: index, state: grid.palette.idOf(block, "setBlock") };
    blocks.edit({ x: cell[0] >> 5, y: cell[1] >> 5, z: cell[2] >> 5, edit });
  }

  /** Sets a box of cells. Both corners are included, and may come in any order. */
  fill(from: ReadonlyVec3, to: ReadonlyVec3, block: BlockSpec<N["block"]>): void {
    const { grid, blocks } = this.tables;
    const { min, max } = checkRegion(from, to, "fill");
    this.tables.checkWritable("fill");
    for (const placed of splitFill(min, max, grid.palette.idOf(block, "fill"))) blocks.edit(placed);
  }

  blockData<Name extends keyof N["blockData"] & string>(
    cell: ReadonlyVec3,
    name: Name,
  ): N["blockData"][Name] | undefined {
    const { blockData, game } = this.tables;
    const place = chunkOfCell(checkCell(cell, "blockData"));
    return blockData.get(place, cellIndex(...cell), game.blockData.get(name, "blockData")) as N["blockData"][Name];
  }

  /** Keeps a value on a cell until its block becomes one of another type. Undefined removes it. */
  setBlockData<Name extends keyof N["blockData"] & string>(
    cell: ReadonlyVec3,
    name: Name,
    value: N["blockData"][Name] | undefined,
  ): void {
    const { blockData, game } = this.tables;
    const place = chunkOfCell(checkCell(cell, "setBlockData"));
    const data = game.blockData.get(name, "setBlockData");
    this.tables.checkWritable("setBlockData");
    if (value !== undefined && this.block(cell) === "air")
      fail("setBlockData", `there is no block at [${cell.join(", ")}]`);
    blockData.set(place, cellIndex(...cell), data, value === undefined ? value : data.type.check(value, name));
  }

  entity(id: number): Entity<N> | undefined {
    return this.tables.entity(id) as Entity<N> | undefined;
  }

  player(id: number): Player<N> | undefined {
    return this.tables.players.get(id) as Player<N> | undefined;
  }

  players(): Player<N>[] {
    return [...this.tables.players.values()].sort((a, b) => a.id - b.id) as Player<N>[];
  }

  /** Every entity, or every one of a kind. */
  entities(kind?: N["kind"]): Entity<N>[] {
    const { handles, game, entities } = this.tables;
    const wanted = kind === undefined ? undefined : game.kinds.get(kind, "entities").index;
    const found = handles.filter(
      ({ slot }, at) => slot === at && (wanted === undefined || entities.kinds[at] === wanted),
    );
    return found.sort((a, b) => a.id - b.id) as Entity<N>[];
  }

  /** Every entity that has all of these components. */
  with(first: ComponentName<N>, ...others: ComponentName<N>[]): Entity<N>[] {
    const { handles, game, components } = this.tables;
    const tables = [first, ...others].map((name) => components[game.components.get(name, "with").index]);
    const [fewest, ...rest] = tables.sort((a, b) => a.slots.length - b.slots.length);
    const slots =
      rest.length === 0 ? fewest.slots : fewest.slots.filter((slot) => rest.every((table) => table.has(slot)));
    return slots.map((slot) => handles[slot]).sort((a, b) => a.id - b.id) as Entity<N>[];
  }

  /** The first thing along a ray. At equal distances an entity comes before a block, and a lower id first. */
  raycast(query: RayQuery<N>): Hit<N> | undefined {
    return this.tables.queries.raycast(query as RayQuery) as Hit<N> | undefined;
  }

  /** Everything along a ray, nearest first, as far as the ground is loaded. */
  raycastAll(query: RayQuery<N>): Hit<N>[] {
    return this.tables.queries.raycastAll(query as RayQuery) as Hit<N>[];
  }

  /** What overlaps a box. Touching it is not enough. */
  queryBox(query: BoxQuery<N>): Contents<N> {
    return this.tables.queries.box(query as BoxQuery) as Contents<N>;
  }

  /** What comes within `radius` of a point, measured to its collider. */
  querySphere(query: SphereQuery<N>): Contents<N> {
    return this.tables.queries.sphere(query as SphereQuery) as Contents<N>;
  }

  /** The nearest thing within `radius` of a point. Ties go as they do for rays. */
  nearest(query: SphereQuery<N>): Found<N> | undefined {
    return this.tables.queries.nearest(query as SphereQuery) as Found<N> | undefined;
  }
}
