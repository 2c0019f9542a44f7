import type { Worked } from "./worked.ts";

/** Whether a control has its own use for a key. */
function keeps(target: EventTarget | null, code: string): boolean {
  if (target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement) return true;
  if (!(target instanceof HTMLInputElement) || target.type === "checkbox") return false;
  return target.type !== "range" || (code !== "ArrowUp" && code !== "ArrowDown");
}

export function listenToKeyboard({ inputs, menu, overlay }: Worked): void {
  let escapeGoesBack = false;

  addEventListener("keydown", (event) => {
    const { code, target, repeat } = event;
    // A phone's own keyboard types into the page too.
    if (!keeps(target, code)) inputs.useDevice("keyboard");
    if (event.metaKey) return;
    if (!repeat && menu.takeBinding(code)) event.preventDefault();
    else if (code === "Escape") {
      escapeGoesBack = !overlay.isInPlay;
      if (overlay.isInPlay && target === document.body) overlay.pause();
    } else if (!overlay.isInPlay) {
      if (!keeps(target, code) && (!repeat || code.startsWith("Arrow")) && menu.press(code)) event.preventDefault();
    } else if (target === document.body) {
      // On many layouts the slash is a shifted digit, so it is known by its character.
      const bound = inputs.boundTo(event.key === "/" ? "Slash" : code);
      if (bound.length > 0) event.preventDefault();
      // A key that closed a window, and is still down, must not open it again.
      inputs.down(code, repeat ? bound.filter(({ release }) => release) : bound);
    }
  });
  addEventListener("keyup", ({ code }) => {
    inputs.up(code);
    if (code !== "Escape") return;
    // A pointer that is locked while Escape is still down can be freed again by that same press.
    if (escapeGoesBack) menu.press(code);
    escapeGoesBack = false;
  });
}
