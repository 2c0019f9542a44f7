import { floorShape, perTick } from "../math/lattice.ts";
import type { Movement } from "../physics/movement.ts";
import type { BlockType } from "../voxel/block-type.ts";

/** The kit hurts a body that falls more than 4. */
export const DEFAULT_DROP_BLOCKS = 3;
/** A jump has to keep its feet above a ledge for a tick, and its peak falls between two. */
const JUMP_SPARE_BLOCKS = 0.05;
/** How far a standing jump must carry for the body to leap a gap of one block. */
const LEAP_BLOCKS = 1.6;
/** A body that would float deeper than this, or sink, swims up to it. */
const DEEPEST_SHARE = 0.8;

/** What a body that does not fly can do, in the terms that a search asks. */
export class Walker {
  readonly half: number;
  readonly height: number;
  /** Where in a cell it stands: 0.5 if it covers an odd number of columns, and 0 if an even one. */
  readonly offset: number;
  /** The room on each side of it within those columns. */
  readonly spare: number;
  readonly step: number;
  /** The highest ledge that it jumps onto. */
  readonly jump: number;
  readonly drop: number;
  readonly leaps: boolean;
  readonly swims: boolean;
  readonly climbsLadders: boolean;
  readonly climbsWalls: boolean;
  private readonly density: number;

  constructor(half: number, height: number, movement: Movement, maxDrop: number) {
    const { settings, jumpStep, halfGravity, airGrip } = movement;
    const columns = Math.ceil(2 * half);
    const falls = halfGravity > 0;
    const climbs = settings.climbSpeed > 0;
    const steers = airGrip > 0;
    this.half = half;
    this.height = height;
    this.offset = (columns % 2) / 2;
    this.spare = columns / 2 - half;
    this.step = movement.stepHeight;
    // Drag takes less off a jump than this.
    const kept = falls ? 1 / (1 + settings.drag * Math.sqrt((2 * settings.jumpHeight) / settings.gravity)) : 0;
    this.jump = steers ? Math.max(0, settings.jumpHeight * kept - JUMP_SPARE_BLOCKS) : 0;
    this.drop = Math.max(this.step, falls ? maxDrop : 0);
    const airTicks = falls ? jumpStep / halfGravity : 0;
    // It goes no faster than it could stop from over the block that it lands on.
    const fastest = Math.min(perTick(settings.speed), airGrip * airTicks, Math.sqrt(airGrip));
    const carried = steers ? fastest * (airTicks - fastest / (2 * airGrip)) : 0;
    this.leaps = columns === 1 && settings.drag === 0 && carried >= LEAP_BLOCKS;
    this.swims = settings.swimFactor > 0 && climbs && steers;
    this.climbsLadders = climbs && settings.climbs !== "nothing";
    this.climbsWalls = climbs && settings.climbs === "walls";
    this.density = settings.density;
  }

  /** How far under the surface its feet are while it swims. */
  draughtIn(fluid: BlockType): number {
    return floorShape(this.height * Math.min(DEEPEST_SHARE, this.density / fluid.density));
  }
}
