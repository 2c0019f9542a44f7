import type { Client } from "../client/client.ts";
import type { Hands } from "./hands.ts";
import type { Hud } from "./hud.ts";

export const USE_KEY = "KeyE";

export interface Shortcut {
  /** A `KeyboardEvent.code`, such as "KeyI". */
  readonly code: string;
  /** With this, the pause panel lists it. */
  readonly meaning?: string;
  run(): void;
}

/** Turns keys into a game's controls while the pointer is locked. A key that the game binds does nothing else. */
export function listenToKeyboard(
  client: Client,
  hands: Hands,
  { hotbar, commandLine }: Hud,
  shortcuts: readonly Shortcut[],
): void {
  const down = new Set<string>();
  const controlsOf = (code: string) => client.game.controls.all.filter(({ keys }) => keys.includes(code));

  // The page does not hear of keys that come up while it lacks the focus.
  function releaseAll(): void {
    down.clear();
    client.releaseAll();
    hands.releaseAll();
  }

  function runShortcut(event: KeyboardEvent): void {
    const digit = /^Digit(\d)$/.exec(event.code);
    const shortcut = shortcuts.findLast(({ code }) => code === event.code);
    // On many layouts the slash is a shifted digit, so it is known by its character and comes first.
    if (event.key === "/") {
      event.preventDefault();
      commandLine.open();
    } else if (shortcut) {
      event.preventDefault();
      shortcut.run();
    } else if (digit) hotbar.select((Number(digit[1]) + 9) % 10);
    else if (event.code === USE_KEY) hands.use();
  }

  addEventListener("keydown", (event) => {
    if (!document.pointerLockElement || event.target !== document.body || event.metaKey) return;
    const controls = controlsOf(event.code);
    if (controls.length > 0) {
      event.preventDefault();
      down.add(event.code);
      for (const { name } of controls) client.press(name);
    } else if (!event.repeat) runShortcut(event);
  });
  addEventListener("keyup", ({ code }) => {
    down.delete(code);
    for (const { name, keys } of controlsOf(code)) if (!keys.some((key) => down.has(key))) client.release(name);
  });
  addEventListener("blur", releaseAll);
  commandLine.element.addEventListener("focus", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  document.addEventListener("pointerlockchange", releaseAll);
}
