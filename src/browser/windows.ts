import { element } from "./element.ts";
import { enterFocus } from "./focus.ts";
import type { Overlay } from "./overlay.ts";

export interface WindowOptions {
  /** The names of the inputs that dismiss it, beside Esc and a gamepad's B. */
  closeInputs?: readonly string[];
  /** The player has dismissed it. */
  onDismiss?(): void;
}

/** Shows one window at a time over the game, with the mouse free and no pause panel. */
export class Windows {
  readonly element = element("div", "windows");
  private readonly overlay: Overlay;
  private options: WindowOptions | undefined;

  /** @internal */
  constructor(overlay: Overlay) {
    this.overlay = overlay;
  }

  get isOpen(): boolean {
    return this.options !== undefined;
  }

  /** Replaces any window that is open. */
  open(content: HTMLElement, options: WindowOptions = {}): void {
    this.options = options;
    this.element.replaceChildren(content);
    this.overlay.standAside();
    enterFocus(content);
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

  /** @internal */
  closesOn(input: string): boolean {
    return this.options?.closeInputs?.includes(input) ?? false;
  }
}
