import { withRoom } from "../math/grow.ts";
import { BitWriter } from "../protocol/bits.ts";
import { MAX_CHANGE_BYTES, MOTION, Motion } from "../protocol/motion.ts";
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
  /** The entity that was in `slot` is no longer in `stream`. */
  left(slot: number, id: number, stream: Stream): void;
}

/**
 * Entities whose changes are encoded once a tick and copied to every holder. A cell has one shared stream, and one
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
    const { changes, bits, motion, truths } = this;
    const { ids } = tables.entities;
    const guard = +this.isGuarded;
    let isNews = false;
    changes.length = 0;
    changes.uint(OP.motion + this.handle);
    changes.reserve(this.size * MAX_CHANGE_BYTES + 8);
    for (let index = this.size - 1; index >= 0; index--) {
      const truth = index * TRUTH.stride;
      const slot = truths[truth + TRUTH.slot];
      const belongs =
        ids[slot] === motion.ids[index] &&
        membership.guarded[slot] === guard &&
        tables.space.frameOf(slot) === this.frame;
      if (!belongs || !takeSample(tables, slot, motion.cell, sample)) {
        membership.left(slot, motion.ids[index], this);
        motion.writeLeave(bits, index);
        truths.copyWithin(truth, this.size * TRUTH.stride, (this.size + 1) * TRUTH.stride);
        isNews = true;
        continue;
      }
      sample[MOTION.step] = sample[0] - truths[truth + TRUTH.x];
      sample[MOTION.step + 2] = sample[2] - truths[truth + TRUTH.z];
      const isSteady =
        sample[MOTION.step] === truths[truth + TRUTH.stepX] && sample[MOTION.step + 2] === truths[truth + TRUTH.stepZ];
      this.keepTruth(truth);
      if (motion.writeChange(bits, index, sample, isSteady)) isNews = true;
    }
    bits.flush();
    if (!isNews) changes.length = 0;
  }

  /** The entity must be inside the stream's cell. */
  admit(tables: Tables, arrival: Arrival): void {
    const { slot } = arrival;
    const truth = this.size * TRUTH.stride;
    takeSample(tables, slot, this.motion.cell, sample);
    guessStep(tables, slot, sample);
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
  }

  private keepTruth(truth: number): void {
    this.truths[truth + TRUTH.x] = sample[0];
    this.truths[truth + TRUTH.z] = sample[2];
    this.truths[truth + TRUTH.stepX] = sample[MOTION.step];
    this.truths[truth + TRUTH.stepZ] = sample[MOTION.step + 2];
  }
}
