import { button } from "../../browser/index.ts";

export type Content = readonly (Node | string)[];

/** Gives a function that calls `changed` whenever `read` gives other data than last time. */
export function watch<State>(read: () => State, changed: (state: State) => void): () => void {
  let last: string | undefined;
  return () => {
    const state = read();
    const text = JSON.stringify([state]);
    if (text === last) return;
    last = text;
    changed(state);
  };
}

/**
 * Gives a function that keeps an element's content true to some data. Handlers that `draw` makes close over the data
 * that is on screen. The focus stays with the control that has the same key.
 */
export function live<State>(host: HTMLElement, read: () => State, draw: (state: State) => Content): () => void {
  return watch(read, (state) => {
    const focused = host.querySelector<HTMLElement>(":focus")?.dataset.key;
    host.replaceChildren(...draw(state));
    if (focused) host.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  });
}

export function keyed<Control extends HTMLElement>(key: string, control: Control): Control {
  control.dataset.key = key;
  return control;
}

/** A button that is not enabled can still hold the focus, so that the keyboard keeps its place. */
export function command(key: string, label: string, run: () => void, isEnabled = true): HTMLButtonElement {
  const made = button(label, () => isEnabled && run());
  return keyed(key, Object.assign(made, { ariaDisabled: String(!isEnabled) }));
}
