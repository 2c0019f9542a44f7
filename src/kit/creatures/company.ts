import type { ReadonlyVec3 } from "../../index.ts";
import type { KitPlayer, KitWorld } from "../names.ts";

/** What comes this far beyond a player's view is there before they can see it. */
const AHEAD_BLOCKS = 8;
/** What has come stays until it is this much further off, so that a player on the border does not toggle it. */
const LINGER_BLOCKS = 16;
const CELL_BLOCKS = 32;

/** Two places may share a number. It has 30 bits, so that V8 need not box it. */
function numberOf(column: number, row: number): number {
  return (Math.imul(column, 0x9e3779b1) + row) & 0x3fffffff;
}

/** Whether players are near a place, as the map has it: height does not count. It is true as of a tick's first question. */
export class Company {
  readonly nearBlocks: number;
  readonly farBlocks: number;
  private readonly world: KitWorld;
  /** By a hash of a square of the map, the players who are within `farBlocks` of it. */
  private readonly squares = new Map<number, ReadonlyVec3[]>();
  /** By a hash of a smaller cell, the players who are in it. */
  private readonly cells = new Map<number, KitPlayer[]>();
  private tick = -1;

  constructor(world: KitWorld) {
    this.world = world;
    this.nearBlocks = world.game.view.entities + AHEAD_BLOCKS;
    this.farBlocks = this.nearBlocks + LINGER_BLOCKS;
  }

  /** `blocks` is at most `farBlocks`. */
  isNear([x, , z]: ReadonlyVec3, blocks: number = this.nearBlocks): boolean {
    if (this.tick !== this.world.tick) this.gather();
    const players = this.squares.get(this.squareOf(x, z));
    return players?.some((at) => (at[0] - x) * (at[0] - x) + (at[2] - z) * (at[2] - z) <= blocks * blocks) === true;
  }

  /** The players who may be within some blocks of a place, or undefined for none. Players are few, and the index has all. */
  around([x, , z]: ReadonlyVec3, blocks: number): KitPlayer[] | undefined {
    if (this.tick !== this.world.tick) this.gather();
    let found: KitPlayer[] | undefined;
    for (let column = Math.floor((x - blocks) / CELL_BLOCKS); column * CELL_BLOCKS <= x + blocks; column++) {
      for (let row = Math.floor((z - blocks) / CELL_BLOCKS); row * CELL_BLOCKS <= z + blocks; row++) {
        const players = this.cells.get(numberOf(column, row));
        if (players) found = found?.concat(players) ?? players;
      }
    }
    return found;
  }

  /** Squares are twice `farBlocks` wide. */
  squareOf(x: number, z: number): number {
    const width = 2 * this.farBlocks;
    return numberOf(Math.floor(x / width), Math.floor(z / width));
  }

  /** The four squares that are within `farBlocks` of a place. */
  squaresAround([x, , z]: ReadonlyVec3): number[] {
    const sides = [-this.farBlocks, this.farBlocks];
    return [0, 1, 2, 3].map((corner) => this.squareOf(x + sides[corner & 1], z + sides[corner >> 1]));
  }

  private gather(): void {
    const { squares, cells } = this;
    this.tick = this.world.tick;
    squares.clear();
    cells.clear();
    for (const player of this.world.players()) {
      const { position } = player;
      const cell = numberOf(Math.floor(position[0] / CELL_BLOCKS), Math.floor(position[2] / CELL_BLOCKS));
      if (!cells.get(cell)?.push(player)) cells.set(cell, [player]);
      for (const square of this.squaresAround(position))
        if (!squares.get(square)?.push(position)) squares.set(square, [position]);
    }
  }
}
