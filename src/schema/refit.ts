import { InputError } from "./checks.ts";
import type { Field, Fields } from "./field.ts";

/** The parts of a stored value that its field does not declare, laid out as the value is. It is plain data. */
export interface Rest {
  /** What stood here and does not fit. It comes back if `standIn` is still here then. */
  readonly aside?: { readonly value: unknown; readonly standIn?: unknown };
  /** Values that lost this place to another. */
  readonly rivals?: readonly unknown[];
  readonly fields?: Rests;
  readonly items?: readonly AsideItem[];
}

export type Rests = Readonly<Record<string, Rest>>;

/** An item that was taken out of a list, or that is in it as `standIn`, without what is not declared. */
interface AsideItem {
  readonly index: number;
  readonly value: unknown;
  readonly standIn?: unknown;
}

export interface Fit {
  /** It passes the field's check. */
  readonly value: unknown;
  readonly rest: Rest | undefined;
  /** False if a default stands anywhere for a value that was refused. */
  readonly isTrue: boolean;
}

/** A merged value has these marks, which no field can be named, where several values have a claim to one place, */
const RIVALS = "?";
/** and for a list's item whose stand-in the game has since changed or removed. */
const ORPHAN = "!";

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isSame(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

function rivalsIn(value: unknown): readonly unknown[] {
  return isObject(value) && RIVALS in value ? (value[RIVALS] as unknown[]) : [value];
}

/** Puts a value and its rest together again, for `split` to divide as the game is declared now. */
export function merge(stored: unknown, rest: Rest | undefined): unknown {
  if (rest === undefined) return stored;
  const { aside, rivals = [], fields, items } = rest;
  let value = stored;
  if (fields && isObject(stored)) {
    const merged = Object.entries(fields).map(([key, part]) => [key, merge(ownField(stored, key), part)]);
    value = { ...stored, ...Object.fromEntries(merged) };
  } else if (items && Array.isArray(stored)) value = mergeItems(stored, items);
  if (aside && isSame(stored, aside.standIn)) return aside.value;
  const others = [...(aside ? rivalsIn(aside.value) : []), ...rivals];
  return others.length === 0 ? value : { [RIVALS]: [value, ...others] };
}

function mergeItems(stored: readonly unknown[], items: readonly AsideItem[]): unknown[] {
  const merged = [...stored];
  const texts: (string | null)[] = stored.map((item) => JSON.stringify(item));
  const orphans: unknown[] = [];
  for (const item of items.filter((each) => "standIn" in each)) {
    const wanted = JSON.stringify(item.standIn);
    const at = item.index < texts.length && texts[item.index] === wanted ? item.index : texts.indexOf(wanted);
    if (at < 0) orphans.push({ [ORPHAN]: item });
    else [merged[at], texts[at]] = [item.value, null];
  }
  for (const item of items) if (!("standIn" in item)) merged.splice(item.index, 0, item.value);
  return [...merged, ...orphans];
}

/**
 * Fits a value that was stored under any declaration to a field, and loses none of it: what is new gets its default,
 * and what does not fit goes to the rest.
 */
export function split(field: Field, merged: unknown): Fit {
  const claims = rivalsIn(merged);
  for (const [index, claim] of claims.entries()) {
    const fit = splitParts(field, claim);
    if (fit && claims.length === 1) return fit;
    if (fit) return { ...fit, rest: { ...fit.rest, rivals: claims.toSpliced(index, 1) } };
  }
  const standIn = field.initial;
  return { value: standIn, rest: { aside: { value: merged, standIn } }, isTrue: standIn === undefined };
}

/** Undefined if the value is not even of the field's shape. */
function splitParts(field: Field, merged: unknown): Fit | undefined {
  const { parts } = field;
  try {
    return { value: merged === undefined ? field.initial : field.check(merged, ""), rest: undefined, isTrue: true };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  if (parts === undefined) return undefined;
  if ("item" in parts) return Array.isArray(merged) ? splitList(parts.item, parts.max, merged) : undefined;
  if ("fields" in parts) return isObject(merged) ? splitFields(parts.fields, merged) : undefined;
  const present = splitParts(parts.present, merged);
  return present?.isTrue ? present : undefined;
}

function ownField(object: Readonly<Record<string, unknown>>, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function splitFields(fields: Fields, merged: unknown): Fit & { value: Readonly<Record<string, unknown>> } {
  const given = merged as Record<string, unknown>;
  const value: Record<string, unknown> = {};
  const rests: Record<string, Rest> = {};
  let isTrue = true;
  for (const [key, field] of Object.entries(fields)) {
    const fit = split(field, ownField(given, key));
    value[key] = fit.value;
    if (fit.rest) rests[key] = fit.rest;
    isTrue &&= fit.isTrue;
  }
  for (const [key, part] of Object.entries(given))
    if (!Object.hasOwn(fields, key) && part !== undefined) rests[key] = { aside: { value: part } };
  return { value: Object.freeze(value), rest: Object.keys(rests).length > 0 ? { fields: rests } : undefined, isTrue };
}

/** An item with a refused value leaves the list, because a default in its place would make it some other item. */
function splitList(item: Field, max: number, merged: readonly unknown[]): Fit {
  const value: unknown[] = [];
  const items: AsideItem[] = [];
  for (const [index, each] of merged.entries()) {
    const fit = split(item, each);
    if (isObject(each) && ORPHAN in each) items.push(each[ORPHAN] as AsideItem);
    else if (!fit.isTrue || value.length === max) items.push({ index, value: each });
    else {
      if (fit.rest) items.push({ index: value.length, value: each, standIn: fit.value });
      value.push(fit.value);
    }
  }
  return { value: Object.freeze(value), rest: items.length > 0 ? { items } : undefined, isTrue: true };
}
