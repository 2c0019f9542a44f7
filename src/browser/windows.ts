import { element } from "./element.ts";
import type { Overlay } from "./overlay.ts";

export interface WindowOptions {
  /** `KeyboardEvent.code` values that dismiss it, beside Escape. */
  closeKeys?: readonly string[];
  /** The player has dismissed it. */
  onDismiss?(): void;
}

/** Shows one window at a time over the game, with the mouse free and no pause panel. */
export class Windows {
  readonly element = element("div", "windows");
  private readonly overlay: Overlay;
  private options: WindowOptions | undefined;

  constructor(overlay: Overlay) {
    this.overlay = overlay;
    addEventListener("keydown", ({ code, repeat, target }) => {
      const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
      if (!repeat && !isTyping && this.options?.closeKeys?.includes(code)) this.dismiss();
    });
    // A pointer that is locked while Escape is still down can be freed again by that same press.
    addEventListener("keyup", ({ code }) => code === "Escape" && this.dismiss());
  }

  /** Replaces any window that is open. */
  open(content: HTMLElement, options: WindowOptions = {}): void {
    this.options = options;
    this.element.replaceChildren(content);
    this.overlay.standAside();
  }

  /** Goes back to the game. */
  close(): void {
    if (this.options === undefined) return;
    this.options = undefined;
    this.element.replaceChildren();
    this.overlay.resume();
  }

  /** Closes the window as Escape does. */
  dismiss(): void {
    const { options } = this;
    this.close();
    options?.onDismiss?.();
  }
}
