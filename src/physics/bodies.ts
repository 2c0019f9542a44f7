import { withRoom } from "../math/grow.ts";
import { floorShape } from "../math/lattice.ts";
import type { Space } from "../space/space.ts";
import type { Movement } from "./movement.ts";

/**
 * A body's row. `velocity`, `wish` and `push` are steps per tick on the lattice, so that moving is one exact
 * addition. `clear` is min x, min z, max x, max z, and is valid while `cruising` is set.
 */
export const BODY = {
  velocity: 0,
  wish: 3,
  pushX: 6,
  pushZ: 7,
  clear: 8,
  yaw: 12,
  pitch: 13,
  standingHeight: 14,
  /** Of the block that it last stood on. */
  friction: 15,
  stride: 16,
} as const;

export const FLAG = {
  grounded: 1,
  crouching: 2,
  onLadder: 4,
  /** It walked into a wall in its last step. */
  atWall: 8,
  wantsJump: 16,
  wantsCrouch: 32,
  /** Its last step changed nothing, so the next would not either. */
  asleep: 64,
  /** While its position stays within `clear`, it is on level, plain ground with nothing in its way. */
  cruising: 128,
  /** It overlaps another body or is in a crowd. Its push can then change while it holds still, so it stays awake. */
  jostled: 256,
  /** Its last step needed ground that is not loaded. */
  waiting: 512,
  /** It steps once for each command from its player, and not with the other bodies. */
  commanded: 1024,
  pushes: 2048,
  exists: 4096,
} as const;

/** The flags that carry a body's motion from one step into the next. */
export const MOTION_FLAGS = FLAG.grounded | FLAG.crouching | FLAG.onLadder | FLAG.atWall;

/** What every body is doing, by slot. Where it is belongs to `Space`. */
export class Bodies {
  rows: Float64Array = new Float64Array(0);
  flags: Uint16Array = new Uint16Array(0);
  readonly movements: Movement[] = [];
  private readonly space: Space;

  constructor(space: Space) {
    this.space = space;
  }

  /** The collider must be in the space already. */
  add(slot: number, movement: Movement): void {
    const row = slot * BODY.stride;
    this.rows = withRoom(this.rows, row + BODY.stride).fill(0, row, row + BODY.stride);
    this.flags = withRoom(this.flags, slot + 1);
    this.rows[row + BODY.standingHeight] = this.space.heightOf(slot);
    this.rows[row + BODY.friction] = 1;
    this.flags[slot] = FLAG.exists;
    this.setMovement(slot, movement);
  }

  remove(slot: number): void {
    this.flags[slot] = 0;
  }

  has(slot: number, flag: number): boolean {
    return (this.flags[slot] & flag) !== 0;
  }

  setFlag(slot: number, flag: number, on: boolean): void {
    this.flags[slot] = on ? this.flags[slot] | flag : this.flags[slot] & ~flag;
  }

  /** Makes the body's next step look at the ground afresh. */
  wake(slot: number): void {
    this.flags[slot] &= ~(FLAG.asleep | FLAG.cruising);
  }

  setMovement(slot: number, movement: Movement): void {
    this.movements[slot] = movement;
    this.setFlag(slot, FLAG.pushes, movement.settings.pushes);
    this.setFlag(slot, FLAG.jostled, false);
    this.wake(slot);
  }

  /** `offset` is `BODY.velocity` or `BODY.wish`. */
  setVector(slot: number, offset: number, x: number, y: number, z: number): void {
    const at = slot * BODY.stride + offset;
    this.rows[at] = x;
    this.rows[at + 1] = y;
    this.rows[at + 2] = z;
    this.flags[slot] &= ~FLAG.asleep;
  }

  /** Sets `FLAG.wantsJump` or `FLAG.wantsCrouch`. */
  setWant(slot: number, flag: number, on: boolean): void {
    if (this.has(slot, flag) === on) return;
    this.setFlag(slot, flag, on);
    this.wake(slot);
  }

  /** Puts a body somewhere else, at rest and touching nothing. */
  teleport(slot: number, x: number, y: number, z: number): void {
    this.space.move(slot, x, y, z);
    this.setVector(slot, BODY.velocity, 0, 0, 0);
    this.flags[slot] &= ~(FLAG.grounded | FLAG.onLadder | FLAG.atWall | FLAG.cruising);
  }

  resize(slot: number, half: number, standingHeight: number): void {
    this.rows[slot * BODY.stride + BODY.standingHeight] = standingHeight;
    const share = this.has(slot, FLAG.crouching) ? this.movements[slot].settings.crouchHeight : 1;
    this.space.resize(slot, half, floorShape(standingHeight * share));
    this.wake(slot);
  }

  setCrouching(slot: number, crouching: boolean): void {
    this.setFlag(slot, FLAG.crouching, crouching);
    this.resize(slot, this.space.halfOf(slot), this.rows[slot * BODY.stride + BODY.standingHeight]);
  }
}
