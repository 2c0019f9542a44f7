import type { Placement } from "../math/placement.ts";
import { checkPlacement, checkVesselState } from "../physics/hull/check-motion.ts";
import { VESSEL, type Vessel } from "../physics/hull/vessel.ts";
import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import { OP } from "./server-messages.ts";

const PART = { origin: 0, rotation: 3, state: 7, count: 7 + VESSEL.length } as const;

const fresh = new Float64Array(PART.count);

/** A hull's placement and motion, exactly. Both ends keep a copy that starts as zeros, and changed parts are sent. */
export class HullState {
  private readonly parts = new Float64Array(PART.count);

  /** Brings this copy up to date, and writes what it takes to do the same to another. Writes nothing if it was. */
  writeChanges(writer: ByteWriter, { frame, state }: Vessel): void {
    const { parts } = this;
    fresh.set(frame.now.origin, PART.origin);
    fresh.set(frame.now.rotation, PART.rotation);
    fresh.set(state, PART.state);
    let mask = 0;
    for (let part = 0; part < PART.count; part++) mask |= +(fresh[part] !== parts[part]) << part;
    if (mask === 0) return;
    writer.uint(OP.hullState);
    writer.uint(mask);
    for (let part = 0; part < PART.count; part++) if (mask & (1 << part)) writer.float(fresh[part]);
    parts.set(fresh);
  }

  readChanges(reader: ByteReader): void {
    const mask = reader.uint((1 << PART.count) - 1);
    for (let part = 0; part < PART.count; part++) if (mask & (1 << part)) this.parts[part] = reader.float();
    checkPlacement(this.parts, PART.origin);
    checkVesselState(this.parts.subarray(PART.state));
  }

  copyTo(placement: Placement, state: Float64Array): void {
    placement.origin.set(this.parts.subarray(PART.origin, PART.rotation));
    placement.rotation.set(this.parts.subarray(PART.rotation, PART.state));
    placement.refresh();
    state.set(this.parts.subarray(PART.state));
  }
}
