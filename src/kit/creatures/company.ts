import type { ReadonlyVec3 } from "../../index.ts";
import type { KitWorld } from "../names.ts";

/** What comes this far beyond a player's view is there before they can see it. */
const AHEAD_BLOCKS = 8;
/** What has come stays until it is this much further off, so that a player on the border does not toggle it. */
const LINGER_BLOCKS = 16;

/** Whether players are near a place, as the map has it: height does not count. It is true as of a tick's first question. */
export class Company {
  readonly nearBlocks: number;
  readonly farBlocks: number;
  private readonly world: KitWorld;
  /** By a hash of a square of the map, the players who are within `farBlocks` of it. */
  private readonly squares = new Map<number, ReadonlyVec3[]>();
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

  /** Squares are twice `farBlocks` wide. Two may share a number. */
  squareOf(x: number, z: number): number {
    const width = 2 * this.farBlocks;
    return (Math.imul(Math.floor(x / width), 0x9e3779b1) + Math.floor(z / width)) >> 0;
  }

  /** The four squares that are within `farBlocks` of a place. */
  squaresAround([x, , z]: ReadonlyVec3): number[] {
    const sides = [-this.farBlocks, this.farBlocks];
    return [0, 1, 2, 3].map((corner) => this.squareOf(x + sides[corner & 1], z + sides[corner >> 1]));
  }

  private gather(): void {
    const { squares } = this;
    this.tick = this.world.tick;
    squares.clear();
    for (const { position } of this.world.players())
      for (const square of this.squaresAround(position))
        if (!squares.get(square)?.push(position)) squares.set(square, [position]);
  }
}
