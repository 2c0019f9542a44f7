import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { show } from "../schema/checks.ts";
import { describeMismatch } from "../server/replay/describe-mismatch.ts";
import type { Replay } from "../server/replay/replay.ts";
import { button, element } from "./element.ts";
import { hasModifier } from "./free-camera.ts";
import type { Playhead } from "./playhead.ts";

const KEY_HELP = "P: play or pause · , and . : step · W A S D, E, Q: fly (Shift is faster) · drag, or I J K L: look";

const MAX_VALUE_CHARACTERS = 120;

function showValue(value: unknown): string {
  const text = show(value);
  return text.includes("an object") ? JSON.stringify(value).slice(0, MAX_VALUE_CHARACTERS) : text;
}

/** Writing the same text again would clear a selection, and have a screen reader repeat it. */
function write(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The controls of a replay, and what it has to say. */
export class ReplayBar {
  readonly element: HTMLElement;
  private readonly replay: Replay;
  private readonly playhead: Playhead;
  private readonly errors: ReadonlyMap<string, string>;
  private readonly toggle: HTMLElement;
  private readonly slider = Object.assign(element("input", ""), { type: "range", ariaLabel: "Tick" });
  private readonly clock = element("span", "replay-tick");
  private readonly verdict = element("span", "replay-verdict");
  private readonly notes = Object.assign(element("p", "replay-notes"), { role: "status", tabIndex: 0 });

  /** The values of `errors` are shown among the notes. */
  constructor(replay: Replay, playhead: Playhead, errors: ReadonlyMap<string, string>, picker: HTMLElement) {
    const { slider } = this;
    this.replay = replay;
    this.playhead = playhead;
    this.errors = errors;
    this.toggle = button("Play", () => playhead.toggle());
    const back = button("Step back", () => playhead.step(-1));
    const forward = button("Step forward", () => playhead.step(1));
    Object.assign(slider, { min: replay.firstTick, max: replay.lastTick });
    slider.addEventListener("input", () => playhead.seek(slider.valueAsNumber));
    const row = element("div", "replay-row", this.toggle, back, forward, this.clock, this.verdict, picker);
    this.element = element(
      "div",
      "",
      this.notes,
      element("div", "replay-bar", slider, row, element("small", "", KEY_HELP)),
    );
    const shortcuts: Record<string, HTMLElement | undefined> = { KeyP: this.toggle, Comma: back, Period: forward };
    addEventListener("keydown", (event) => {
      const control = shortcuts[event.code];
      if (control === undefined || hasModifier(event)) return;
      event.preventDefault();
      control.click();
    });
  }

  update(): void {
    const { tick, lastTick, mismatch, notes, hashesChecked } = this.replay;
    const { isPlaying, wantedTick } = this.playhead;
    const lines = [...notes, ...this.errors.values(), ...(mismatch ? describeMismatch(mismatch, showValue) : [])];
    this.slider.valueAsNumber = wantedTick;
    write(this.toggle, isPlaying ? "Pause" : "Play");
    write(this.clock, `Tick ${tick} of ${lastTick} (${(tick / TICKS_PER_SECOND).toFixed(1)} s)`);
    write(this.verdict, mismatch ? "The hashes differ" : `Hashes checked: ${hashesChecked}, all matching`);
    write(this.notes, lines.join("\n"));
  }
}
