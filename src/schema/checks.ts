import { closest, distance } from "fastest-levenshtein";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";

/** A value that the engine was given is wrong. The message names the field, the fault and, where it can, the mend. */
export class InputError extends Error {
  override name = "InputError";
}

export function fail(path: string, fault: string): never {
  throw new InputError(`${path}: ${fault}`);
}

/** A short rendering of any value for an error message. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (!Array.isArray(value)) return "an object";
  if (depth > 1 || value.length > 8) return `a list of ${value.length}`;
  return `[${value.map((item) => show(item, depth + 1)).join(", ")}]`;
}

export function expected(path: string, wanted: string, value: unknown): never {
  return fail(path, `expected ${wanted}, got ${show(value)}`);
}

/** Says that there is no such name, with the likeliest one that was meant. */
export function describeUnknown(noun: string, name: unknown, known: Iterable<string>): string {
  if (typeof name !== "string") return `expected the name of a ${noun}, got ${show(name)}`;
  const names = [...known];
  const fault = `no ${noun} ${show(name)}.`;
  if (names.length === 0) return `${fault} None is declared.`;
  if (name.length < 100) {
    const letters = (word: string): string => [...word.toLowerCase()].sort().join("");
    const shuffled = names.find((each) => letters(each) === letters(name));
    const guess = shuffled ?? closest(name, names);
    if (shuffled || distance(name, guess) <= Math.max(name.length > 3 ? 2 : 1, name.length / 3))
      return `${fault} Did you mean ${show(guess)}?`;
  }
  return `${fault} Known: ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", ..." : ""}`;
}

export function lookUp<Value>(table: ReadonlyMap<string, Value>, name: unknown, noun: string, path: string): Value {
  return table.get(name as string) ?? fail(path, describeUnknown(noun, name, table.keys()));
}

export function checkOneOf<Name extends string>(value: unknown, names: readonly Name[], path: string): Name {
  if (!names.includes(value as Name)) expected(path, `one of ${names.map((name) => show(name)).join(", ")}`, value);
  return value as Name;
}

export function checkNumber(value: unknown, path: string, min = -Number.MAX_VALUE, max = Number.MAX_VALUE): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  return expected(path, Number.isFinite(value) ? `a number ${describeRange(min, max)}` : "a finite number", value);
}

export function checkInteger(value: unknown, path: string, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return (value as number) + 0;
  return expected(
    path,
    Number.isInteger(value) ? `a whole number ${describeRange(min, max)}` : "a whole number",
    value,
  );
}

function describeRange(min: number, max: number): string {
  return max === Number.MAX_VALUE ? `of at least ${min}` : `from ${min} to ${max}`;
}

export function checkBoolean(value: unknown, path: string): boolean {
  return typeof value === "boolean" ? value : expected(path, "true or false", value);
}

export function checkFunction<Callable>(value: Callable, path: string): Callable {
  return typeof value === "function" ? value : expected(path, "a function", value);
}

/**
 * Game code runs inside a tick. After an `await` it would not, and its errors would escape the world's guard. Returns
 * the rule, made to throw if it turns out to return a promise.
 */
export function checkRule<Rule extends (...args: never[]) => unknown>(rule: Rule, path: string): Rule {
  const refuseAsync = (): never =>
    fail(path, "cannot be async, because it must finish within the tick. Use world.external(promise).then(...)");
  if (Object.prototype.toString.call(checkFunction(rule, path)) === "[object AsyncFunction]") refuseAsync();
  return ((...args) => {
    const result = rule(...args);
    if (!(result instanceof Promise)) return result;
    // The error below reports this rule, and a rejection that nobody handles would end the process.
    result.catch(() => {});
    return refuseAsync();
  }) as Rule;
}

export function checkName(value: unknown, path: string): string {
  return typeof value === "string" && value !== "" ? value : expected(path, "a name", value);
}

export function checkList<List>(value: List, path: string): List {
  return Array.isArray(value) ? value : expected(path, "a list", value);
}

/** Checks for an object and, if `keys` are given, refuses any other key, which is nearly always a misspelling. */
export function checkObject<Value>(value: Value, path: string, keys?: readonly string[]): Value {
  if (typeof value !== "object" || value === null || Array.isArray(value)) expected(path, "an object", value);
  if (keys) for (const key in value) if (!keys.includes(key)) fail(path, describeUnknown("field", key, keys));
  return value;
}

/** The entries of an optional table of declarations, whose names must be plain enough to type in a command. */
export function namedEntries<Value>(table: Record<string, Value> | undefined, path: string): [string, Value][] {
  const entries = Object.entries(checkObject(table ?? {}, path));
  for (const [name] of entries) {
    if (!/^\p{L}[\p{L}\p{N}_:.-]{0,63}$/u.test(name)) {
      fail(path, `the name ${show(name)} must start with a letter and have at most 64 letters, digits and _ : . -`);
    }
  }
  return entries;
}

/** It is kept short, so that V8 inlines the calls that move things, and their arguments are never allocated. */
export function checkVec3(value: ReadonlyVec3, path: string, limit: number): ReadonlyVec3 {
  if (value?.length !== 3) refuseVec3(value, path, limit);
  const x = value[0];
  const y = value[1];
  const z = value[2];
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof z === "number";
  if (!(areNumbers && Math.abs(x) <= limit && Math.abs(y) <= limit && Math.abs(z) <= limit))
    refuseVec3(value, path, limit);
  return value;
}

function refuseVec3(value: unknown, path: string, limit: number): never {
  return expected(path, `[x, y, z], each a finite number${limit < Number.MAX_VALUE ? ` within ±${limit}` : ""}`, value);
}

export function checkPosition(value: ReadonlyVec3, path: string): ReadonlyVec3 {
  return checkVec3(value, path, WORLD_LIMIT_BLOCKS);
}

function isCellCoordinate(value: number): boolean {
  return Number.isInteger(value) && value >= -WORLD_LIMIT_BLOCKS && value < WORLD_LIMIT_BLOCKS;
}

export function checkCell(value: ReadonlyVec3, path: string): ReadonlyVec3 {
  if (value?.length === 3 && isCellCoordinate(value[0]) && isCellCoordinate(value[1]) && isCellCoordinate(value[2])) {
    return value;
  }
  return expected(
    path,
    `[x, y, z], each a whole number from ${-WORLD_LIMIT_BLOCKS} to ${WORLD_LIMIT_BLOCKS - 1}`,
    value,
  );
}

/** Returns the colour as lower-case `#rrggbb`. */
export function checkColor(value: unknown, path: string): string {
  if (typeof value !== "string" || !/^#([0-9a-f]{3}){1,2}$/i.test(value)) {
    expected(path, 'a colour such as "#88aa44"', value);
  }
  return (value.length === 4 ? value.replace(/\w/g, "$&$&") : value).toLowerCase();
}
