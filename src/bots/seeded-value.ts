import type { Random } from "../math/random.ts";
import { InputError } from "../schema/checks.ts";
import type { Field } from "../schema/field.ts";
import type { Game } from "../world/game.ts";

const TRIES = 4;
const MAX_ITEMS = 3;

function guess({ signature, parts, initial }: Field, random: Random, ids: readonly number[]): unknown {
  const inner = (field: Field): unknown => seededValue(field, random, ids);
  if (parts && "fields" in parts)
    return Object.fromEntries(Object.entries(parts.fields).map(([name, field]) => [name, inner(field)]));
  if (parts && "item" in parts) return Array.from({ length: random.int(0, MAX_ITEMS) }, () => inner(parts.item));
  if (parts) return random.next() < 0.3 ? undefined : inner(parts.present);
  if (typeof initial === "boolean") return random.next() < 0.5;
  if (typeof initial === "number") {
    const step = random.pick([random.int(0, 3), random.int(-2, 40), random.pick(ids) - initial]);
    return initial + (signature === "int" ? step : step * random.next());
  }
  if (Array.isArray(initial)) return initial.map(() => random.between(-16, 16));
  return random.pick(signature === "string" ? ["", "a", "hello there", "żółw 🐢"] : signature.split("|"));
}

/** A valid value of a field. Numbers are small, or one of `ids`. A field keeps its range to itself, so it is asked. */
export function seededValue(field: Field, random: Random, ids: readonly number[]): unknown {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return field.check(guess(field, random, ids), "value");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return field.initial;
}

export function seededChoices({ choices }: Game, random: Random): object {
  return choices ? (seededValue(choices, random, [1]) as object) : {};
}
