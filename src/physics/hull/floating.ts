import { TICK_SECONDS } from "../../math/lattice.ts";
import { clamp } from "../../math/vector.ts";
import type { Grid } from "../../voxel/grid.ts";
import { DEFAULT_GRAVITY } from "../movement.ts";
import { MAX_HULL_SPIN } from "./course.ts";
import { VESSEL, type Vessel } from "./vessel.ts";

/** Each is the rate, per second, at which a motion dies away. Those in fluid are for a hull at its waterline. */
const DRAG = { air: 0.35, heave: 5, glide: 1, tilt: 5, yaw: 2 } as const;
/** A motion this slow, with as little behind it, has stopped. */
const REST = { speed: 0.002, acceleration: 0.01 } as const;

const spinUp = new Float64Array(3);

/** Applies gravity, buoyancy and drag to a floating hull. Returns false, and changes nothing, over unknown ground. */
export function float(vessel: Vessel, terrain: Grid, isSteered: boolean): boolean {
  const { state, frame, mass } = vessel;
  let lift = 0;
  spinUp.fill(0);
  if (mass.blocks > 0 && terrain.palette.hasFluids && frame.reach[1] < terrain.ceiling) {
    const { buoyancy } = vessel;
    buoyancy.measure(terrain, frame.now, mass.centre);
    if (buoyancy.unknown) return false;
    lift = buoyancy.displaced / mass.total;
    spinUp[0] = -buoyancy.moment[2] * DEFAULT_GRAVITY;
    spinUp[2] = buoyancy.moment[0] * DEFAULT_GRAVITY;
    frame.now.unrotate(spinUp);
    for (let axis = 0; axis < 3; axis++) spinUp[axis] /= mass.inertia[axis];
    frame.now.rotate(spinUp);
  }
  const settle = (part: number, acceleration: number, drag: number): void => {
    const next = (state[part] + acceleration * TICK_SECONDS) / (1 + (DRAG.air + drag * lift) * TICK_SECONDS);
    state[part] = Math.abs(next) < REST.speed && Math.abs(acceleration) < REST.acceleration ? 0 : next;
  };
  settle(VESSEL.velocity + 1, mass.blocks > 0 ? DEFAULT_GRAVITY * (lift - 1) : 0, DRAG.heave);
  for (const axis of [0, 2]) {
    settle(VESSEL.spin + axis, spinUp[axis], DRAG.tilt);
    state[VESSEL.spin + axis] = clamp(state[VESSEL.spin + axis], -MAX_HULL_SPIN, MAX_HULL_SPIN);
    if (!isSteered) settle(VESSEL.velocity + axis, 0, DRAG.glide);
  }
  if (!isSteered) settle(VESSEL.spin + 1, 0, DRAG.yaw);
  return true;
}
