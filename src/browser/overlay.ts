import { element } from "./element.ts";

/** The panel that covers the game whenever the player is not in control of it. */
export class Overlay {
  readonly element = element("div", "overlay");
  private hasEnded = false;

  constructor() {
    this.show(element("p", "", "Loading…"));
  }

  /** Shows the controls for as long as the pointer is not locked to `target`. */
  invite(controls: HTMLElement, target: HTMLElement): void {
    const button = element("button", "", "Click to play");
    const hint = Object.assign(element("p", "hint"), { role: "status" });
    this.show(element("h1", "", document.title), controls, button, hint);
    button.focus();
    this.element.addEventListener("click", async () => {
      if (this.hasEnded) return;
      try {
        await target.requestPointerLock();
      } catch {
        // Browsers refuse for about a second after Escape.
        hint.textContent = "The browser did not hand over the mouse. Click again.";
      }
    });
    document.addEventListener("pointerlockchange", () => {
      hint.textContent = "";
      button.blur();
      this.element.hidden = document.pointerLockElement !== null && !this.hasEnded;
    });
  }

  /** Says why there is no game, for good. */
  end(title: string, reason: string): void {
    const button = element("button", "", "Try again");
    button.addEventListener("click", () => location.reload());
    this.hasEnded = true;
    this.show(element("h1", "", title), Object.assign(element("p", "", reason), { role: "alert" }), button);
    if (document.pointerLockElement) document.exitPointerLock();
  }

  private show(...content: HTMLElement[]): void {
    this.element.replaceChildren(element("div", "panel", ...content));
    this.element.hidden = false;
  }
}
