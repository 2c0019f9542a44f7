import { checkList, checkNumber, checkObject, expected, fail } from "../schema/checks.ts";
import { Catalogue, type Declared } from "./catalogue.ts";

export interface ControlDefinition {
  /** `KeyboardEvent.code` values, such as "KeyQ". */
  keys?: readonly string[];
  /** Within one tick, events of a higher priority are handled first. 0 by default. */
  priority?: number;
}

export interface Control extends Declared, Required<ControlDefinition> {}

/** Held controls are the bits of one word. */
const MAX_CONTROLS = 31;

const BUILT_IN = {
  jump: { keys: ["Space"] },
  sprint: { keys: ["ShiftLeft", "ShiftRight"] },
  crouch: { keys: ["KeyC"] },
  forward: { keys: ["KeyW", "ArrowUp"] },
  back: { keys: ["KeyS", "ArrowDown"] },
  left: { keys: ["KeyA", "ArrowLeft"] },
  right: { keys: ["KeyD", "ArrowRight"] },
} satisfies Record<string, ControlDefinition>;

export type BuiltInControl = keyof typeof BUILT_IN;

/** The bit of each built-in control, which is the same in every game. */
export const CONTROL_BIT = Object.fromEntries(Object.keys(BUILT_IN).map((name, index) => [name, 1 << index])) as Record<
  BuiltInControl,
  number
>;

export function compileControls(declared: Record<string, ControlDefinition>): Catalogue<Control> {
  const defaults: Record<string, ControlDefinition | undefined> = BUILT_IN;
  const definitions = { ...BUILT_IN, ...checkObject(declared, "controls") };
  const controls = Catalogue.of("control", "controls", definitions, (definition: ControlDefinition, path, name) => {
    const { keys = defaults[name]?.keys ?? [], priority = 0 } = checkObject(definition, path, ["keys", "priority"]);
    for (const key of checkList(keys, `${path}.keys`)) {
      if (typeof key !== "string" || !/^[A-Z]\w+$/.test(key))
        expected(`${path}.keys`, 'key codes such as "KeyQ", "Digit1" or "Space"', key);
    }
    return { keys, priority: checkNumber(priority, `${path}.priority`) };
  });
  if (controls.all.length > MAX_CONTROLS)
    fail("controls", `the limit is ${MAX_CONTROLS}, with the 7 that are built in`);
  return controls;
}
