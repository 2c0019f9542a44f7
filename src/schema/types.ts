import type { ReadonlyVec3 } from "../math/vector.ts";
import {
  checkBoolean,
  checkInteger,
  checkList,
  checkName,
  checkNumber,
  checkObject,
  checkOneOf,
  checkVec3,
  expected,
  fail,
  namedEntries,
} from "./checks.ts";
import { checkField, type Field, type Fields, type ValuesOf } from "./field.ts";

/** The largest whole number whose sign still fits beside it in a double. */
const MAX_INT = 4_503_599_627_370_495;
const MAX_LENGTH = 1_000_000;

interface RangeOptions {
  min?: number;
  max?: number;
  default?: number;
}

/** A word that is no number stays a word, so that the check can quote it. */
function parseNumber(words: string[]): unknown {
  const word = words.shift();
  return word !== undefined && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(word) ? Number(word) : word;
}

function numeric(name: string, options: RangeOptions, limit: number, checkInRange: typeof checkInteger) {
  checkObject(options, name, ["min", "max", "default"]);
  const min = checkInRange(options.min ?? -limit, `${name}.min`, -limit, limit);
  const max = checkInRange(options.max ?? limit, `${name}.max`, min, limit);
  const check = (value: unknown, path: string): number => checkInRange(value, path, min, max) + 0;
  const initial = check(options.default ?? Math.min(Math.max(0, min), max), `${name}.default`);
  return { initial, check, parse: parseNumber };
}

/** A finite double, kept and sent exactly. -0 becomes 0. */
function number(options: RangeOptions = {}): Field<number> {
  return {
    signature: "number",
    ...numeric("t.number", options, Number.MAX_VALUE, checkNumber),
    write: (writer, value) => writer.float(value),
    read: (reader) => reader.float(),
  };
}

/** A whole number, such as a count or an entity's id. Small ones take one byte. */
function int(options: RangeOptions = {}): Field<number> {
  return {
    signature: "int",
    ...numeric("t.int", options, MAX_INT, checkInteger),
    write: (writer, value) => writer.int(value),
    read: (reader) => reader.int(),
  };
}

const BOOLEAN_WORDS = new Map([
  ["true", true],
  ["on", true],
  ["false", false],
  ["off", false],
]);

function boolean(options: { default?: boolean } = {}): Field<boolean> {
  return {
    signature: "boolean",
    initial: checkBoolean(checkObject(options, "t.boolean", ["default"]).default ?? false, "t.boolean.default"),
    check: checkBoolean,
    write: (writer, value) => writer.byte(Number(value)),
    read: (reader) => reader.uint(1) === 1,
    parse(words) {
      const word = words.shift();
      return BOOLEAN_WORDS.get(word?.toLowerCase() ?? "") ?? word;
    },
  };
}

/** Text of at most `max` characters, 1,024 by default. Half a surrogate pair, which UTF-8 cannot hold, is replaced. */
function string(options: { max?: number; default?: string } = {}): Field<string> {
  checkObject(options, "t.string", ["max", "default"]);
  const max = checkInteger(options.max ?? 1024, "t.string.max", 0, MAX_LENGTH);
  const check = (value: unknown, path: string): string =>
    typeof value === "string" && value.length <= max
      ? value.toWellFormed()
      : expected(path, `text of at most ${max} characters`, value);
  return {
    signature: "string",
    initial: check(options.default ?? "", "t.string.default"),
    check,
    write: (writer, value) => writer.text(value),
    read: (reader) => reader.text(max * 3),
    parse: (words) => words.shift(),
  };
}

/** One of a list of names. The first is the default. */
function oneOf<const Name extends string>(names: readonly Name[]): Field<Name> {
  if (checkList(names, "t.oneOf").length === 0) fail("t.oneOf", "needs at least one name");
  for (const [index, name] of names.entries()) checkName(name, `t.oneOf[${index}]`);
  return {
    signature: names.join("|"),
    initial: names[0],
    names,
    check: (value, path) => checkOneOf(value, names, path),
    write: (writer, value) => writer.uint(names.indexOf(value)),
    read: (reader) => reader.pick(names),
    parse: (words) => words.shift(),
  };
}

function vec3(): Field<ReadonlyVec3> {
  return {
    signature: "x y z",
    initial: Object.freeze([0, 0, 0] as const),
    check(value, path) {
      const [x, y, z] = checkVec3(value as ReadonlyVec3, path, Number.MAX_VALUE);
      return Object.freeze([x + 0, y + 0, z + 0] as const);
    },
    write(writer, value) {
      for (const part of value) writer.float(part);
    },
    read: (reader) => [reader.float(), reader.float(), reader.float()],
    parse: (words) => [parseNumber(words), parseNumber(words), parseNumber(words)],
  };
}

/** A list of at most `max` items, 1,024 by default. */
function list<Item>(item: Field<Item>, options: { max?: number } = {}): Field<readonly Item[]> {
  const max = checkInteger(checkObject(options, "t.list", ["max"]).max ?? 1024, "t.list.max", 0, MAX_LENGTH);
  return {
    signature: `list(${checkField(item, "t.list").signature})`,
    initial: Object.freeze([]),
    parts: { item, max },
    check(value, path) {
      if (!Array.isArray(value) || value.length > max) expected(path, `a list of at most ${max} items`, value);
      return Object.freeze(Array.from(value, (each, index) => item.check(each, `${path}[${index}]`)));
    },
    write(writer, value) {
      writer.uint(value.length);
      for (const each of value) item.write(writer, each);
    },
    read: (reader) => Array.from({ length: reader.uint(max) }, () => item.read(reader)),
  };
}

function optional<Value>(field: Field<Value>): Field<Value | undefined> {
  return {
    signature: `${checkField(field, "t.optional").signature}?`,
    initial: undefined,
    parts: { present: field },
    check: (value, path) => (value === undefined ? undefined : field.check(value, path)),
    write(writer, value) {
      writer.byte(Number(value !== undefined));
      if (value !== undefined) field.write(writer, value);
    },
    read: (reader) => (reader.uint(1) === 1 ? field.read(reader) : undefined),
    parse: field.parse && ((words) => (words.length > 0 ? field.parse?.(words) : undefined)),
  };
}

/** The field for a table of fields that was declared at `path`. */
export function objectField<Declared extends Fields>(fields: Declared, path: string): Field<ValuesOf<Declared>> {
  type Value = ValuesOf<Declared>;
  const entries = namedEntries(fields, path).map(([key, field]) => [key, checkField(field, `${path}.${key}`)] as const);
  const keys = entries.map(([key]) => key);
  const build = (valueFor: (field: Field, key: string) => unknown): Value => {
    const value: Record<string, unknown> = {};
    for (const [key, field] of entries) value[key] = valueFor(field, key);
    return Object.freeze(value) as Value;
  };
  return {
    signature: `{${entries.map(([key, field]) => `${key}:${field.signature}`).join(",")}}`,
    initial: build((field) => field.initial),
    parts: { fields },
    check(value, at) {
      const given = checkObject(value as Record<string, unknown>, at, keys);
      return build((field, key) => field.check(given[key], `${at}.${key}`));
    },
    write(writer, value) {
      for (const [key, field] of entries) field.write(writer, (value as Record<string, unknown>)[key]);
    },
    read: (reader) => build((field) => field.read(reader)),
  };
}

function object<Declared extends Fields>(fields: Declared): Field<ValuesOf<Declared>> {
  return objectField(fields, "t.object");
}

/** The field types, for components, messages, timers, block data and the arguments of actions and commands. */
export const t = { number, int, boolean, string, oneOf, vec3, list, optional, object };
