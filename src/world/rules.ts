import { checkObject, checkRule, expected, namedEntries } from "../schema/checks.ts";
import type { Fields } from "../schema/field.ts";
import type { ActionContext } from "./action.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Entity } from "./entity.ts";
import { checkEventName, type EventName, type WorldEvents } from "./events.ts";
import { checkGame, type Game } from "./game.ts";
import type { Names } from "./names.ts";
import type { Player } from "./player.ts";
import { compileSlashCommands, type SlashCommand, type SlashCommandDefinition } from "./slash-commands.ts";
import type { World } from "./world.ts";

export type VisibilityRule<N extends Names = Names> = (
  entity: Entity<N>,
  viewer: Player<N>,
  world: World<N>,
) => boolean;

/** What happens in a game. Only the server has it. */
export interface RulesDefinition<N extends Names = Names, Commands = Record<string, Fields>> {
  /** Run every tick, in this order, before bodies move. */
  systems?: Record<string, (world: World<N>) => void>;
  on?: { [Name in EventName]?: (world: World<N>, event: WorldEvents<N>[Name]) => void };
  timers?: { [Name in keyof N["timers"]]?: (world: World<N>, data: N["timers"][Name]) => void };
  /** The server's own part of an action. It runs after the action's `run`, and refusing undoes both. */
  actions?: {
    [Name in keyof N["actions"]]?: (world: World<N>, context: ActionContext<N, N["actions"][Name]>) => void;
  };
  commands?: { [Name in keyof Commands]: SlashCommandDefinition<N, Commands[Name]> };
  /** By component: an entity that has it is sent only to the viewers for whom this returns true, and to its owner. */
  visibility?: { [Name in keyof N["components"]]?: VisibilityRule<N> };
}

type Handlers<Section extends keyof RulesDefinition> = ReadonlyMap<
  string,
  NonNullable<NonNullable<RulesDefinition[Section]>[keyof NonNullable<RulesDefinition[Section]>]>
>;

/** Checked rules, with the game that they are for. */
export interface Rules<N extends Names = Names> {
  readonly game: Game<N>;
  readonly systems: Handlers<"systems">;
  readonly on: ReadonlyMap<string, (world: World, event: never) => void>;
  readonly timers: Handlers<"timers">;
  readonly actions: Handlers<"actions">;
  readonly commands: Catalogue<SlashCommand>;
  readonly visibility: Handlers<"visibility">;
}

function handlers<Handler extends (...args: never[]) => unknown>(
  table: Record<string, Handler | undefined> | undefined,
  path: string,
  checkName?: (name: string) => void,
): Map<string, Handler> {
  const entries = namedEntries(table, path);
  for (const [name] of entries) checkName?.(name);
  return new Map(entries.map(([name, handler]) => [name, checkRule(handler as Handler, `${path}.${name}`)]));
}

export function defineRules<N extends Names, Commands>(
  game: Game<N>,
  rules: RulesDefinition<NoInfer<N>, Commands>,
): Rules<N>;
export function defineRules(game: Game, rules: RulesDefinition): Rules {
  checkGame(game, "defineRules");
  checkObject(rules, "defineRules", ["systems", "on", "timers", "actions", "commands", "visibility"]);
  return {
    game,
    systems: handlers(rules.systems, "systems"),
    on: handlers<(world: World, event: never) => void>(rules.on, "on", (name) => checkEventName(name)),
    timers: handlers(rules.timers, "timers", (name) => game.timers.get(name, "timers")),
    actions: handlers(rules.actions, "actions", (name) => game.actions.get(name, "actions")),
    commands: compileSlashCommands(rules.commands),
    visibility: handlers(rules.visibility, "visibility", (name) => game.components.get(name, "visibility")),
  };
}

/** The rules to run a game with, which are none unless they are given. */
export function rulesFor(game: Game, rules: Rules | undefined): Rules {
  if (rules === undefined) return defineRules(checkGame(game, "game"), {});
  return rules?.game === game ? rules : expected("rules", "the result of defineRules for this game", rules);
}
