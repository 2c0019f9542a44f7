import { distance, type Names, type ReadonlyVec3, TICKS_PER_SECOND } from "../../index.ts";
import type { KitHull, Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import { isDockedAt, seatFor, serves } from "./ferries.ts";
import { buildOf, footingNear } from "./footing.ts";
import { type Journey, type Leg, landingOf } from "./journeys.ts";
import { halt, isUnderWay } from "./routines.ts";
import { action, type Behaviour, condition, type Status, sequence } from "./tree.ts";

/** It aims this far along its way, and aims again when it is this close, so that it never stops. */
const STRETCH_BLOCKS = 20;
const CLOSE_BLOCKS = 3;
/** After this many stretches in a row that it could not make, each longer than the last, it turns back. */
const MOST_FAILURES = 3;
/** It sets out for a ferry only if it would be aboard this long before that leaves. */
const SPARE_SECONDS = 4;

/** Sets out for a place, unless it is there or on its way. After a failure it waits a little. */
function headFor(agent: Agent<Own>, at: ReadonlyVec3, speed: number, on?: KitHull): void {
  const { entity } = agent;
  const isSame = distance(agent.place, at) === 0;
  if (isSame && entity.travel !== "idle" && !(entity.travel === "failed" && agent.every(2))) return;
  agent.place = at;
  entity.goTo(at, { on, speed, within: on ? 0.5 : 1.5 });
}

/** The agent's `count` is how many stretches in a row it has failed. */
function followRoad(agent: Agent<Own>, { from, to, road }: Leg): Status {
  const { world, entity, creature } = agent;
  const { journeys, flies, pace } = creature;
  const { position, travel } = entity;
  const isClose = distance(position, agent.place) < CLOSE_BLOCKS;
  if (isUnderWay(agent) && !isClose) return "running";
  const progress = road.progressAt(position);
  if (progress >= road.length - CLOSE_BLOCKS && (isClose || travel === "failed")) {
    journeys.restAt(entity, to);
    return "done";
  }
  agent.count = travel === "failed" ? agent.count + 1 : 0;
  if (agent.count >= MOST_FAILURES) {
    entity.set("journey", { from: to.name, to: from.name });
    entity.halt();
    return "failed";
  }
  const bend = agent.count === 0 ? road.bendAfter(progress + 2 * CLOSE_BLOCKS) : road.length;
  const aim = journeys.pointOn(road, Math.min(bend, progress + STRETCH_BLOCKS * (1 + agent.count)), flies);
  agent.place = footingNear(world, buildOf(entity), aim, { rise: 8 }) ?? aim;
  entity.goTo(agent.place, { speed: pace, within: 1.5 });
  return "running";
}

function takeFerry(agent: Agent<Own>, ferry: KitHull, { from, to }: Leg): Status {
  const { world, entity, creature } = agent;
  const { pace } = creature;
  const isAboard = entity.hull === ferry;
  const seat = seatFor(ferry, entity.id);
  const hurry = Math.max(pace, entity.movement.speed);
  const secondsLeft = ((ferry.get("ferry")?.leaveTick ?? 0) - world.tick) / TICKS_PER_SECOND;
  const hasTimeFor = (at: ReadonlyVec3): boolean => distance(entity.position, at) / hurry + SPARE_SECONDS < secondsLeft;
  const isAcross = !isAboard && distance(entity.position, landingOf(to)) < distance(entity.position, landingOf(from));
  if (isAcross) {
    headFor(agent, to.at, pace);
    if (isUnderWay(agent)) return "running";
    creature.journeys.restAt(entity, to);
    return "done";
  }
  const isCrossing = (at: ReadonlyVec3): boolean => isUnderWay(agent) && distance(agent.place, at) === 0;
  if (isAboard && isDockedAt(ferry, to) && (isCrossing(landingOf(to)) || hasTimeFor(landingOf(to))))
    headFor(agent, landingOf(to), hurry);
  else if (isAboard || (isDockedAt(ferry, from) && (isCrossing(seat) || hasTimeFor(ferry.toWorld(seat)))))
    headFor(agent, seat, hurry, ferry);
  else headFor(agent, landingOf(from), pace);
  return "running";
}

/** Goes on with its journey, by road, air or ferry. It fails while it is resting at a site. */
export function travel<N extends Names = Names>(): Behaviour<N>;
export function travel(): Behaviour<Own> {
  return sequence<Own>(
    "travel",
    condition<Own>(
      "is due to leave",
      ({ world, entity }) => world.tick >= (entity.get("journey")?.leaveTick ?? Infinity),
    ),
    action<Own>("go on", {
      start: halt,
      step(agent) {
        const { world, entity } = agent;
        const { journeys } = agent.creature;
        const journey = entity.get("journey") as Journey;
        const leg = journeys.legOf(entity, journey);
        if (leg === undefined) return "failed";
        if (journey.ferry === undefined) return followRoad(agent, leg);
        const ferry = world.hull(journey.ferry);
        if (serves(ferry, leg.from, leg.to)) return takeFerry(agent, ferry, leg);
        journeys.restAt(entity, leg.from);
        return "failed";
      },
      stop: halt,
    }),
  );
}
