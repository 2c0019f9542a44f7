import { clamp } from "../math/vector.ts";
import { element } from "./element.ts";
import { ICONS, lineIcon } from "./icons.ts";
import type { Input } from "./inputs.ts";
import type { Worked } from "./worked.ts";

const RADIANS_PER_PIXEL = 0.006;
const STICK_PIXELS = 48;
/** As shares of `STICK_PIXELS`: how far a thumb goes before it moves the player, and before they sprint. */
const LEAN = { least: 0.12, sprint: 1.5 } as const;
/** A touch that starts within this share of the width, from the left, is the stick. */
const STICK_SHARE = 0.42;

interface Finger {
  move(x: number, y: number): void;
  end(): void;
}

/** The stick, the surface to look by, and a button for each input that asks for one. The style sheet hides them. */
export class TouchControls {
  private readonly stick = element("div", "stick", element("div", "stick-knob"));
  private readonly thumbButtons = element("div", "thumb-buttons");
  readonly element = element("div", "touch", this.stick, this.thumbButtons);
  readonly topButtons = element("div", "top-buttons");
  private readonly worked: Worked;
  private readonly fingers = new Map<number, Finger>();
  private readonly buttons = new WeakMap<Element, Input>();

  constructor(worked: Worked) {
    const surface = this.element;
    this.worked = worked;
    surface.addEventListener("pointerdown", (event) => this.begin(event));
    surface.addEventListener("pointermove", ({ pointerId, x, y }) => this.fingers.get(pointerId)?.move(x, y));
    for (const name of ["pointerup", "pointercancel"] as const)
      addEventListener(name, ({ pointerId }) => this.end(pointerId));
    // The click that follows a tap would land on a window that the tap has opened.
    surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    worked.page.on("pause", () => {
      for (const id of this.fingers.keys()) this.end(id);
    });
    for (const name of ["play", "bindings"] as const) worked.page.on(name, () => this.layOut());
  }

  private begin({ pointerId, target, x, y }: PointerEvent): void {
    if (!this.worked.overlay.isInPlay) return;
    // It may be typing that the touch leaves.
    (document.activeElement as HTMLElement | null)?.blur();
    const button = (target as Element).closest("button");
    const isStick = x < STICK_SHARE * innerWidth && !this.stick.classList.contains("active");
    this.fingers.set(
      pointerId,
      button ? this.hold(button, pointerId, x, y) : isStick ? this.steer(x, y) : this.look(x, y),
    );
  }

  private end(pointerId: number): void {
    this.fingers.get(pointerId)?.end();
    this.fingers.delete(pointerId);
  }

  private look(lastX: number, lastY: number): Finger {
    const move = (x: number, y: number): void => {
      this.worked.gaze.turn((x - lastX) * RADIANS_PER_PIXEL, (y - lastY) * RADIANS_PER_PIXEL);
      [lastX, lastY] = [x, y];
    };
    return { move, end() {} };
  }

  /** A thumb that holds a button can still aim. */
  private hold(button: Element, pointerId: number, x: number, y: number): Finger {
    const { inputs } = this.worked;
    button.classList.add("active");
    inputs.down(`finger ${pointerId}`, [this.buttons.get(button) as Input]);
    function end(): void {
      button.classList.remove("active");
      inputs.up(`finger ${pointerId}`);
    }
    return { ...this.look(x, y), end };
  }

  private steer(startX: number, startY: number): Finger {
    const { client, inputs } = this.worked;
    const { style, classList } = this.stick;
    const sprint = inputs.all.filter(({ name }) => name === "sprint");
    function move(x: number, y: number): void {
      const length = Math.hypot(x - startX, y - startY) / STICK_PIXELS;
      const scale = length < LEAN.least ? 0 : 1 / (STICK_PIXELS * Math.max(1, length));
      const [right, down] = [x - startX, y - startY].map((pixels) => clamp(pixels * scale, -1, 1));
      client.steer(right, -down);
      style.setProperty("--lean", `${right * STICK_PIXELS}px ${down * STICK_PIXELS}px`);
      if (classList.toggle("sprinting", length > LEAN.sprint)) inputs.down("stick", sprint);
      else inputs.up("stick");
    }
    function end(): void {
      move(startX, startY);
      classList.remove("active");
    }
    style.setProperty("--x", `${startX}px`);
    style.setProperty("--y", `${startY}px`);
    classList.add("active");
    return { move, end };
  }

  private layOut(): void {
    const { inputs, overlay } = this.worked;
    if (inputs.device !== "touch") return;
    const menu: Input = {
      name: "menu",
      meaning: "menu",
      touch: { area: "top", icon: ICONS.menu },
      press: () => overlay.pause(),
    };
    const wanted = [...inputs.all, menu].filter(({ touch }) => touch);
    const inArea = (area: string): HTMLElement[] =>
      wanted.filter(({ touch }) => touch?.area === area).map(this.button, this);
    this.thumbButtons.replaceChildren(...inArea("thumb"));
    this.topButtons.replaceChildren(...inArea("top"));
  }

  private button(input: Input): HTMLElement {
    const { name, meaning, touch } = input;
    const { inputs } = this.worked;
    const button = element("button", "touch-button", touch?.icon ? lineIcon(touch.icon) : meaning);
    Object.assign(button, { ariaLabel: meaning, tabIndex: -1 }).dataset.input = name;
    this.buttons.set(button, input);
    // These wait for the click, because a phone shows its keyboard for nothing sooner.
    button.addEventListener("click", () => {
      if (touch?.area !== "top") return;
      button.blur();
      inputs.down("tap", [input]);
      inputs.up("tap");
    });
    return button;
  }
}
