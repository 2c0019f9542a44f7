import { Placement } from "../math/placement.ts";
import type { Frame } from "../space/frame.ts";
import { type Moment, type Past, TICK_PARTS } from "../world/past.ts";
import type { Picture } from "./picture.ts";
import type { Prediction } from "./prediction.ts";
import type { Replica } from "./replica.ts";

/** The moment being drawn. An entity that has just come into view is drawn at its first tick until the clock gets there. */
export function momentDrawn(replica: Replica, picture: Picture, prediction: Prediction, targetId?: number): Moment {
  const { tables, entities } = replica;
  const slot = tables.entities.slotOf(targetId ?? 0);
  const oldest = slot === undefined ? 0 : entities.trails[slot].oldestTick;
  const inParts = (tick: number): number => Math.max(0, Math.round(tick * TICK_PARTS) / TICK_PARTS);
  return {
    bodiesTick: inParts(Math.min(Math.max(picture.clock.tick, oldest), tables.tick)),
    hullsTick: inParts(tables.tick + prediction.ticksAhead - 1 + Math.max(picture.tickShare, 1 / TICK_PARTS)),
  };
}

/** That moment as the server will work it out: without the easing and the guessing that only the picture has. */
export function pastDrawn({ tables, entities }: Replica, prediction: Prediction, moment: Moment): Past {
  const { hullsTick, bodiesTick } = moment;
  const placementOf = (frame: Frame): Placement => {
    const placement = new Placement();
    placement.setBetween(frame.before, frame.now, 1 + hullsTick - Math.ceil(hullsTick));
    return placement;
  };
  return {
    eye: prediction.lastStep.eyeAt(tables, prediction.player.slot, moment, placementOf),
    slack: undefined,
    candidates: Array.from(tables.handles.keys()),
    hullsNear: () => tables.space.hulls.all,
    placementOf,
    colliderOf: (slot, out) => entities.trails[slot].colliderAt(bodiesTick, out),
    wasVisible: () => true,
  };
}
