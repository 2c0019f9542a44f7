import { checkFunction, checkList, checkName, checkObject, fail, lookUp } from "../schema/checks.ts";
import { codeLabel, type Device, deviceOf } from "./codes.ts";
import { element } from "./element.ts";
import { lineIcon } from "./icons.ts";
import type { PageEvents } from "./page-events.ts";
import { Preferences } from "./preferences.ts";

/** Something that a player can do in play, on any device. */
export interface Input {
  /** Players' bindings are kept by it, and `{name}` in a hint stands for its key. */
  readonly name: string;
  /** What players read. With none, it is not offered to them. */
  readonly meaning: string;
  /** Its usual bindings: `KeyboardEvent.code` values, "Mouse0" to "Mouse4", "WheelUp", "WheelDown", "PadA" and so on. */
  readonly keys?: readonly string[];
  /** Gives it a button on a touch screen. `icon` is SVG path data in a square of 24. Without one it shows `meaning`. */
  readonly touch?: { readonly area: "thumb" | "top"; readonly icon?: string | undefined } | undefined;
  /** False keeps it off the pause panel. The settings still have it. */
  readonly isListed?: boolean;
  press(): void;
  release?(): void;
}

const FIELDS = ["name", "meaning", "keys", "touch", "isListed", "press", "release"];
const STICK_LABELS = new Map(Object.entries({ forward: "↑", back: "↓", left: "←", right: "→" }));

/** Every input, what each is bound to, and which are held. Devices report to it, and know nothing of the game. */
export class Inputs {
  /** The one that the player used last. */
  device: Device = "keyboard";
  private readonly byName = new Map<string, Input>();
  private readonly controls = new Set<Input>();
  private readonly chosen = new Preferences("bindings");
  /** By the key, button or finger that holds them. */
  private readonly held = new Map<string, readonly Input[]>();
  private readonly events: PageEvents;

  /** @internal */
  constructor(events: PageEvents) {
    this.events = events;
    this.useDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
  }

  /** Those that players are offered. */
  get all(): Input[] {
    return [...this.byName.values()].filter(({ meaning }) => meaning !== "");
  }

  /** Adds an input, or replaces the one of that name. It takes its keys from earlier ones, but not from a control. */
  add(input: Input): void {
    const name = checkName(checkObject(input, "inputs.add", FIELDS).name, "inputs.add.name");
    checkFunction(input.press, `inputs.${name}.press`);
    checkList(input.keys ?? [], `inputs.${name}.keys`);
    // A game's control outranks an input of its name, as it does one on its key.
    if (this.controls.has(this.byName.get(name) as Input)) return;
    this.byName.delete(name);
    this.byName.set(name, input);
    this.changed();
  }

  /** @internal */
  addControl(input: Input): void {
    this.add(input);
    this.controls.add(input);
  }

  /** What it is bound to now on a device. */
  keysOf(name: string, device: Device = this.device): string[] {
    const input = lookUp(this.byName, name, "input", "keysOf");
    const wanted = this.choice(input, device) ?? input.keys ?? [];
    return wanted.filter((code) => deviceOf(code) === device && this.boundTo(code).includes(input));
  }

  /** Makes this the input's only binding on its device, and takes it from any other input. It is kept in the browser. */
  bind(name: string, code: string): void {
    const device = deviceOf(code);
    lookUp(this.byName, name, "input", "bind");
    if (code === "Escape" || code === "PadMenu") fail("bind", `${code} always opens the menu. Choose another.`);
    for (const other of this.boundTo(code)) {
      const rest = this.keysOf(other.name, device).filter((each) => each !== code);
      this.chosen.set(`${device} ${other.name}`, rest);
    }
    this.chosen.set(`${device} ${name}`, [code]);
    this.changed();
  }

  reset(): void {
    this.chosen.clear();
    this.changed();
  }

  /** Turns each `{name}` in a text into that input's key or button, which follows the device and the bindings. */
  hint(text: string): (Node | string)[] {
    return text.split(/\{(\w+)\}/).map((part, index) => {
      if (index % 2 === 0) return part;
      if (!this.byName.has(part)) return `{${part}}`;
      const key = element("kbd", "", this.label(part));
      key.dataset.input = part;
      return key;
    });
  }

  /** @internal */
  boundTo(code: string): Input[] {
    const device = deviceOf(code);
    const all = [...this.byName.values()];
    const byPlayer = all.filter((input) => this.choice(input, device)?.includes(code));
    const usual = all.filter((input) => input.keys?.includes(code) && !this.choice(input, device));
    const controls = usual.filter((input) => this.controls.has(input));
    return [byPlayer, controls].find(({ length }) => length > 0) ?? usual.slice(-1);
  }

  /** @internal Returns whether it does anything. */
  down(source: string, inputs: readonly Input[] = this.boundTo(source)): boolean {
    if (this.held.has(source)) return true;
    if (inputs.length === 0) return false;
    const fresh = inputs.filter((input) => !this.isHeld(input));
    this.held.set(source, inputs);
    for (const input of fresh) input.press();
    return true;
  }

  /** @internal */
  up(source: string): void {
    const inputs = this.held.get(source) ?? [];
    this.held.delete(source);
    for (const input of inputs) if (!this.isHeld(input)) input.release?.();
  }

  /** @internal */
  releaseAll(): void {
    for (const source of [...this.held.keys()]) this.up(source);
  }

  /** @internal */
  useDevice(device: Device): void {
    if (document.documentElement.dataset.device === device) return;
    document.documentElement.dataset.device = device;
    this.device = device;
    this.changed();
    this.events.raise("device", { device });
  }

  private isHeld(input: Input): boolean {
    return [...this.held.values()].some((inputs) => inputs.includes(input));
  }

  private choice({ name }: Input, device: Device): string[] | undefined {
    const codes = this.chosen.get(`${device} ${name}`);
    return Array.isArray(codes) && codes.every((code) => typeof code === "string") ? codes : undefined;
  }

  private label(name: string): Node | string {
    const { touch, meaning } = this.byName.get(name) as Input;
    const [code] = this.keysOf(name);
    if (code !== undefined) return codeLabel(code);
    if (this.device !== "keyboard" && STICK_LABELS.has(name)) return `Stick ${STICK_LABELS.get(name)}`;
    if (this.device !== "touch") return "not bound";
    return touch?.icon ? lineIcon(touch.icon) : meaning;
  }

  private changed(): void {
    for (const key of document.querySelectorAll<HTMLElement>("kbd[data-input]"))
      key.replaceChildren(this.label(key.dataset.input as string));
    this.events.raise("bindings", {});
  }
}
