import { MAX_ORIGIN_BLOCKS } from "../../math/ray.ts";
import { checkInteger, checkNumber, fail } from "../../schema/checks.ts";
import { MAX_HULL_SPEED, MAX_HULL_SPIN } from "./course.ts";
import { VESSEL, type Vessel } from "./vessel.ts";

/** A turn, a fall or a rise through water can add to what a game may ask for. */
const SLACK = 4;
/** An origin and a rotation. */
const PLACEMENT_NUMBERS = 7;

/** These are for numbers from a file or a link. Stepping a hull with others might never end. */
export function checkPlacement(numbers: Float64Array, at: number): void {
  const [x, y, z, ...rotation] = numbers.subarray(at, at + PLACEMENT_NUMBERS);
  for (const part of [x, y, z]) checkNumber(part, "a hull's position", -MAX_ORIGIN_BLOCKS, MAX_ORIGIN_BLOCKS);
  checkNumber(
    rotation.reduce((sum, part) => sum + part * part, 0),
    "the length of a hull's rotation",
    0.999,
    1.001,
  );
}

export function checkVesselState(state: Float64Array): void {
  if (state.length !== VESSEL.length) fail("a hull's motion", `it has ${state.length} numbers`);
  for (const [part, value] of state.entries()) {
    const isSpeed = part % VESSEL.held < VESSEL.spin;
    const limit =
      part < VESSEL.helm
        ? SLACK * (isSpeed ? MAX_HULL_SPEED : MAX_HULL_SPIN)
        : part < VESSEL.stop
          ? 1
          : Number.MAX_VALUE;
    checkNumber(value, "a hull's motion", -limit, limit);
  }
}

export function checkRouteStop({ state, course: { route } }: Vessel): void {
  if (route.length > 0) checkInteger(state[VESSEL.stop], "a hull's next stop", 0, route.length - 1);
}
