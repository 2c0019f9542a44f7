import type { ComponentValue } from "../entity/component-table.ts";
import { floorShape } from "../math/lattice.ts";
import { Movement } from "../physics/movement.ts";
import {
  checkBoolean,
  checkColor,
  checkInteger,
  checkNumber,
  checkObject,
  checkOneOf,
  checkRule,
  describeUnknown,
  expected,
  fail,
} from "../schema/checks.ts";
import type { Field, Fields } from "../schema/field.ts";
import { objectField, t } from "../schema/types.ts";
import type { Layers } from "../space/layers.ts";
import { MAX_COLLIDER_BLOCKS, MIN_COLLIDER_BLOCKS } from "../space/space.ts";
import { Catalogue, type Declared } from "./catalogue.ts";
import type { Audience, ComponentDefinition, KindDefinition, Migration } from "./definition.ts";
import { JOURNEY, JOURNEY_FIELDS } from "./journey.ts";
import { compileModel, type Model } from "./kind-model.ts";

const MAX_VERSION = 10_000;
/** The cooldowns of an entity that is no player. A player's are in their profile, and run on their client's clock. */
export const COOLDOWNS = "act";
const BUILT_IN: Record<string, ComponentDefinition> = {
  [JOURNEY]: { fields: JOURNEY_FIELDS },
  [COOLDOWNS]: { fields: { until: t.list(t.object({ action: t.string(), tick: t.int() })) } },
};

export interface Component extends Declared {
  readonly fields: Fields;
  readonly type: Field<ComponentValue>;
  readonly to: Audience;
  readonly version: number;
  /** By the version that each leads to. */
  readonly migrations: ReadonlyMap<number, Migration>;
}

export interface Kind extends Declared {
  readonly half: number;
  readonly height: number;
  readonly layer: number;
  readonly color: string | undefined;
  readonly model: Model | undefined;
  readonly movement: Movement;
  readonly unloads: boolean;
  readonly components: ReadonlyMap<Component, ComponentValue>;
}

export function compileComponents(definitions: Record<string, ComponentDefinition> | undefined): Catalogue<Component> {
  for (const name of Object.keys(checkObject(definitions ?? {}, "components")))
    if (Object.hasOwn(BUILT_IN, name)) fail(`components.${name}`, "that component is built in. Choose another name.");
  const all = { ...definitions, ...BUILT_IN };
  return Catalogue.of("component", "components", all, (definition, path) => {
    checkObject(definition, path, ["fields", "to", "version", "migrations"]);
    const { fields = {}, to = "nobody", version = 1, migrations = {} } = definition;
    checkInteger(version, `${path}.version`, 1, MAX_VERSION);
    const steps = Object.entries(checkObject(migrations, `${path}.migrations`)).map(([key, migrate]) => {
      const at = `${path}.migrations.${key}`;
      if (!(Number.isInteger(+key) && +key >= 2 && +key <= version))
        fail(
          at,
          `a migration is named by the version that it leads to, from 2 to the component's version, which is ${version}`,
        );
      return [+key, checkRule(migrate, at)] as const;
    });
    return {
      fields,
      type: objectField(fields, `${path}.fields`),
      to: checkOneOf(to, ["everyone", "owner", "nobody"], `${path}.to`),
      version,
      migrations: new Map(steps),
    };
  });
}

/** A component's value once `patch` is laid over `base`. */
export function patched(
  component: Component,
  base: ComponentValue | undefined,
  patch: unknown,
  path: string,
): ComponentValue {
  const { fields } = component;
  const value = { ...(base ?? component.type.initial) };
  for (const key in checkObject(patch as object, path)) {
    if (!Object.hasOwn(fields, key)) fail(path, describeUnknown("field", key, Object.keys(fields)));
    value[key] = fields[key].check((patch as ComponentValue)[key], `${path}.${key}`);
  }
  return Object.freeze(value);
}

/** The components of `base` with each of `patches` added or laid over. */
export function patchedAll(
  components: Catalogue<Component>,
  base: ReadonlyMap<Component, ComponentValue>,
  patches: object,
  path: string,
): Map<Component, ComponentValue> {
  const values = new Map(base);
  for (const [name, patch] of Object.entries(checkObject(patches, path))) {
    const component = components.get(name, path);
    values.set(component, patched(component, base.get(component), patch, `${path}.${name}`));
  }
  return values;
}

/** Checks a width and height, and returns them as a half-width and height on the shape grid. */
export function checkSize(
  size: readonly [number, number],
  path: string,
  maxBlocks = MAX_COLLIDER_BLOCKS,
): [half: number, height: number] {
  if (!Array.isArray(size) || size.length !== 2) expected(path, "[width, height]", size);
  const [width, height] = size.map((part, at) => checkNumber(part, `${path}[${at}]`, MIN_COLLIDER_BLOCKS, maxBlocks));
  return [floorShape(width / 2), floorShape(height)];
}

export function compileKinds(
  definitions: Record<string, KindDefinition>,
  layers: Layers,
  components: Catalogue<Component>,
): Catalogue<Kind> {
  return Catalogue.of("kind", "entities", definitions, (definition, path, name) => {
    checkObject(definition, path, ["size", "layer", "color", "model", "movement", "components", "unloads"]);
    const [half, height] = checkSize(definition.size, `${path}.size`);
    return {
      half,
      height,
      layer: layers.entityLayer(definition.layer ?? name, `${path}.layer`),
      color: definition.color === undefined ? undefined : checkColor(definition.color, `${path}.color`),
      model: definition.model === undefined ? undefined : compileModel(definition.model, height, `${path}.model`),
      movement: Movement.forHeight(height).with(definition.movement ?? {}, `${path}.movement`),
      unloads: checkBoolean(definition.unloads ?? true, `${path}.unloads`),
      components: patchedAll(components, new Map(), definition.components ?? {}, `${path}.components`),
    };
  });
}
