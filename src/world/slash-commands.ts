import { checkObject, checkRule, describeUnknown, expected, fail, InputError } from "../schema/checks.ts";
import type { Field, Fields, ValuesOf } from "../schema/field.ts";
import { objectField } from "../schema/types.ts";
import { refuse } from "./action.ts";
import { Catalogue, type Declared } from "./catalogue.ts";
import { INSPECT_COMMAND, inspect } from "./inspection.ts";
import type { Names } from "./names.ts";
import type { Player } from "./player.ts";
import type { Rules } from "./rules.ts";
import type { World } from "./world.ts";

export interface SlashCommandContext<N extends Names = Names, Args = object> {
  readonly player: Player<N>;
  readonly args: Args;
  /** Ends the command, undoes all that it did, and tells the player why. */
  refuse(reason: string): never;
}

export interface SlashCommandDefinition<N extends Names = Names, Args = Fields> {
  description?: string;
  /** Typed in this order. Text with spaces goes in double quotes, except that text at the end takes the rest. */
  args?: Args & Fields;
  /** "everyone", or the role that it needs. "admin" by default. */
  permission?: string;
  /** Text that it returns is shown to the player. */
  run(world: World<N>, context: SlashCommandContext<N, ValuesOf<Args>>): unknown;
}

export interface SlashCommand extends Declared, Required<SlashCommandDefinition> {
  readonly type: Field<ValuesOf<Fields>>;
  readonly usage: string;
}

export function compileSlashCommands(
  definitions: Record<string, SlashCommandDefinition> | undefined,
): Catalogue<SlashCommand> {
  return Catalogue.of("command", "commands", definitions, (definition, path, name) => {
    checkObject(definition, path, ["description", "args", "permission", "run"]);
    const { description = "", args = {}, permission = "admin", run } = definition;
    if (typeof permission !== "string") expected(`${path}.permission`, '"everyone" or a role', permission);
    if (typeof description !== "string") expected(`${path}.description`, "text", description);
    const type = objectField(args, `${path}.args`);
    const words = Object.entries(args).map(([key, { parse, signature }]) => {
      if (!parse) fail(`${path}.args.${key}`, "a list or an object cannot be typed in a command");
      return signature.endsWith("?") ? `[${key}: ${signature.slice(0, -1)}]` : `<${key}: ${signature}>`;
    });
    const usage = [`/${name}`, ...words].join(" ");
    return { description, args, permission, type, usage, run: checkRule(run, `${path}.run`) };
  });
}

function wordOf([whole, quoted]: RegExpExecArray): string {
  return quoted ?? whole;
}

function parseArguments(command: SlashCommand, line: string, matches: readonly RegExpExecArray[]): ValuesOf<Fields> {
  const words = matches.map(wordOf);
  const takeRest = (): string => line.slice(matches[matches.length - words.splice(0).length].index).trimEnd();
  const fields = Object.entries(command.args);
  const values = fields.map(([key, field], index) => {
    if (words.length === 0 && !field.signature.endsWith("?")) refuse(`${key} is missing. Usage: ${command.usage}`);
    const takesRest = index === fields.length - 1 && /^string\??$/.test(field.signature) && words.length > 1;
    return [key, takesRest ? takeRest() : field.parse?.(words)];
  });
  if (words.length > 0) refuse(`There is too much after the command. Usage: ${command.usage}`);
  try {
    return command.type.check(Object.fromEntries(values), command.name);
  } catch (error) {
    if (error instanceof InputError) refuse(`${error.message}. Usage: ${command.usage}`);
    throw error;
  }
}

/** Runs a line that a player typed, and returns its reply. Throws a `Refusal` for one that is wrong or forbidden. */
export function runSlashCommand(rules: Rules, world: World, player: Player, line: string): unknown {
  if (line === INSPECT_COMMAND) return inspect(world, rules, player);
  const { commands } = rules;
  const [first, ...rest] = line.matchAll(/["“]([^"”]*)["”]|\S+/g);
  const name = first ? wordOf(first).replace(/^\//, "") : "";
  const allowed = commands.all.filter(({ permission }) => permission === "everyone" || player.hasRole(permission));
  const command = commands.find(name) ?? commands.find(name.toLowerCase());
  if (command === undefined) {
    if (name.toLowerCase() !== "help") {
      refuse(`There is ${describeUnknown("command", name, ["help", ...allowed.map((each) => each.name)])}`);
    }
    const lines = allowed.map(({ usage, description }) => (description ? `${usage} - ${description}` : usage));
    return lines.join("\n") || "There are no commands that you can use.";
  }
  if (!allowed.includes(command)) refuse(`You do not have permission to use /${command.name}.`);
  return command.run(world, { player, args: parseArguments(command, line, rest), refuse });
}
