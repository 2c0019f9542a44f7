import { withRoom } from "../math/grow.ts";
import { floorShape, snap } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import type { Space } from "../space/space.ts";
import type { Movement } from "./movement.ts";

/**
 * A body's row. `velocity`, `wish` and `push` are steps per tick on the lattice, so that moving is one exact
 * addition. `velocity` and `air` are in the world, and the rest in its home frame. `clear` is min x, min z, max x, max z, and is valid while `cruising` is set.
 * Rows and flags are saved as they are laid out here, so a change to either needs a new save format.
 */
export const enum BODY {
  velocity = 0,
  /** The velocity of the air around it, which a hull takes along and a body that leaves one keeps. */
  air = 3,
  wish = 6,
  pushX = 9,
  pushZ = 10,
  clear = 11,
  yaw = 15,
  pitch = 16,
  standingHeight = 17,
  /** Of the block that it last stood on. */
  friction = 18,
  stride = 19,
}

export const enum FLAG {
  grounded = 1,
  crouching = 2,
  onLadder = 4,
  /** It walked into a wall in its last step. */
  atWall = 8,
  inFluid = 16,
  wantsCrouch = 32,
  /** Its last step changed nothing, so the next would not either. */
  asleep = 64,
  /** It is walking freely on plain blocks. Within `clear`, that is level and nothing is in its way. */
  cruising = 128,
  /** It overlaps another body or is in a crowd. Its push can then change while it holds still, so it stays awake. */
  jostled = 256,
  /** Its last step needed ground that is not loaded. */
  waiting = 512,
  /** It steps once for each command from its player, and not with the other bodies. */
  commanded = 1024,
  pushes = 2048,
  exists = 4096,
  wantsJump = 8192,
  wantsGlide = 16_384,
  /** No position in its last step suited every grid around it. */
  squeezed = 32_768,
  /** Another grid is too far into it for it to be moved out. */
  crushed = 65_536,
  /** A commanded body has had a full step since the hulls last moved. */
  stepped = 131_072,
  /** With `cruising`, its home is a hull. */
  cruisingAboard = 262_144,
  /** The last checkpoint has it as it is now, provided that it is still asleep. */
  saved = 524_288,
}

export const CONTACT_FLAGS = FLAG.grounded | FLAG.onLadder | FLAG.atWall | FLAG.inFluid;
/** The flags that carry a body's motion from one step into the next. */
export const MOTION_FLAGS = CONTACT_FLAGS | FLAG.crouching;

/** What every body is doing, by slot. Where it is belongs to `Space`. */
export class Bodies {
  rows: Float64Array = new Float64Array(0);
  flags: Int32Array = new Int32Array(0);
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

  /** `offset` is `BODY.velocity`, `BODY.wish` or `BODY.air`. */
  setVector(slot: number, offset: number, x: number, y: number, z: number): void {
    const at = slot * BODY.stride + offset;
    this.rows[at] = x;
    this.rows[at + 1] = y;
    this.rows[at + 2] = z;
    this.flags[slot] &= ~FLAG.asleep;
  }

  /** Sets `FLAG.wantsJump`, `FLAG.wantsCrouch` or `FLAG.wantsGlide`. */
  setWant(slot: number, flag: number, on: boolean): void {
    if (this.has(slot, flag) === on) return;
    this.setFlag(slot, flag, on);
    this.wake(slot);
  }

  /** Puts a body somewhere else, still in the world and touching nothing. */
  teleport(slot: number, frame: Frame, to: ReadonlyVec3): void {
    this.space.moveToFrame(slot, frame, snap(to[0]), snap(to[1]), snap(to[2]));
    this.halt(slot);
  }

  /** Apart from `teleport` so that V8 can inline either without the other. */
  private halt(slot: number): void {
    const { rows } = this;
    const row = slot * BODY.stride;
    this.flags[slot] &= ~(CONTACT_FLAGS | FLAG.cruising | FLAG.asleep);
    rows[row + BODY.velocity] = rows[row + BODY.velocity + 1] = rows[row + BODY.velocity + 2] = 0;
    rows[row + BODY.air] = rows[row + BODY.air + 1] = rows[row + BODY.air + 2] = 0;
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
