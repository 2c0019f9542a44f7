import { NO_ENTITY } from "../entity/entity-table.ts";
import { withRoom } from "../math/grow.ts";
import { perTick } from "../math/lattice.ts";
import { length3 } from "../math/vector.ts";
import { GAITS, type Journey, POINT } from "./journey.ts";

/** It takes about this long to turn onto a new leg. */
const TURN_TICKS = 4;
/** Times the square of a body's step, the distance that it begins to brake at with the usual grip. */
const BRAKING = 12.5;

/** The way from one waypoint to the next. */
export const enum LEG {
  /** Its end. */
  x = 0,
  y = 1,
  z = 2,
  /** 1 if the target is a point in the route's frame, and no other plan is due. */
  isSettled = 3,
  /** From this tick on, a body may coast while it is further than this from the end. */
  coastTick = 4,
  coastSquared = 5,
  startY = 6,
  /** Its direction and length, which are level unless it is flown. */
  along = 7,
  length = 10,
  fullLength = 11,
  /** The change of direction at its end, from 0 to 2, or Infinity if the body has to stop there. */
  turn = 12,
  step = 13,
  since = 14,
  gait = 15,
  frame = 16,
  nextLength = 17,
  stride = 18,
}

/** The leg that each follower is on, by slot, in one array for the loop that steers. It follows from the journeys alone. */
export class Legs {
  rows: Float64Array = new Float64Array(0);

  load(slot: number, journey: Journey): void {
    const { points, next, since, frame } = journey;
    const row = slot * LEG.stride;
    const at = next * POINT.stride;
    const from = at - POINT.stride;
    const after = at + POINT.stride;
    this.rows = withRoom(this.rows, row + LEG.stride);
    const { rows } = this;
    rows[row + LEG.isSettled] = 0;
    if (at >= points.length) return;
    const gait = GAITS[points[at + POINT.gait]];
    const flies = +(gait === "fly");
    const step = perTick(journey.speed);
    const x = points[at] - points[from];
    const y = points[at + 1] - points[from + 1];
    const z = points[at + 2] - points[from + 2];
    const length = length3(x, flies * y, z);
    const braking = 0.25 + step + BRAKING * step * step;
    const isFixed = journey.quarry === NO_ENTITY && journey.targetFrame === frame;
    let turn = 0;
    let on = 0;
    for (let axis = 0; axis < 3; axis++) {
      const counts = axis === 1 ? flies : 1;
      rows[row + axis] = points[at + axis];
      rows[row + LEG.along + axis] = (counts * (points[at + axis] - points[from + axis])) / (length || 1);
      const onward = after < points.length ? counts * (points[after + axis] - points[at + axis]) : 0;
      on += onward * onward;
      turn += onward * rows[row + LEG.along + axis];
    }
    const isFluent = on > 0 && (gait === "walk" || gait === "fly" || (gait === "swim" && y === 0));
    rows[row + LEG.isSettled] = +(isFixed && journey.search === 0 && !journey.mustPlan);
    rows[row + LEG.coastTick] = gait === "walk" ? since + TURN_TICKS : Infinity;
    rows[row + LEG.coastSquared] = braking * braking;
    rows[row + LEG.startY] = points[from + 1];
    rows[row + LEG.length] = length;
    rows[row + LEG.fullLength] = length3(x, y, z);
    rows[row + LEG.turn] = isFluent ? Math.sqrt(Math.max(0, 2 - (2 * turn) / Math.sqrt(on))) : Infinity;
    rows[row + LEG.nextLength] = Math.sqrt(on);
    rows[row + LEG.step] = step;
    rows[row + LEG.since] = since;
    rows[row + LEG.gait] = points[at + POINT.gait];
    rows[row + LEG.frame] = frame;
  }
}
