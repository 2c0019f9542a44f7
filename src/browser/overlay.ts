import { button, element } from "./element.ts";
import { enterFocus } from "./focus.ts";
import { STYLE } from "./style.ts";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What an overlay lies over. */
export interface Covered {
  /** What the pointer is locked to. */
  readonly element: HTMLElement;
  /** Whether play needs the pointer locked. */
  usesMouse(): boolean;
  /** Whether a form that was submitted has done its job. */
  isAnswered(): boolean;
  playChanged(isInPlay: boolean): void;
}

/** The panel that covers the game whenever the player is not in control of it. */
export class Overlay {
  readonly element = element("div", "overlay");
  readonly tools = element("div", "tools");
  readonly banner = Object.assign(element("p", "banner"), { role: "alert" });
  readonly hint = Object.assign(element("p", "hint"), { role: "status" });
  /** Whether the devices steer the character. */
  isInPlay = false;
  private readonly step = element("p", "");
  private readonly bar = Object.assign(element("progress", ""), { ariaLabel: "Loading" });
  private state: "loading" | "asking" | "inviting" | "ended" | undefined;
  private isAside = false;
  /** The player has asked to play, on a device that needs no lock. */
  private isEngaged = false;
  private covered: Covered | undefined;

  /** Puts itself and the style sheet on the page. */
  constructor() {
    document.head.prepend(element("style", "", STYLE));
    document.body.append(this.element, this.banner);
    this.load("Connecting…");
  }

  cover(covered: Covered): void {
    this.covered = covered;
    this.element.addEventListener("click", ({ target }) => target === this.element && this.resume());
    // The press that sends a form also takes the mouse, so that play starts with no second click.
    this.element.addEventListener("submit", () => {
      if (this.state !== "asking" || !covered.isAnswered()) return;
      this.load("Joining…");
      this.engage();
    });
    document.addEventListener("pointerlockchange", () => {
      this.hint.textContent = "";
      if (document.pointerLockElement) this.isEngaged = false;
      this.refresh();
    });
    // A player who puts down a gamepad, or stops touching the screen, gets the mouse with a click.
    addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType === "mouse" && this.isInPlay && !document.pointerLockElement) this.engage();
    });
  }

  /** Shows what is being waited for, and the share of it that is done if that is known. */
  load(step: string, share?: number): void {
    if (this.step.textContent !== step) this.step.textContent = step;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
    if (this.state !== "loading")
      this.show("loading", element("div", "loading", element("h1", "", document.title), this.bar, this.step));
  }

  /** Shows something that has to be answered before play. */
  ask(form: HTMLElement): void {
    this.isEngaged = false;
    this.show("asking", form, this.tools);
  }

  /** Shows a panel for as long as the player is not in play. */
  invite(panel: HTMLElement): void {
    this.show("inviting", panel);
  }

  pause(): void {
    this.isEngaged = false;
    document.exitPointerLock?.();
    this.refresh();
  }

  /** Frees the mouse without pausing, until `resume`. */
  standAside(): void {
    this.isAside = true;
    this.refresh();
  }

  async resume(): Promise<void> {
    this.isAside = false;
    if (this.state === "inviting") await this.engage();
    this.refresh();
  }

  /** Says why there is no game, for good. */
  end(title: string, reason: string): void {
    const retry = button("Try again", () => location.reload(), "primary");
    const alert = Object.assign(element("p", "", reason), { role: "alert" });
    this.show("ended", element("div", "ending", element("h1", "", title), alert, retry), this.tools);
  }

  private async engage(): Promise<void> {
    this.isEngaged = !this.covered?.usesMouse();
    try {
      if (!this.isEngaged) await this.covered?.element.requestPointerLock();
    } catch {
      // Browsers refuse for about a second after Escape.
      this.hint.textContent = "The browser did not hand over the mouse. Click again.";
      this.refresh();
    }
  }

  private show(state: NonNullable<Overlay["state"]>, ...content: HTMLElement[]): void {
    if (this.state === "ended" && state !== "ended") return;
    this.state = state;
    this.element.dataset.state = state;
    this.element.replaceChildren(element("div", "panel", ...content));
    this.refresh();
  }

  private refresh(): void {
    const { state, isAside } = this;
    const isLocked = Boolean(document.pointerLockElement);
    if (isLocked && (isAside || state === "asking" || state === "ended")) document.exitPointerLock();
    const isInPlay = state === "inviting" && !isAside && (isLocked || this.isEngaged);
    this.element.hidden = isInPlay || (state === "inviting" && isAside);
    if (!this.element.hidden) enterFocus(this.element);
    if (isInPlay === this.isInPlay) return;
    this.isInPlay = isInPlay;
    // Keys reach the game only while no control has the focus.
    if (isInPlay) (document.activeElement as HTMLElement | null)?.blur();
    this.covered?.playChanged(isInPlay);
  }
}
