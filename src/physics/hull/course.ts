import { WORLD_LIMIT_BLOCKS } from "../../math/lattice.ts";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import type { Field } from "../../schema/field.ts";
import { objectField, t } from "../../schema/types.ts";

export const MAX_HULL_SPEED = 240;
export const MAX_HULL_SPIN = 2 * Math.PI;
export const MAX_ROUTE_STOPS = 4096;

export interface RouteStop {
  /** Where the hull's origin goes. */
  readonly at: ReadonlyVec3;
  /** Seconds to stay. With none it passes without stopping. */
  readonly wait: number;
  /** The heading that it turns to, once it is all but over a stop that it does not pass. */
  readonly yaw?: number | undefined;
}

/** How hard a hull is steered, on a route or from its helm. Blocks, seconds and radians. */
export interface Handling {
  readonly speed: number;
  readonly acceleration: number;
  /** The fastest yaw rate. With 0 it never turns, and goes straight to each stop, as a lift does. */
  readonly turn: number;
  /** The fastest that a pilot can rise or sink. */
  readonly climb: number;
}

/** All that steers a hull and seldom changes. Clients get it, so that they can step the hull as the server will. */
export interface Course {
  /** Gravity and buoyancy set its height and tilt, whatever steers it. */
  readonly floats: boolean;
  readonly unloads: boolean;
  /** Its velocity and spin are held at `held` in its state. */
  readonly isDriven: boolean;
  readonly route: readonly RouteStop[];
  /** After the last stop comes the first. Otherwise it stays there. */
  readonly loops: boolean;
  readonly handling: Handling;
  /** The id of the player at the helm, whose input overrides the rest, or 0. */
  readonly pilot: number;
}

const speed = (value: number): Field<number> => t.number({ min: 0, max: MAX_HULL_SPEED, default: value });

export const HANDLING_FIELD: Field<Handling> = objectField(
  {
    speed: speed(8),
    acceleration: t.number({ min: 0.01, max: 10_000, default: 4 }),
    turn: t.number({ min: 0, max: MAX_HULL_SPIN, default: 0.5 }),
    climb: speed(4),
  },
  "handling",
);

export const COURSE_FIELD: Field<Course> = objectField(
  {
    floats: t.boolean(),
    unloads: t.boolean({ default: true }),
    isDriven: t.boolean(),
    route: t.list(t.object({ at: t.vec3(), wait: t.number({ min: 0, max: 1e7 }), yaw: t.optional(t.number()) }), {
      max: MAX_ROUTE_STOPS,
    }),
    loops: t.boolean(),
    handling: HANDLING_FIELD,
    pilot: t.int({ min: 0 }),
  },
  "course",
);

/** A hull's origin stays this far inside the world, so that all of it and its riders do. */
export const HULL_LIMIT_BLOCKS = WORLD_LIMIT_BLOCKS - 512;
