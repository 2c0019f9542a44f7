import {
  checkBoolean,
  checkFunction,
  checkList,
  checkObject,
  checkRule,
  expected,
  fail,
  namedEntries,
} from "../schema/checks.ts";
import type { Fields } from "../schema/field.ts";
import type { ActionContext } from "./action.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Entity } from "./entity.ts";
import { checkEventName, type EventName, type WorldEvents } from "./events.ts";
import { checkGame, type Game } from "./game.ts";
import type { Authenticate, CharacterRule } from "./identity.ts";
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
  /** Shared rules to take in, such as a kit's. Their handlers run before these, and their systems after. */
  with?: readonly RulesDefinition[];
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
  /** Takes real accounts. A client that presents a credential plays that account's character. */
  authenticate?: Authenticate;
  /** False admits only accounts, and holders of the admin key. */
  guests?: boolean;
  /** May refuse a new character, beyond what the game's `choices` already allow. */
  newCharacter?: CharacterRule<N>;
  /** What an entity is doing and why, for an admin's debug overlay. The last rules to give text are the ones shown. */
  explain?(world: World<N>, entity: Entity<N>): string | undefined;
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
  readonly authenticate: Authenticate | undefined;
  readonly guests: boolean;
  readonly newCharacter: CharacterRule | undefined;
  readonly explain: NonNullable<RulesDefinition["explain"]>;
}

type Handler = (...args: never[]) => unknown;

const SECTIONS = [
  ...["with", "systems", "on", "timers", "actions", "commands", "visibility"],
  ...["authenticate", "guests", "newCharacter", "explain"],
];

function inTurn<Rule extends Handler>(first: Rule, second: Rule): Rule {
  return ((...args) => {
    first(...args);
    second(...args);
  }) as Rule;
}

/** Where several tables have a handler of one name, `join` makes one of them. */
function handlers<Rule extends Handler>(
  tables: readonly (Record<string, Rule | undefined> | undefined)[],
  path: string,
  checkName: (name: string) => unknown,
  join: (first: Rule, second: Rule) => Rule = inTurn,
): Map<string, Rule> {
  const all = new Map<string, Rule>();
  for (const [name, handler] of tables.flatMap((table) => namedEntries(table, path))) {
    checkName(name);
    const [earlier, rule] = [all.get(name), checkRule(handler as Rule, `${path}.${name}`)];
    all.set(name, earlier ? join(earlier, rule) : rule);
  }
  return all;
}

export function defineRules<N extends Names, Commands>(
  game: Game<N>,
  rules: RulesDefinition<NoInfer<N>, Commands>,
): Rules<N>;
export function defineRules(game: Game, rules: RulesDefinition): Rules {
  checkGame(game, "defineRules");
  const parts = checkList(checkObject(rules, "defineRules", SECTIONS).with ?? [], "with");
  const all = [...parts.map((part, index) => checkObject(part, `with[${index}]`, SECTIONS.slice(1))), rules];
  const section = <Name extends keyof RulesDefinition>(name: Name): RulesDefinition[Name][] =>
    all.map((each) => each[name]);
  const authenticate = section("authenticate").findLast((each) => each !== undefined);
  const guests = checkBoolean(section("guests").findLast((each) => each !== undefined) ?? true, "guests");
  if (!guests && authenticate === undefined) fail("guests", "nobody could join, because there is no authenticate");
  const characterRules = section("newCharacter").flatMap((rule) =>
    rule === undefined ? [] : checkRule(rule, "newCharacter"),
  );
  const explainers = section("explain").flatMap((rule) => (rule === undefined ? [] : checkRule(rule, "explain")));
  return {
    game,
    explain: (world, entity) =>
      explainers.reduce<string | undefined>((text, rule) => rule(world, entity) ?? text, undefined),
    systems: handlers([rules.systems, ...parts.map(({ systems }) => systems)], "systems", () => {}),
    on: handlers<(world: World, event: never) => void>(section("on"), "on", checkEventName),
    timers: handlers(section("timers"), "timers", (name) => game.timers.get(name, "timers")),
    actions: handlers(section("actions"), "actions", (name) => game.actions.get(name, "actions")),
    commands: compileSlashCommands(
      Object.assign({}, ...section("commands").map((each) => checkObject(each ?? {}, "commands"))),
    ),
    visibility: handlers(
      section("visibility"),
      "visibility",
      (name) => game.components.get(name, "visibility"),
      (_, own) => own,
    ),
    authenticate: authenticate && checkFunction(authenticate, "authenticate"),
    guests,
    newCharacter: characterRules.length === 0 ? undefined : characterRules.reduce(inTurn),
  };
}

/** The rules to run a game with, which are none unless they are given. */
export function rulesFor(game: Game, rules: Rules | undefined): Rules {
  if (rules === undefined) return defineRules(checkGame(game, "game"), {});
  return rules?.game === game ? rules : expected("rules", "the result of defineRules for this game", rules);
}
