import { POSITION_STEPS_PER_BLOCK } from "../math/lattice.ts";
import type { Vec3 } from "../math/vector.ts";
import { BODY, MOTION_FLAGS } from "../physics/bodies.ts";
import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import { PLACE } from "../space/space.ts";
import type { Tables } from "../world/tables.ts";
import { OP } from "./server-messages.ts";

/** The parts that change most come first, and fit in one byte of the mask. */
const PART = {
  velocity: 0,
  position: 3,
  flags: 6,
  friction: 7,
  half: 8,
  height: 9,
  standingHeight: 10,
  air: 11,
  count: 14,
};

const fresh = new Float64Array(PART.count);

/**
 * Everything that a player's next step depends on, unrounded. Both ends keep a copy. Every part is on the lattice, so
 * it travels as a whole number of lattice steps from what was expected, and a steady walk sends none.
 */
export class OwnState {
  /** How many of the client's commands the server has used up. */
  commandsDone = 0;
  /** Whether commands are piling up at the server, so that the client should slow its clock. */
  isBackedUp = false;
  private readonly parts = new Float64Array(PART.count);

  /** The last change of position, which is expected again. */
  private readonly step = new Float64Array(3);

  get position(): Vec3 {
    return [this.parts[PART.position], this.parts[PART.position + 1], this.parts[PART.position + 2]];
  }

  /** Brings this copy up to date, and writes what the client needs to do the same. */
  write(writer: ByteWriter, tables: Tables, slot: number, commandsDone: number, isBackedUp: boolean): void {
    const { rows, flags } = tables.physics.bodies;
    const { places } = tables.space;
    const parts = this.parts;
    for (let axis = 0; axis < 3; axis++) {
      fresh[PART.velocity + axis] = rows[slot * BODY.stride + BODY.velocity + axis];
      fresh[PART.position + axis] = places[slot * PLACE.stride + axis];
      fresh[PART.air + axis] = rows[slot * BODY.stride + BODY.air + axis];
      const moved = fresh[PART.position + axis] - parts[PART.position + axis];
      parts[PART.position + axis] += this.step[axis];
      this.step[axis] = moved;
    }
    fresh[PART.flags] = (flags[slot] & MOTION_FLAGS) / POSITION_STEPS_PER_BLOCK;
    fresh[PART.friction] = rows[slot * BODY.stride + BODY.friction];
    fresh[PART.half] = places[slot * PLACE.stride + PLACE.half];
    fresh[PART.height] = places[slot * PLACE.stride + PLACE.height];
    fresh[PART.standingHeight] = rows[slot * BODY.stride + BODY.standingHeight];
    let mask = 0;
    for (let part = 0; part < PART.count; part++) mask |= +(fresh[part] !== parts[part]) << part;
    writer.uint(OP.own);
    writer.uint(2 * (commandsDone - this.commandsDone) + Number(isBackedUp));
    writer.uint(mask);
    for (let part = 0; part < PART.count; part++) {
      if (mask & (1 << part)) writer.int((fresh[part] - parts[part]) * POSITION_STEPS_PER_BLOCK);
      parts[part] = fresh[part];
    }
    this.commandsDone = commandsDone;
  }

  read(reader: ByteReader): void {
    const parts = this.parts;
    const progress = reader.uint();
    const mask = reader.uint((1 << PART.count) - 1);
    this.commandsDone += Math.floor(progress / 2);
    this.isBackedUp = progress % 2 === 1;
    const before = this.position;
    for (let axis = 0; axis < 3; axis++) parts[PART.position + axis] += this.step[axis];
    for (let part = 0; part < PART.count; part++)
      if (mask & (1 << part)) parts[part] += reader.int() / POSITION_STEPS_PER_BLOCK;
    for (let axis = 0; axis < 3; axis++) this.step[axis] = parts[PART.position + axis] - before[axis];
  }

  /** The body must be in its home frame already, which its stream gives. */
  applyTo(tables: Tables, slot: number): void {
    const { bodies } = tables.physics;
    const parts = this.parts;
    tables.space.move(slot, ...this.position);
    tables.space.resize(slot, parts[PART.half], parts[PART.height]);
    bodies.setVector(slot, BODY.velocity, parts[PART.velocity], parts[PART.velocity + 1], parts[PART.velocity + 2]);
    bodies.setVector(slot, BODY.air, parts[PART.air], parts[PART.air + 1], parts[PART.air + 2]);
    bodies.rows[slot * BODY.stride + BODY.friction] = parts[PART.friction];
    bodies.rows[slot * BODY.stride + BODY.standingHeight] = parts[PART.standingHeight];
    bodies.flags[slot] = (bodies.flags[slot] & ~MOTION_FLAGS) | (parts[PART.flags] * POSITION_STEPS_PER_BLOCK);
    bodies.wake(slot);
  }
}
