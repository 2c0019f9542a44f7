import { toTicks } from "../math/lattice.ts";
import { checkBoolean, checkNumber, checkObject, checkRule } from "../schema/checks.ts";
import type { Field, Fields, ValuesOf } from "../schema/field.ts";
import { objectField } from "../schema/types.ts";
import type { Layers, Mask } from "../space/layers.ts";
import { Catalogue, type Declared } from "./catalogue.ts";
import type { Entity } from "./entity.ts";
import type { Seen } from "./hindsight.ts";
import type { MaskOf, Names } from "./names.ts";
import type { Player, Profile } from "./player.ts";
import type { Hit } from "./query-types.ts";
import type { Scene } from "./scene.ts";
import type { World } from "./world.ts";

export const DEFAULT_REACH_BLOCKS = 5;
export const MAX_REACH_BLOCKS = 512;

const DEFAULT_WINDOW_SECONDS = 0.1;
const MAX_COOLDOWN_SECONDS = 1e9;
const ACTION_FIELDS = ["args", "target", "needsTarget", "reach", "cooldown", "window", "essential", "predicted", "run"];

export interface ActionContext<N extends Names = Names, Args = object> {
  /** The server's world, or the client's replica while it predicts. */
  readonly world: Scene<N>;
  /** The same world with what only a server can do. Undefined while a client predicts. */
  readonly server: World<N> | undefined;
  /** Reading it throws where the action is used by an entity that is no player, through `world.act`. */
  readonly player: Player<N>;
  /** Whoever uses it: the player, or that entity. */
  readonly actor: Entity<N>;
  readonly args: Args;
  /** Where the player's sight meets the target, if the action declares one. */
  readonly target: Hit<N> | undefined;
  /** The world as the player saw it, for rays of the action's own. It has entities if any action can target one. */
  readonly seen: Seen<N>;
  /** Ends the action, undoes all that it did, and tells the player why. */
  refuse(reason: string): never;
}

export interface ActionDefinition<N extends Names = Names, Args = Fields> {
  args?: Args & Fields;
  /** The layers that it can be aimed at. Without them it has no target. */
  target?: MaskOf<N>;
  /** False lets it be used with nothing aimed at, as a shot that misses is. */
  needsTarget?: boolean;
  /** From the player's eye to the target's collider. 5 blocks by default. */
  reach?: number;
  /** Seconds between uses. A function is asked before each, on both ends. */
  cooldown?: number | ((actor: Entity<N>) => number);
  /** Seconds within which a repeat on the same target, or with no target and the same arguments, is dropped. 0.1 by default. */
  window?: number;
  /** Never dropped as spam. For a release or a cancel. */
  essential?: boolean;
  /** Whether the client also runs it, at once, until the server's answer comes. */
  predicted?: boolean;
  run?(context: ActionContext<N, ValuesOf<Args>>): void;
}

export interface Action extends Declared {
  readonly type: Field<object>;
  readonly target: Mask | undefined;
  readonly reach: number;
  readonly needsTarget: boolean;
  readonly cooldown: (actor: Entity) => number;
  readonly windowTicks: number;
  readonly essential: boolean;
  readonly predicted: boolean;
  readonly run: ((context: ActionContext) => void) | undefined;
}

/**
 * An action or a command said no, for a reason that its player may read. It is no `Error`, because taking a stack costs
 * more than most actions do.
 */
export class Refusal {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }

  toString(): string {
    return this.message;
  }
}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export function compileActions(definitions: Record<string, ActionDefinition>, layers: Layers): Catalogue<Action> {
  return Catalogue.of("action", "actions", definitions, (definition, path) => {
    checkObject(definition, path, ACTION_FIELDS);
    const { args = {}, target, reach = DEFAULT_REACH_BLOCKS, cooldown = 0, predicted = false, run } = definition;
    const { needsTarget = true, window: windowSeconds = DEFAULT_WINDOW_SECONDS, essential = false } = definition;
    if (typeof cooldown !== "function") checkNumber(cooldown, `${path}.cooldown`, 0, MAX_COOLDOWN_SECONDS);
    return {
      type: objectField(args, `${path}.args`),
      target: target === undefined ? undefined : layers.mask(target, `${path}.target`),
      reach: checkNumber(reach, `${path}.reach`, 0, MAX_REACH_BLOCKS),
      needsTarget: checkBoolean(needsTarget, `${path}.needsTarget`) && target !== undefined,
      cooldown: typeof cooldown === "function" ? cooldown : () => cooldown,
      windowTicks: toTicks(checkNumber(windowSeconds, `${path}.window`, 0, 60)),
      essential: checkBoolean(essential, `${path}.essential`),
      predicted: checkBoolean(predicted, `${path}.predicted`),
      run: (run === undefined ? run : checkRule(run, `${path}.run`)) as Action["run"],
    };
  });
}

export const COOLING_DOWN = "it is not ready yet";

export function isReady(profile: Profile, action: Action): boolean {
  return profile.steps >= (profile.readyAt.get(action.name) ?? 0);
}

/** In ticks. */
export function cooldownOf(action: Action, actor: Entity): number {
  return toTicks(checkNumber(action.cooldown(actor), `actions.${action.name}.cooldown`, 0, MAX_COOLDOWN_SECONDS));
}

export function startCooldown(profile: Profile, action: Action, ticks: number): void {
  if (ticks > 0) profile.readyAt.set(action.name, profile.steps + ticks);
}
