import { element } from "./element.ts";
import type { Inputs } from "./inputs.ts";

type Row = [meaning: string, keys: (Node | string)[]];

/** What the main keys or buttons do, on the device that the player is using. */
export function listControls(inputs: Inputs): HTMLElement {
  const { device, all } = inputs;
  const key = (label: string): Node[] => [element("kbd", "", label)];
  const [move, look, hotbar, menu] = {
    keyboard: [inputs.hint("{forward}{left}{back}{right}"), key("Mouse"), inputs.hint("{slot1}–{slot10}"), key("Esc")],
    gamepad: [key("Left stick"), key("Right stick"), inputs.hint("{previousSlot}{nextSlot}"), key("Menu")],
    touch: [key("Drag on the left"), key("Drag on the right"), [], []],
  }[device];
  const listed = all.filter(
    ({ name, touch, isListed }) => isListed !== false && (device === "touch" ? touch : inputs.keysOf(name).length > 0),
  );
  const rows: Row[] = [
    ["move", move],
    ["look", look],
    ...listed.map(({ name, meaning }): Row => [meaning, inputs.hint(`{${name}}`)]),
    ["hotbar", hotbar],
    ["menu", menu],
  ];
  const shown = rows.filter(([, keys]) => keys.length > 0);
  return element(
    "dl",
    "control-list",
    ...shown.map(([meaning, keys]) => element("div", "", element("dt", "", meaning), element("dd", "", ...keys))),
  );
}
