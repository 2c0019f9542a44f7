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
  private readonly hint = Object.assign(element("p", "hint"), { role: "status" });
  private state: "waiting" | "asking" | "inviting" | "ended" = "waiting";
  private isAside = false;
  private target: HTMLElement | undefined;

  /** Puts itself and the style sheet on the page. */
  constructor() {
    document.head.prepend(element("style", "", STYLE));
    document.body.append(this.element, this.banner);
    this.wait();
  }

  /** Names what the pointer is locked to in play. `isAnswered` says whether a form that was submitted has done its job. */
  cover(target: HTMLElement, isAnswered: () => boolean): void {
    this.target = target;
    this.element.addEventListener("click", (event) => {
      if (this.state === "inviting" && !this.tools.contains(event.target as Node)) this.lock();
    });
    // The press that sends a form also takes the mouse, so that play starts with no second click.
    this.element.addEventListener("submit", () => {
      if (!isAnswered()) return;
      this.wait();
      this.lock();
    });
    document.addEventListener("pointerlockchange", () => {
      this.hint.textContent = "";
      // Keys reach the game only while no button has the focus.
      if (document.pointerLockElement && !this.isAside && this.state !== "asking")
        (document.activeElement as HTMLElement | null)?.blur();
      this.refresh();
    });
  }

  private wait(): void {
    this.show("waiting", element("p", "", "Loading…"));
  }

  /** Shows something that has to be answered before play. */
  ask(form: HTMLElement): void {
    this.show("asking", form, this.tools);
    form.querySelector<HTMLElement>("input, select, button")?.focus();
  }

  /** Shows the controls for as long as the pointer is not locked. */
  invite(controls: HTMLElement): void {
    const play = element("button", "", "Click to play");
    this.show("inviting", element("h1", "", document.title), controls, play, this.hint, this.tools);
    play.focus();
  }

  /** Frees the mouse without pausing, until `resume`. */
  standAside(): void {
    this.isAside = true;
    this.refresh();
  }

  async resume(): Promise<void> {
    this.isAside = false;
    if (this.state === "inviting") await this.lock();
    this.refresh();
  }

  /** Says why there is no game, for good. */
  end(title: string, reason: string): void {
    const retry = button("Try again", () => location.reload());
    const alert = Object.assign(element("p", "", reason), { role: "alert" });
    this.show("ended", element("h1", "", title), alert, retry, this.tools);
  }

  private async lock(): Promise<void> {
    try {
      await this.target?.requestPointerLock();
    } catch {
      // Browsers refuse for about a second after Escape.
      this.hint.textContent = "The browser did not hand over the mouse. Click again.";
    }
  }

  private show(state: Overlay["state"], ...content: HTMLElement[]): void {
    if (this.state === "ended" && state !== "ended") return;
    this.state = state;
    this.element.replaceChildren(element("div", "panel", ...content));
    this.refresh();
  }

  private refresh(): void {
    const isLocked = Boolean(document.pointerLockElement);
    if (isLocked && (this.isAside || this.state === "asking" || this.state === "ended")) document.exitPointerLock();
    this.element.hidden = this.state === "inviting" && (isLocked || this.isAside);
  }
}
