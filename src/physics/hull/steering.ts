import { TICK_SECONDS, TICKS_PER_SECOND, toTicks } from "../../math/lattice.ts";
import { atan2, cos, sin, wrapAngle } from "../../math/trigonometry.ts";
import { clamp, length3 } from "../../math/vector.ts";
import { VESSEL, type Vessel } from "./vessel.ts";

/** The yaw rate takes this long to go from nothing to its most. */
const TURN_RAMP_SECONDS = 1;
const ARRIVED_BLOCKS = 1e-6;
/** A floating hull is moved by more than its steering, so it cannot stop exactly. */
const ARRIVED_AFLOAT_BLOCKS = 0.25;
const ALIGNED_RADIANS = 1e-3;
/** This close to a stop it drifts in without turning, or it would circle. */
const NO_TURN_BLOCKS = 3;

/** The velocity that the steering is after. */
const wanted = new Float64Array(3);

/** Sets a hull's velocity and spin for this tick from its pilot, its route or `drive`. Returns whether any did. */
export function steer(vessel: Vessel): boolean {
  const { course } = vessel;
  if (course.pilot !== 0) followHelm(vessel);
  else if (course.route.length > 0) followRoute(vessel);
  else if (course.isDriven) vessel.takeHeldMotion();
  else if (course.floats) return false;
  else {
    wanted.fill(0);
    approach(vessel, 0);
  }
  return true;
}

function followHelm(vessel: Vessel): void {
  const { state, course, frame } = vessel;
  const { speed, climb, turn } = course.handling;
  const { yaw } = frame.now;
  const ahead = state[VESSEL.helm] * speed * (state[VESSEL.helm] < 0 ? 0.5 : 1);
  wanted[0] = -sin(yaw) * ahead;
  wanted[1] = state[VESSEL.helm + 2] * climb;
  wanted[2] = -cos(yaw) * ahead;
  approach(vessel, state[VESSEL.helm + 1] * turn);
}

function followRoute(vessel: Vessel): void {
  const { state, course, frame } = vessel;
  const { route, loops, floats, handling } = course;
  const { at, wait, yaw } = route[state[VESSEL.stop]];
  const isLast = !loops && state[VESSEL.stop] === route.length - 1;
  for (let axis = 0; axis < 3; axis++) wanted[axis] = floats && axis === 1 ? 0 : at[axis] - frame.now.origin[axis];
  const blocks = length3(wanted[0], wanted[1], wanted[2]);
  const stops = wait > 0 || isLast;
  const turning = handling.turn > 0 && length3(wanted[0], 0, wanted[2]) > NO_TURN_BLOCKS;
  const offCourse = turning ? wrapAngle(atan2(-wanted[0], -wanted[2]) - frame.now.yaw) : 0;
  const askew = !turning && stops && yaw !== undefined && handling.turn > 0 ? wrapAngle(yaw - frame.now.yaw) : 0;

  // The fastest speed from which braking in whole ticks still stops on the spot.
  const change = handling.acceleration * TICK_SECONDS;
  const braking = Math.sqrt(change * change + 2 * handling.acceleration * blocks) - change;
  const limit = stops ? Math.min(blocks * TICKS_PER_SECOND, Math.max(braking, change)) : Infinity;
  const speed = Math.min(handling.speed * Math.max(cos(offCourse), 0.25), limit);
  for (let axis = 0; axis < 3; axis++) wanted[axis] *= blocks > 0 ? speed / blocks : 0;
  const arrived = floats ? ARRIVED_AFLOAT_BLOCKS : ARRIVED_BLOCKS;
  // A stop that it only passes counts from where it has to begin the bend.
  const bend = Math.max((handling.speed * handling.speed) / (4 * handling.acceleration), handling.speed * TICK_SECONDS);
  const hasArrived = blocks <= (stops ? arrived : Math.max(bend, arrived)) || state[VESSEL.waited] > 0;
  if (hasArrived && stops) wanted.fill(0);
  approach(vessel, clamp((offCourse + askew) / TURN_RAMP_SECONDS, -handling.turn, handling.turn));

  if (!hasArrived || isLast || Math.abs(askew) > ALIGNED_RADIANS || ++state[VESSEL.waited] < toTicks(wait)) return;
  state[VESSEL.stop] = (state[VESSEL.stop] + 1) % route.length;
  state[VESSEL.waited] = 0;
}

/** Moves the velocity towards `wanted`, and the yaw rate towards `turn`, as fast as the handling allows. */
function approach({ state, course }: Vessel, turn: number): void {
  const { floats, handling } = course;
  if (floats) wanted[1] = state[VESSEL.velocity + 1];
  const gap = length3(wanted[0] - state[0], wanted[1] - state[1], wanted[2] - state[2]);
  const most = handling.acceleration * TICK_SECONDS;
  for (let axis = 0; axis < 3; axis++) {
    state[axis] = gap <= most ? wanted[axis] + 0 : state[axis] + ((wanted[axis] - state[axis]) * most) / gap;
  }
  const ramp = (Math.max(handling.turn, 0.5) * TICK_SECONDS) / TURN_RAMP_SECONDS;
  for (let axis = 0; axis < 3; axis++) {
    const spin = state[VESSEL.spin + axis];
    if (axis === 1 || !floats) state[VESSEL.spin + axis] = clamp(axis === 1 ? turn : 0, spin - ramp, spin + ramp);
  }
}
