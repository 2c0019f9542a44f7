import type { Located } from "../math/cell-map.ts";
import { POSITION_STEPS_PER_BLOCK } from "../math/lattice.ts";
import { TURN } from "../math/trigonometry.ts";
import { clamp } from "../math/vector.ts";
import { BODY, FLAG } from "../physics/bodies.ts";
import type { Frame } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import type { Tables } from "../world/tables.ts";
import { MOTION, type Motion, STANCE, YAW_STEPS_PER_TURN } from "./motion.ts";

/** A new member's first predicted step is its velocity, up to this. */
const MAX_STEP_BLOCKS = 8;

const step = new Float64Array(3);
const surface = new Float64Array(3);

/** Fills `sample` from an entity's rows. Returns false, with nothing filled, if the entity is outside `cell`. */
export function takeSample(tables: Tables, slot: number, cell: Located, sample: Int32Array): boolean {
  const { places } = tables.space;
  const { rows, flags } = tables.physics.bodies;
  const x = places[slot * PLACE.stride + PLACE.x] - 32 * cell.x;
  const y = places[slot * PLACE.stride + PLACE.y] - 32 * cell.y;
  const z = places[slot * PLACE.stride + PLACE.z] - 32 * cell.z;
  if (x < 0 || x >= 32 || y < 0 || y >= 32 || z < 0 || z >= 32) return false;
  const row = slot * BODY.stride;
  sample[0] = x * POSITION_STEPS_PER_BLOCK;
  sample[1] = y * POSITION_STEPS_PER_BLOCK;
  sample[2] = z * POSITION_STEPS_PER_BLOCK;
  sample[MOTION.yaw] = Math.floor(rows[row + BODY.yaw] * (YAW_STEPS_PER_TURN / TURN) + 0.5) & (YAW_STEPS_PER_TURN - 1);
  const pitch = Math.floor(rows[row + BODY.pitch] * (STANCE.pitchSteps / Math.PI) + STANCE.pitchSteps / 2 + 0.5);
  const grounded = flags[slot] & FLAG.grounded ? STANCE.grounded : 0;
  sample[MOTION.stance] =
    pitch |
    grounded |
    (flags[slot] & FLAG.inFluid ? STANCE.inFluid : 0) |
    (flags[slot] & FLAG.crouching ? STANCE.crouching : 0);
  return true;
}

/** Sets a sample's step from the entity's velocity. A rider's is the world's, so it is taken to be still. */
export function guessStep(tables: Tables, slot: number, period: number, sample: Int32Array): void {
  const { rows } = tables.physics.bodies;
  const isRider = tables.space.frameOf(slot).isHull;
  for (let axis = 0; axis < 3; axis++) {
    const step = clamp(
      isRider ? 0 : rows[slot * BODY.stride + BODY.velocity + axis],
      -MAX_STEP_BLOCKS,
      MAX_STEP_BLOCKS,
    );
    sample[MOTION.step + axis] = step * period * POSITION_STEPS_PER_BLOCK;
  }
}

/** Writes what a stream says of one member into a replica. */
export function applySample(tables: Tables, slot: number, frame: Frame, motion: Motion, index: number): void {
  const { bodies } = tables.physics;
  const from = index * MOTION.stride;
  const row = slot * BODY.stride;
  const stance = motion.rows[from + MOTION.stance];
  tables.space.moveToFrame(
    slot,
    frame,
    motion.coordinate(index, 0),
    motion.coordinate(index, 1),
    motion.coordinate(index, 2),
  );
  for (let axis = 0; axis < 3; axis++) {
    step[axis] = motion.rows[from + MOTION.step + axis] / (POSITION_STEPS_PER_BLOCK * motion.period);
    surface[axis] = frame.isHull ? motion.coordinate(index, axis) : 0;
  }
  if (frame.isHull) {
    frame.now.rotate(step);
    frame.toSurfaceStep(surface);
  }
  for (let axis = 0; axis < 3; axis++) bodies.rows[row + BODY.velocity + axis] = step[axis] + surface[axis];
  bodies.rows[row + BODY.yaw] = (motion.rows[from + MOTION.yaw] * TURN) / YAW_STEPS_PER_TURN;
  bodies.rows[row + BODY.pitch] = (((stance & 255) - STANCE.pitchSteps / 2) * Math.PI) / STANCE.pitchSteps;
  bodies.setFlag(slot, FLAG.grounded, (stance & STANCE.grounded) !== 0);
  bodies.setFlag(slot, FLAG.inFluid, (stance & STANCE.inFluid) !== 0);
  bodies.setFlag(slot, FLAG.crouching, (stance & STANCE.crouching) !== 0);
}
