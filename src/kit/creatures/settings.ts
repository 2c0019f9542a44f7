import { checkBoolean, checkObject, fail, type Names, t, toTicks, type World } from "../../index.ts";
import { type Catalogue, options, SECONDS, type Stack } from "../catalogue.ts";
import type { Counts } from "../definition.ts";
import type { KitWorld } from "../names.ts";
import type { Atlas, RoadDefinition, SiteDefinition } from "./atlas.ts";
import { Brain } from "./brain.ts";
import type { Company } from "./company.ts";
import type { Journeys } from "./journeys.ts";
import { MAX_MEMORIES } from "./memory.ts";
import { attackers, flee, hunt } from "./reactions.ts";
import { BLOCKS, checkSpan, SPEED, type Span, wander } from "./routines.ts";
import { talk } from "./talk.ts";
import { travel } from "./travel.ts";
import { type Behaviour, checkBehaviour, selector } from "./tree.ts";
import type { WildlifeDefinition } from "./wildlife.ts";

export interface CreatureDefinition<Item extends string = string, N extends Names = Names> {
  /** By default it wanders and flees attackers, and a traveller that walks fights them, talks and travels. */
  brain?: Behaviour<N>;
  /** Each gets one of these names. */
  names?: readonly string[];
  /** What each starts with. What can be equipped is. */
  carries?: Counts<Item>;
  /** 16 blocks by default. */
  sight?: number;
  /** The time between its thoughts: 0.2 by default, and 0 for every tick. */
  thinkSeconds?: number;
  /** How many memories it keeps. 16 by default. */
  memories?: number;
  /** How long it remembers who hurt it, and whom it has met. 600 and 86,400 by default. */
  grudgeSeconds?: number;
  acquaintanceSeconds?: number;
  /** Makes it a traveller, which goes from site to site for ever, with or without a player near. */
  travels?: boolean;
  /** A traveller's speed, which is 60% of its movement's by default, and how long it rests at a site: 10 to 60 s. */
  pace?: number;
  restSeconds?: Span;
}

/** A value, or the function that gives it for a world, since places may depend on the seed. */
export type PerWorld<Value, N extends Names> = Value | ((world: World<N>) => Value);

export interface PopulationSettings<Item extends string = string, N extends Names = Names> {
  /** By kind, how its entities think and what they start with. */
  creatures?: { readonly [Kind in Exclude<N["kind"], "player">]?: CreatureDefinition<Item, N> };
  sites?: PerWorld<Readonly<Record<string, SiteDefinition>>, N>;
  roads?: PerWorld<readonly RoadDefinition[], N>;
  wildlife?: PerWorld<Readonly<Record<string, WildlifeDefinition<N>>>, N>;
}

/** What the behaviours of every creature can reach. */
export interface Surroundings {
  readonly catalogue: Catalogue;
  readonly atlas: Atlas;
  readonly company: Company;
  readonly journeys: Journeys;
}

/** A kind's definition, checked against one world. */
export interface Creature extends Surroundings {
  readonly brain: Brain;
  readonly names: readonly string[];
  readonly carries: readonly Stack[];
  readonly sight: number;
  readonly thinkTicks: number;
  readonly memories: number;
  readonly grudgeSeconds: number;
  readonly acquaintanceSeconds: number;
  readonly travels: boolean;
  readonly flies: boolean;
  readonly pace: number;
  readonly restSeconds: readonly [number, number];
}

export const CREATURE_NAME = t.string({ max: 64 });
const PACE_SHARE = 0.6;
const PLAIN = {
  names: t.list(CREATURE_NAME, { max: 65_536 }),
  sight: BLOCKS,
  thinkSeconds: t.number({ min: 0, max: 2 }),
  memories: t.int({ min: 1, max: MAX_MEMORIES }),
  grudgeSeconds: SECONDS,
  acquaintanceSeconds: SECONDS,
  pace: SPEED,
};

function usualBrain(travels: boolean, flies: boolean): Behaviour {
  if (travels && !flies) return selector("live", hunt({ that: attackers }), talk(), travel(), wander());
  return selector("live", flee({ that: attackers }), ...(travels ? [travel()] : []), wander());
}

export function compileCreature(
  world: KitWorld,
  surroundings: Surroundings,
  kindName: string,
  given: CreatureDefinition,
): Creature {
  const path = `creatures.${kindName}`;
  const { kinds } = world.game;
  const { catalogue, atlas } = surroundings;
  const { flies, speed } = kinds.get(kindName, "creatures").movement.settings;
  checkObject(given, path, ["brain", "carries", "travels", "restSeconds", ...Object.keys(PLAIN)]);
  const { brain: tree, carries = {}, travels = false, restSeconds = [10, 60], ...plain } = given;
  options(PLAIN).check(plain, path);
  if (kindName === "player") fail(path, "a player is steered by its client");
  if (checkBoolean(travels, `${path}.travels`) && atlas.all.length === 0)
    fail(`${path}.travels`, "there is nowhere to go. Give the kit's rules some sites.");
  const brain = new Brain(checkBehaviour(tree ?? usualBrain(travels, flies), `${path}.brain`), `${path}.brain`);
  for (const { source } of brain.nodes) source.check?.(world, catalogue, `${path}.brain`);
  const stacks = catalogue.stacksOf(carries, `${path}.carries`);
  if (catalogue.slotsFor(stacks) > catalogue.bagSize)
    fail(`${path}.carries`, `it does not fit in a bag of ${catalogue.bagSize} slots`);
  return {
    ...surroundings,
    brain,
    names: plain.names ?? [],
    carries: stacks,
    sight: plain.sight ?? 16,
    thinkTicks: Math.max(1, toTicks(plain.thinkSeconds ?? 0.2)),
    memories: plain.memories ?? 16,
    grudgeSeconds: plain.grudgeSeconds ?? 600,
    acquaintanceSeconds: plain.acquaintanceSeconds ?? 86_400,
    travels,
    flies,
    pace: plain.pace ?? Math.max(PACE_SHARE * speed, 0.01),
    restSeconds: checkSpan(restSeconds, `${path}.restSeconds`),
  };
}
