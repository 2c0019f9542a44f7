import { Listeners } from "../client/listeners.ts";
import { checkOneOf } from "../schema/checks.ts";
import type { Device } from "./codes.ts";

/** What happens on the page. What happens in the game is among the client's events. */
export interface PageEventTypes {
  /** The player has taken control of their character. */
  play: Record<never, never>;
  /** They have left off, for the menu or a window. The game goes on. */
  pause: Record<never, never>;
  device: { device: Device };
  /** An input was added or bound, or the device changed. */
  bindings: Record<never, never>;
  /** The hotbar's choice has changed. */
  choose: { index: number };
}

const NAMES = ["play", "pause", "device", "bindings", "choose"] as const;

export class PageEvents {
  private readonly listeners = new Listeners();

  /** Returns the function that stops listening. */
  on<Name extends keyof PageEventTypes>(name: Name, listener: (event: PageEventTypes[Name]) => void): () => void {
    return this.listeners.add(checkOneOf(name, NAMES, "page.on"), listener);
  }

  /** @internal */
  raise<Name extends keyof PageEventTypes>(name: Name, event: PageEventTypes[Name]): void {
    this.listeners.raise(name, event);
    this.listeners.flush();
  }
}
