import type { Client } from "../client/client.ts";
import type { Random } from "../math/random.ts";
import { checkObject, checkRule, lookUp } from "../schema/checks.ts";
import type { Names } from "../world/names.ts";

export interface Bot<N extends Names = Names> {
  readonly client: Client<N>;
  /** From 0. */
  readonly index: number;
  readonly random: Random;
  /** The bot's own, for the whole run. It starts empty. */
  readonly state: Record<string, unknown>;
}

/** A bot that keeps no copy of the world, so that one core can run a thousand. A `Bot` will do for one. */
export interface LightBot extends Omit<Bot, "client"> {
  readonly client: Pick<Client, "look" | "steer" | "press" | "release" | "confirmedPosition">;
}

/** Called before each tick for each bot that is playing. */
export type Behaviour<N extends Names = Names> = (bot: Bot<N>) => unknown;

/** By name. One with the name of a built-in behaviour replaces it, and false drops it. */
export type Behaviours<N extends Names = Names> = Record<string, Behaviour<N> | false>;

export function chooseBehaviours(builtIn: Behaviours, own: Behaviours | undefined): [name: string, Behaviour][] {
  const known = new Map(Object.entries(builtIn));
  for (const [name, behaviour] of Object.entries(checkObject(own ?? {}, "bots")))
    if (behaviour === false) lookUp(known, name, "built-in behaviour", "bots");
  return Object.entries({ ...builtIn, ...own }).flatMap(([name, behaviour]) =>
    behaviour === false ? [] : [[name, checkRule(behaviour, `bots.${name}`)] as [string, Behaviour]],
  );
}
