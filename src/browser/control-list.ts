import type { Game } from "../world/game.ts";
import { element } from "./element.ts";
import type { HandAction, Hands } from "./hands.ts";
import { SLOTS_PER_PAGE } from "./hotbar.ts";
import { type Shortcut, USE_KEY } from "./keyboard.ts";

type Row = [meaning: string, keys: string[]];

const DIRECTIONS = ["forward", "left", "back", "right"];
const HAND_KEYS: Record<HandAction, string> = { break: "Left click", place: "Right click", use: keyLabel(USE_KEY) };

export function keyLabel(code: string): string {
  return code.replace(/^(Key|Digit|Arrow)/, "").replace(/(?<=.)(Left|Right)$/, "");
}

/** What each key and button does in a game. */
export function listControls({ controls, placeable }: Game, hands: Hands, shortcuts: readonly Shortcut[]): HTMLElement {
  const others = controls.all.filter(({ name, keys }) => !DIRECTIONS.includes(name) && keys.length > 0);
  const digits = placeable.length < SLOTS_PER_PAGE ? `1–${placeable.length}` : "1–0";
  const rows: Row[] = [
    ["move", DIRECTIONS.flatMap((name) => controls.get(name, "controls").keys.slice(0, 1).map(keyLabel))],
    ["look", ["Mouse"]],
    ...others.map(({ name, keys }): Row => [name, [...new Set(keys.map(keyLabel))]]),
    ...hands.meanings().map(([name, meaning]): Row => [meaning, [HAND_KEYS[name]]]),
    ["choose a block", placeable.length > 1 ? [digits, "Wheel"] : []],
    ...shortcuts.map(({ code, meaning = "" }): Row => [meaning, meaning ? [keyLabel(code)] : []]),
    ["commands", ["/help"]],
    ["free the mouse", ["Esc"]],
  ];
  const cells = rows
    .filter(([, keys]) => keys.length > 0)
    .flatMap(([meaning, keys]) => [
      element("dt", "", meaning),
      element("dd", "", ...keys.map((key) => element("kbd", "", key))),
    ]);
  return element("dl", "", ...cells);
}
