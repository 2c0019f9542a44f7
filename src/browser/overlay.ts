import { button, element } from "./element.ts";
import { STYLE } from "./style.ts";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The panel that covers the game whenever the player is not in control of it. */
export class Overlay {
  readonly element = element("div", "overlay");
  readonly tools = element("div", "");
  readonly banner = Object.assign(element("p", "banner"), { role: "alert" });
  private hasEnded = false;

  /** Puts itself and the style sheet on the page. */
  constructor() {
    document.head.prepend(element("style", "", STYLE));
    document.body.append(this.element, this.banner);
    this.show(element("p", "", "Loading…"));
  }

  /** Shows the controls for as long as the pointer is not locked to `target`. */
  invite(controls: HTMLElement, target: HTMLElement): void {
    const play = element("button", "", "Click to play");
    const hint = Object.assign(element("p", "hint"), { role: "status" });
    this.show(element("h1", "", document.title), controls, play, hint, this.tools);
    play.focus();
    this.element.addEventListener("click", async (event) => {
      if (this.hasEnded || this.tools.contains(event.target as Node)) return;
      try {
        await target.requestPointerLock();
      } catch {
        // Browsers refuse for about a second after Escape.
        hint.textContent = "The browser did not hand over the mouse. Click again.";
      }
    });
    document.addEventListener("pointerlockchange", () => {
      hint.textContent = "";
      // Keys reach the game only while no button has the focus.
      if (document.pointerLockElement) (document.activeElement as HTMLElement | null)?.blur();
      this.element.hidden = document.pointerLockElement !== null && !this.hasEnded;
    });
  }

  /** Says why there is no game, for good. */
  end(title: string, reason: string): void {
    const retry = button("Try again", () => location.reload());
    this.hasEnded = true;
    this.show(element("h1", "", title), Object.assign(element("p", "", reason), { role: "alert" }), retry, this.tools);
    if (document.pointerLockElement) document.exitPointerLock();
  }

  private show(...content: HTMLElement[]): void {
    this.element.replaceChildren(element("div", "panel", ...content));
    this.element.hidden = false;
  }
}
