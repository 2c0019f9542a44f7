import { checkFunction, checkObject, type Entity, type Names, toTicks } from "../../index.ts";
import { SECONDS } from "../catalogue.ts";
import { nameOf } from "../chat.ts";
import type { KitEntity, Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import { memoryOf } from "./memory.ts";
import { BLOCKS, halt } from "./routines.ts";
import { isThere } from "./sight.ts";
import { action, type Behaviour, condition, sequence } from "./tree.ts";

/** What a creature remembers of whoever it has spoken to. */
export const MET = "met";
/** It does not greet the same player again, unasked, for this long. */
const QUIET_TICKS = toTicks(60);
/** What was said to it longer ago than this goes unanswered. */
const ANSWER_TICKS = toTicks(3);

export interface TalkOptions<N extends Names = Names> {
  /** What it says to someone. Undefined leaves it to the usual greeting. */
  line?(other: Entity<N>, agent: Agent<N>): string | undefined;
  /** It speaks first to a player who comes this near: 4 blocks by default. With 0 it only answers. */
  within?: number;
  /** How long it stops for. 3 by default. */
  seconds?: number;
}

/** Whoever has just spoken to it. They are given once. */
export function takeCaller({ world, entity }: Agent<Own>): KitEntity | undefined {
  const addressed = entity.get("addressed");
  if (addressed === undefined) return undefined;
  entity.remove("addressed");
  const caller = world.tick - addressed.tick <= ANSWER_TICKS ? world.entity(addressed.by) : undefined;
  return caller?.get("health")?.points === 0 ? undefined : caller;
}

/** Greets by name someone that it has met, and tells a stranger where it is going. */
function greeting(other: KitEntity, agent: Agent<Own>): string {
  if (agent.recall(other, MET) > 0) return `Good to see you again, ${nameOf(agent.world, other)}.`;
  const going = agent.creature.atlas.sites.get(agent.entity.get("journey")?.to ?? "");
  return going ? `Hello, stranger. I am on my way to ${going.label}.` : "Hello, stranger.";
}

export function meet(agent: Agent<Own>, other: KitEntity): void {
  agent.remember(other, MET, { seconds: agent.creature.acquaintanceSeconds });
}

/** Stops and speaks to a player who comes near, or who speaks to it. */
export function talk<N extends Names = Names>(options?: TalkOptions<N>): Behaviour<N>;
export function talk(given: TalkOptions<Own> = {}): Behaviour<Own> {
  const { line, within = 4, seconds = 3 } = checkObject(given, "talk", ["line", "within", "seconds"]);
  if (line !== undefined) checkFunction(line, "talk.line");
  SECONDS.check(seconds, "talk.seconds");
  const unasked = {
    within: BLOCKS.check(within, "talk.within"),
    that: ({ id, kind }: KitEntity, { world, entity }: Agent<Own>) =>
      kind === "player" && world.tick - (memoryOf(entity, id, MET)?.sinceTick ?? -Infinity) >= QUIET_TICKS,
  };
  return sequence<Own>(
    "talk",
    condition<Own>("has company", (agent) => {
      if (agent.isResuming) return isThere(agent.target);
      const other = takeCaller(agent) ?? (within > 0 ? agent.see(unasked) : undefined);
      if (other) agent.target = other;
      return other;
    }),
    action<Own>("speak", {
      start: halt,
      step(agent) {
        const other = agent.target as KitEntity;
        agent.face(other);
        if (agent.count === 0 && agent.say(line?.(other, agent) ?? greeting(other, agent)) === undefined) {
          agent.count = 1;
          meet(agent, other);
        }
        return agent.seconds < seconds ? "running" : "done";
      },
    }),
  );
}
