import {
  checkList,
  checkPosition,
  cos,
  distance,
  expected,
  type Names,
  type ReadonlyVec3,
  sin,
  t,
} from "../../index.ts";
import { options, SECONDS } from "../catalogue.ts";
import type { KitHull, Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import { buildOf, footingAt } from "./footing.ts";
import { action, type Behaviour, type Status, sequence } from "./tree.ts";

/** A number of seconds, or the least and the most. */
export type Span = number | readonly [least: number, most: number];

export const SPEED = t.number({ min: 0.01, max: 1000 });
export const BLOCKS = t.number({ min: 0, max: 512 });
/** A stroll is this share of a creature's speed, unless it is given one. */
const STROLL_SHARE = 0.45;
/** A place that is this hard to reach is not worth the stroll. */
const STROLL_NODES = 600;

export function checkSpan(span: Span, path: string): readonly [number, number] {
  const [least, most] = Array.isArray(span) ? span : [span, span];
  return [t.number({ min: 0, max: SECONDS.check(most, path) }).check(least, path), most];
}

export function halt({ entity }: Agent<Own>): void {
  entity.halt();
}

export function isUnderWay({ entity: { travel } }: Agent<Own>): boolean {
  return travel === "planning" || travel === "moving";
}

/** Where it is if the hull that was its home has gone, or it has left that. */
function homeOf({ entity }: Agent<Own>): { at: ReadonlyVec3; on: KitHull | undefined } {
  const [home, on] = [entity.get("home"), entity.hull];
  return { at: home && home.hull === on?.id ? home.at : entity.localPosition, on };
}

/** Stands still for a time. */
export function idle<N extends Names = Names>(seconds?: Span): Behaviour<N>;
export function idle(seconds: Span = [1, 4]): Behaviour<Own> {
  const [least, most] = checkSpan(seconds, "idle");
  return action<Own>("idle", {
    start(agent) {
      halt(agent);
      agent.count = Math.round(1000 * agent.world.random.between(least, most));
    },
    step: (agent) => (1000 * agent.seconds < agent.count ? "running" : "done"),
  });
}

export interface WanderOptions {
  /** From its home. 8 by default. */
  radius?: number;
  speed?: number;
  /** After each stroll. 1 to 4 seconds by default. */
  pause?: Span;
}

/** Strolls to a place near its home, and pauses. */
export function wander<N extends Names = Names>(options?: WanderOptions): Behaviour<N>;
export function wander({ pause, ...given }: WanderOptions = {}): Behaviour<Own> {
  options({ radius: BLOCKS, speed: SPEED, pause: SECONDS }).check(given, "wander");
  const { radius = 8, speed } = given;
  const stroll = action<Own>("stroll", {
    start(agent) {
      const { world, entity } = agent;
      const { at, on } = homeOf(agent);
      const build = buildOf(entity);
      const [angle, blocks] = [world.random.between(0, 2 * Math.PI), radius * Math.sqrt(world.random.next())];
      const lift = build.flies ? world.random.between(0, radius / 2) : 0;
      const point = [at[0] + blocks * cos(angle), at[1] + lift, at[2] + blocks * sin(angle)] as const;
      const to = footingAt(world, build, point, { on, rise: 3 });
      if (to === undefined) entity.halt();
      else entity.goTo(to, { on, speed: speed ?? STROLL_SHARE * entity.movement.speed, maxNodes: STROLL_NODES });
    },
    step: (agent) => (isUnderWay(agent) ? "running" : "done"),
    stop: halt,
  });
  return sequence<Own>("wander", stroll, idle<Own>(pause));
}

export interface PatrolOptions {
  speed?: number;
}

/** Goes round some points for ever, from the nearest. They are in its frame. It skips any that it cannot reach. */
export function patrol<N extends Names = Names>(
  points: readonly ReadonlyVec3[] | ((agent: Agent<N>) => readonly ReadonlyVec3[]),
  options?: PatrolOptions,
): Behaviour<N>;
export function patrol(
  points: readonly ReadonlyVec3[] | ((agent: Agent<Own>) => readonly ReadonlyVec3[]),
  given: PatrolOptions = {},
): Behaviour<Own> {
  const checked = (list: readonly ReadonlyVec3[]): readonly ReadonlyVec3[] =>
    checkList(list, "patrol").length === 0
      ? expected("patrol", "at least one point", list)
      : list.map((point, at) => checkPosition(point, `patrol[${at}]`));
  const fixed = typeof points === "function" ? undefined : checked(points);
  const beatOf = (agent: Agent<Own>): readonly ReadonlyVec3[] =>
    fixed ?? checked((points as (agent: Agent<Own>) => ReadonlyVec3[])(agent));
  options({ speed: SPEED }).check(given, "patrol");

  function setOut(agent: Agent<Own>, beat: readonly ReadonlyVec3[], next: number): void {
    const { entity } = agent;
    agent.count = next % beat.length;
    entity.goTo(beat[agent.count], { on: entity.hull, speed: given.speed ?? STROLL_SHARE * entity.movement.speed });
  }

  return action<Own>("patrol", {
    start(agent) {
      const beat = beatOf(agent);
      const blocks = beat.map((point) => distance(point, agent.entity.localPosition));
      setOut(agent, beat, blocks.indexOf(Math.min(...blocks)));
    },
    step(agent): Status {
      const isDue = agent.entity.travel === "failed" ? agent.every(1) : !isUnderWay(agent);
      if (isDue) setOut(agent, beatOf(agent), agent.count + 1);
      return "running";
    },
    stop: halt,
  });
}
