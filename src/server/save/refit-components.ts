import type { ComponentValue } from "../../entity/component-table.ts";
import { checkObject } from "../../schema/checks.ts";
import { merge, split } from "../../schema/refit.ts";
import type { Game } from "../../world/game.ts";
import type { Component } from "../../world/kinds.ts";
import type { Kept, KeptComponent, StoredComponent, StoredEntity } from "./stored-entity.ts";
import type { Undeclared } from "./undeclared.ts";

/**
 * Brings stored components to the game as it is declared now, and returns apart what it cannot use. `starting` is what
 * the kind starts with now, and `started` what it did then.
 */
export function refitComponents(
  game: Game,
  undeclared: Undeclared,
  stored: Pick<StoredEntity, "components" | "kept">,
  starting: ReadonlyMap<Component, ComponentValue> = new Map(),
  started: readonly string[] = [],
): { components: Map<Component, ComponentValue>; kept: Kept["components"] } {
  // An entity gains the components that its kind has gained, and not those that the game took from it.
  const components = new Map([...starting].filter(([{ name }]) => !started.includes(name)));
  const own = new Map(Object.entries(stored.components));
  const earlier = new Map(Object.entries(stored.kept?.components ?? {}));
  let kept: Record<string, KeptComponent> | undefined;
  for (const name of new Set([...own.keys(), ...earlier.keys()])) {
    const component = game.components.find(name);
    const { aside = [], rest: oldRest } = earlier.get(name) ?? {};
    const present = own.get(name);
    // One that was set aside has the first claim, because all that can have come since is a stand-in.
    const claims = [...aside, ...(present ? [{ ...present, value: merge(present.value, oldRest) as object }] : [])];
    const values = claims.map((claim) => component && migrate(component, claim, undeclared));
    const value = values.find(Boolean);
    const start = component && starting.get(component);
    const fit = component && value && split(component.type, start ? { ...start, ...value } : value);
    if (component === undefined) undeclared.noteName("component", name);
    else if (fit) components.set(component, fit.value as ComponentValue);
    else if (start && present) components.set(component, start);
    undeclared.noteRest("component", name, fit?.rest);
    const left = claims.filter((_, index) => values[index] === undefined);
    if (left.length > 0 || fit?.rest) kept = { ...kept, [name]: { aside: left, rest: fit?.rest } };
  }
  return { components, kept };
}

/** Undefined if it cannot be brought to the declared version. */
function migrate(
  { name, version, migrations }: Component,
  stored: StoredComponent,
  undeclared: Undeclared,
): object | undefined {
  if (stored.version > version) return void undeclared.note(`component "${name}" at version ${stored.version}`);
  let { value } = stored;
  for (const [to, step] of migrations) {
    try {
      if (to > stored.version) value = checkObject(step(structuredClone(value)), "its result");
    } catch (error) {
      const reason = error instanceof Error ? error.message : error;
      return void undeclared.note(`component "${name}", whose migration to version ${to} failed: ${reason}`);
    }
  }
  return value;
}
