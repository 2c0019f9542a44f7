import { withRoom } from "../math/grow.ts";
import { clamp } from "../math/vector.ts";
import { BitWriter } from "../protocol/bits.ts";
import { MAX_CHANGE_BYTES, MAX_PERIOD_TICKS, MOTION, Motion } from "../protocol/motion.ts";
import { guessStep, takeSample } from "../protocol/sample.ts";
import { OP } from "../protocol/server-messages.ts";
import { writePlace } from "../protocol/terrain-ops.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import type { Tables } from "../world/tables.ts";
import type { WatchedCell } from "./interest.ts";
import type { Viewer } from "./viewer.ts";

/** What the server alone keeps for each member: its slot, and its true position and step when last sampled. */
const enum TRUTH {
  slot = 0,
  x = 1,
  z = 2,
  stepX = 3,
  stepZ = 4,
  stride = 5,
}

/** A stream steps less often once its viewers would be sent more changes than this in a tick, between them. */
const CROWD_CHANGES = 32_768;
/** A member that does as predicted costs one bit, and another about this many. */
const BITS_PER_CHANGE = 32;

const sample = new Int32Array(MOTION.stride);

export interface Arrival {
  readonly slot: number;
  /** The stream that it was in during the last tick, whose holders know it already. */
  readonly from: Stream | undefined;
}

/** Where each entity is being streamed. */
export interface Membership {
  /** Whether each slot holds an entity that some viewers may not see. */
  guarded: Uint8Array;
  /** No stream steps more often than this. */
  leastPeriod: number;
  /** The entity that was in `slot` is no longer in `stream`. */
  left(slot: number, id: number, stream: Stream): void;
}

/**
 * Entities whose changes are encoded once and copied to every holder. A cell has one shared stream, and one
 * more for each entity in it that a visibility rule guards.
 */
export class Stream {
  readonly handle: number;
  readonly frame: Frame;
  readonly isGuarded: boolean;
  readonly motion: Motion;
  /** Viewers that hold the stream's last tick, and so can follow its changes. */
  readonly holders: Viewer[] = [];
  /** This tick's operations. */
  readonly changes = new ByteWriter();
  readonly arrivals: Arrival[] = [];
  private readonly bits = new BitWriter(this.changes);
  private truths: Int32Array = new Int32Array(0);

  constructor(handle: number, cell: WatchedCell, isGuarded: boolean) {
    this.frame = cell.frame;
    this.handle = handle;
    this.isGuarded = isGuarded;
    this.motion = new Motion(cell);
  }

  get size(): number {
    return this.motion.ids.length;
  }

  slotAt(index: number): number {
    return this.truths[index * TRUTH.stride + TRUTH.slot];
  }

  /** Starts the tick's changes with the members' motion, and lets go of those that no longer belong. */
  encodeMotion(tables: Tables, membership: Membership): void {
    this.changes.length = 0;
    if (!this.motion.stepsAt(tables.tick)) {
      this.encodeLeavers(tables, membership);
      return;
    }
    const changed = this.encodeStep(tables, membership);
    const crowding = ((changed + this.size / BITS_PER_CHANGE) * this.holders.length) / CROWD_CHANGES;
    const period = clamp(Math.ceil(crowding), membership.leastPeriod, MAX_PERIOD_TICKS);
    if (period === this.motion.period) return;
    this.motion.period = period;
    this.writePeriod(this.changes);
  }

  /** The entity must be inside the stream's cell. */
  admit(tables: Tables, arrival: Arrival): void {
    const { slot } = arrival;
    const truth = this.size * TRUTH.stride;
    takeSample(tables, slot, this.motion.cell, sample);
    guessStep(tables, slot, this.motion.period, sample);
    this.truths = withRoom(this.truths, truth + TRUTH.stride);
    this.truths[truth + TRUTH.slot] = slot;
    this.keepTruth(truth);
    this.motion.add(tables.entities.ids[slot], sample);
    this.arrivals.push(arrival);
  }

  /** Adds this tick's arrivals to the changes. */
  encodeArrivals(): void {
    if (this.arrivals.length === 0) return;
    this.changes.uint(OP.enter);
    this.changes.uint(this.handle);
    this.motion.writeMembers(this.changes, this.size - this.arrivals.length);
  }

  writeKeyframe(writer: ByteWriter): void {
    writePlace(writer, OP.keyframe, this.motion.cell);
    writer.uint(this.frame.id);
    writer.uint(this.handle);
    this.motion.writeMembers(writer, 0);
    if (this.motion.period > 1) this.writePeriod(writer);
  }

  private writePeriod(writer: ByteWriter): void {
    writer.uint(OP.period);
    writer.uint(this.handle);
    writer.uint(this.motion.period - 1);
  }

  /** Returns how many members did other than was predicted. */
  private encodeStep(tables: Tables, membership: Membership): number {
    const { changes, bits, motion, truths } = this;
    let changed = 0;
    changes.uint(OP.motion + this.handle);
    changes.reserve(this.size * MAX_CHANGE_BYTES + 8);
    for (let index = this.size - 1; index >= 0; index--) {
      if (!this.sampleMember(tables, membership, index)) {
        this.letGo(membership, index);
        motion.writeLeave(bits, index);
        changed++;
        continue;
      }
      const truth = index * TRUTH.stride;
      sample[MOTION.step] = sample[0] - truths[truth + TRUTH.x];
      sample[MOTION.step + 2] = sample[2] - truths[truth + TRUTH.z];
      const isSteady =
        sample[MOTION.step] === truths[truth + TRUTH.stepX] && sample[MOTION.step + 2] === truths[truth + TRUTH.stepZ];
      this.keepTruth(truth);
      changed += +motion.writeChange(bits, index, sample, isSteady);
    }
    bits.flush();
    if (changed === 0) changes.length = 0;
    return changed;
  }

  /** Who is in which stream never waits for a step: a hidden entity goes at once, and a player is always sent itself. */
  private encodeLeavers(tables: Tables, membership: Membership): void {
    for (let index = this.size - 1; index >= 0; index--) {
      if (this.sampleMember(tables, membership, index)) continue;
      this.letGo(membership, index);
      this.motion.remove(index);
      for (const part of [OP.leave, this.handle, index]) this.changes.uint(part);
    }
  }

  /** Fills `sample`, or returns false if the member no longer belongs here. */
  private sampleMember(tables: Tables, membership: Membership, index: number): boolean {
    const slot = this.slotAt(index);
    return (
      tables.entities.ids[slot] === this.motion.ids[index] &&
      membership.guarded[slot] === +this.isGuarded &&
      tables.space.frameOf(slot) === this.frame &&
      takeSample(tables, slot, this.motion.cell, sample)
    );
  }

  /** Call just before the member is removed from `motion`. */
  private letGo(membership: Membership, index: number): void {
    membership.left(this.slotAt(index), this.motion.ids[index], this);
    this.truths.copyWithin(index * TRUTH.stride, (this.size - 1) * TRUTH.stride, this.size * TRUTH.stride);
  }

  private keepTruth(truth: number): void {
    this.truths[truth + TRUTH.x] = sample[0];
    this.truths[truth + TRUTH.z] = sample[2];
    this.truths[truth + TRUTH.stepX] = sample[MOTION.step];
    this.truths[truth + TRUTH.stepZ] = sample[MOTION.step + 2];
  }
}
