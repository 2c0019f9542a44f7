import type { Located } from "../math/cell-map.ts";
import { withRoom } from "../math/grow.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { DEFAULT_GRAVITY } from "../physics/movement.ts";
import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import { BitReader, type BitWriter } from "./bits.ts";

export const WIRE_STEPS_PER_BLOCK = 4096;
/** A wire step is 2^12 lattice steps. */
const WIRE_SHIFT = 12;

export const YAW_STEPS_PER_TURN = 1024;
/** A stance is a pitch in its low 8 bits, with these above. */
export const enum STANCE {
  pitchSteps = 254,
  grounded = 256,
  crouching = 512,
  inFluid = 1024,
  bits = 11,
}

/**
 * A sample of an entity, and a member's row, which starts with the sample that was predicted for it.
 * A stream's cell is a chunk, so a position within it takes 29 bits.
 */
export const enum MOTION {
  position = 0,
  step = 3,
  yaw = 6,
  stance = 7,
  stride = 8,
}

const FALL_STEPS = Math.round((DEFAULT_GRAVITY * WIRE_STEPS_PER_BLOCK) / TICKS_PER_SECOND / TICKS_PER_SECOND);
const ORDER = { across: 4, fall: 1, yaw: 3, exact: 12 } as const;
/** What is unusual about a change. */
const RARE = { odd: 1, exact: 2, stance: 4, left: 8, bits: 4 } as const;
/** A stream steps at least once in this many ticks. */
export const MAX_PERIOD_TICKS = 4;
/** More than the longest change takes. */
export const MAX_CHANGE_BYTES = 48;

/**
 * Rounds an offset in lattice steps to wire steps without changing what it touches.
 *
 * Block faces and half-widths lie on even wire steps. A value between two even steps goes to the odd step between
 * them, so it stays on the same side of every face.
 */
export function toWireSteps(latticeSteps: number): number {
  return (latticeSteps >> WIRE_SHIFT) | +((latticeSteps & ((1 << WIRE_SHIFT) - 1)) !== 0);
}

/**
 * The entities of one stream, and the predictor that the server and every viewer of the stream run in step.
 *
 * Each member is expected to repeat its last step, and then costs one bit. Otherwise the difference between its true
 * and its predicted position is sent, both rounded. A steady step is seldom a whole number of wire steps, so once a
 * member is seen to be steady the predictor is given its exact step, and stays right until the motion changes.
 * Viewers only ever use the rounded position.
 */
export class Motion {
  readonly cell: Located;
  readonly ids: number[] = [];
  rows: Int32Array = new Int32Array(0);
  /** The ticks from one step to the next. In between, its members stay where they are. */
  period = 1;

  constructor(cell: Located) {
    this.cell = cell;
  }

  /** Neighbouring cells take turns. */
  stepsAt(tick: number): boolean {
    return this.period === 1 || (tick + this.cell.x + this.cell.z) % this.period === 0;
  }

  add(id: number, sample: Int32Array): void {
    const row = this.ids.length * MOTION.stride;
    this.rows = withRoom(this.rows, row + MOTION.stride);
    for (let part = 0; part < MOTION.stride; part++) this.rows[row + part] = sample[part];
    this.ids.push(id);
  }

  /** Moves the last member into the gap. Both ends go through members backwards, so it has been dealt with. */
  remove(index: number): void {
    const last = this.ids.length - 1;
    this.rows.copyWithin(index * MOTION.stride, last * MOTION.stride, (last + 1) * MOTION.stride);
    this.ids[index] = this.ids[last];
    this.ids.pop();
  }

  /** Where a viewer takes a member to be, in blocks, on one axis. */
  coordinate(index: number, axis: number): number {
    const origin = 32 * (axis === 0 ? this.cell.x : axis === 1 ? this.cell.y : this.cell.z);
    return origin + toWireSteps(this.rows[index * MOTION.stride + axis]) / WIRE_STEPS_PER_BLOCK;
  }

  /** Writes the whole predictor state of the members from `first` on. */
  writeMembers(writer: ByteWriter, first: number): void {
    writer.uint(this.ids.length - first);
    for (let index = first; index < this.ids.length; index++) {
      const row = index * MOTION.stride;
      writer.uint(this.ids[index]);
      for (let part = 0; part < MOTION.yaw; part++) writer.int(this.rows[row + part]);
      writer.uint(this.rows[row + MOTION.yaw] + YAW_STEPS_PER_TURN * this.rows[row + MOTION.stance]);
    }
  }

  readMembers(reader: ByteReader): void {
    const sample = new Int32Array(MOTION.stride);
    for (let count = reader.uint(); count > 0; count--) {
      const id = reader.uint();
      for (let part = 0; part < MOTION.yaw; part++) sample[part] = reader.int();
      const look = reader.uint();
      sample[MOTION.yaw] = look % YAW_STEPS_PER_TURN;
      sample[MOTION.stance] = look / YAW_STEPS_PER_TURN;
      this.add(id, sample);
    }
  }

  writeLeave(bits: BitWriter, index: number): void {
    bits.bits(3 | (RARE.left << 2), 2 + RARE.bits);
    this.remove(index);
  }

  /**
   * Advances a member to `sample`, and returns whether that was other than predicted. `isSteady` says that the
   * sample's horizontal step is what the member has been taking, so that it is worth sending exactly.
   */
  writeChange(bits: BitWriter, index: number, sample: Int32Array, isSteady: boolean): boolean {
    const rows = this.rows;
    const row = index * MOTION.stride;
    const x = this.errorOf(row, sample[0]);
    const y = this.errorOf(row + 1, sample[1]);
    const z = this.errorOf(row + 2, sample[2]);
    const turn = ((sample[MOTION.yaw] - rows[row + MOTION.yaw]) << 22) >> 22;
    const isNewStance = sample[MOTION.stance] !== rows[row + MOTION.stance];
    this.advance(row, x, y, z, turn);
    if ((x | y | z | turn) === 0 && !isNewStance) {
      bits.bits(0, 1);
      return false;
    }
    const stepErrorX = sample[MOTION.step] - rows[row + MOTION.step];
    const stepErrorZ = sample[MOTION.step + 2] - rows[row + MOTION.step + 2];
    const isExact = isSteady && (x | z) !== 0 && Math.abs(stepErrorX) + Math.abs(stepErrorZ) < 1 << 16;
    const odd = (x | z) & 1;
    const rare = odd | (isExact ? RARE.exact : 0) | (isNewStance ? RARE.stance : 0);
    if (rare === 0) bits.bits(1, 2);
    else bits.bits(3 | (rare << 2), 2 + RARE.bits);
    // A moving body is nearly always on an odd step, so its errors are even.
    bits.signed(x >> (1 - odd), ORDER.across);
    bits.signed(z >> (1 - odd), ORDER.across);
    bits.bits(+(y !== 0) | (+(turn !== 0) << 1), 2);
    if (y !== 0) bits.signed(y + FALL_STEPS, ORDER.fall);
    if (turn !== 0) bits.signed(turn, ORDER.yaw);
    if (isNewStance) {
      rows[row + MOTION.stance] = sample[MOTION.stance];
      bits.bits(sample[MOTION.stance], STANCE.bits);
    }
    for (let part = 0; isExact && part < MOTION.yaw; part += part % 3 === 0 ? 2 : 1) {
      bits.signed(sample[part] - rows[row + part], ORDER.exact);
      rows[row + part] = sample[part];
    }
    return true;
  }

  /** Reads one step of changes. Members that leave are removed. */
  readChanges(reader: ByteReader): void {
    const bits = new BitReader(reader);
    const rows = this.rows;
    for (let index = this.ids.length - 1; index >= 0; index--) {
      const row = index * MOTION.stride;
      if (bits.bits(1) === 0) {
        this.advance(row, 0, 0, 0, 0);
        continue;
      }
      const rare = bits.bits(1) === 1 ? bits.bits(RARE.bits) : 0;
      if (rare & RARE.left) {
        this.remove(index);
        continue;
      }
      const x = bits.signed(ORDER.across) << (1 - (rare & RARE.odd));
      const z = bits.signed(ORDER.across) << (1 - (rare & RARE.odd));
      const present = bits.bits(2);
      const y = present & 1 ? bits.signed(ORDER.fall) - FALL_STEPS : 0;
      this.advance(row, x, y, z, present & 2 ? bits.signed(ORDER.yaw) : 0);
      if (rare & RARE.stance) rows[row + MOTION.stance] = bits.bits(STANCE.bits);
      for (let part = 0; rare & RARE.exact && part < MOTION.yaw; part += part % 3 === 0 ? 2 : 1) {
        rows[row + part] += bits.signed(ORDER.exact);
      }
    }
  }

  /** A step in which every member did as predicted is not sent at all. */
  advanceAsPredicted(): void {
    for (let index = 0; index < this.ids.length; index++) this.advance(index * MOTION.stride, 0, 0, 0, 0);
  }

  private errorOf(at: number, actual: number): number {
    return toWireSteps(actual) - toWireSteps((this.rows[at] + this.rows[at + MOTION.step]) | 0);
  }

  private advance(row: number, x: number, y: number, z: number, turn: number): void {
    this.advanceAxis(row, x);
    this.advanceAxis(row + 1, y);
    this.advanceAxis(row + 2, z);
    this.rows[row + MOTION.yaw] = (this.rows[row + MOTION.yaw] + turn) & (YAW_STEPS_PER_TURN - 1);
  }

  private advanceAxis(at: number, error: number): void {
    const rows = this.rows;
    const predicted = (rows[at] + rows[at + MOTION.step]) | 0;
    if (error === 0) {
      rows[at] = predicted;
      return;
    }
    const actual = toWireSteps(predicted) + error;
    rows[at + MOTION.step] = (actual - toWireSteps(rows[at])) << WIRE_SHIFT;
    rows[at] = actual << WIRE_SHIFT;
  }
}
