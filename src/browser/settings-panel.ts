import { codeLabel, type Device, deviceOf } from "./codes.ts";
import { button, element } from "./element.ts";
import type { Input, Inputs } from "./inputs.ts";
import type { Setting, Settings } from "./settings.ts";

const DEVICES = [
  ["keyboard", "Keyboard"],
  ["gamepad", "Gamepad"],
] as const;

/** The page of the menu on which a player changes settings and bindings. */
export class SettingsPanel {
  readonly element: HTMLElement;
  private readonly settings: Settings;
  private readonly inputs: Inputs;
  private readonly body = element("div", "panel-body");
  private readonly status = Object.assign(element("p", "hint"), { role: "status" });
  private readonly tabs = ["General", "Controls"].map((label, index) => button(label, () => this.show(index), "tab"));
  private readonly bindings = new Map<HTMLElement, { input: Input; device: Device }>();
  private tab = 0;
  /** The button whose binding the next press sets. */
  private awaited: HTMLElement | undefined;

  constructor(settings: Settings, inputs: Inputs, close: () => void) {
    this.settings = settings;
    this.inputs = inputs;
    const reset = button("Reset", () => {
      (this.tab === 0 ? settings : inputs).reset();
      this.show(this.tab);
    });
    this.element = element(
      "div",
      "settings",
      element("header", "", element("h1", "", "Settings"), element("div", "tabs", ...this.tabs)),
      this.body,
      element("footer", "", this.status, reset, button("Done", close, "primary")),
    );
  }

  show(tab = 0): void {
    this.tab = tab;
    this.awaited = undefined;
    this.status.textContent = "";
    this.bindings.clear();
    for (const [index, each] of this.tabs.entries()) each.ariaPressed = String(index === tab);
    this.body.replaceChildren(...(tab === 0 ? this.groups() : [this.bindingTable()]));
    this.body.scrollTop = 0;
    this.labelBindings();
  }

  /** Offers it a press. Returns whether it was waiting for one, which then does nothing else. */
  take(code: string): boolean {
    const { input, device } = (this.awaited?.isConnected && this.bindings.get(this.awaited)) || {};
    if (input === undefined) return false;
    this.awaited = undefined;
    this.status.textContent = "";
    if (deviceOf(code) === device && code !== "Escape" && code !== "PadMenu") {
      const loser = this.inputs.boundTo(code).find((other) => other !== input && other.meaning !== "");
      this.inputs.bind(input.name, code);
      if (loser) this.status.textContent = `${codeLabel(code)} was taken from “${loser.meaning}”.`;
    }
    this.labelBindings();
    return true;
  }

  private groups(): HTMLElement[] {
    const { all } = this.settings;
    return [...new Set(all.map(({ group }) => group))].map((name) =>
      element("section", "", element("h2", "", name), ...all.filter(({ group }) => group === name).map(this.row, this)),
    );
  }

  private row(setting: Setting): HTMLElement {
    const { name, label } = setting;
    const value = this.settings.get(name);
    const control = Object.assign(element("input", ""), { ariaLabel: label });
    const shown = element("span", "setting-value");
    const isSlider = "min" in setting;
    const read = (): number | boolean => (isSlider ? control.valueAsNumber : control.checked);
    function refresh(): void {
      if (isSlider) shown.textContent = (setting.show ?? String)(control.valueAsNumber);
    }
    if (isSlider)
      Object.assign(control, { type: "range", min: setting.min, max: setting.max, step: setting.step, value });
    else Object.assign(control, { type: "checkbox", role: "switch", checked: value });
    control.addEventListener("input", () => {
      this.settings.set(name, read());
      refresh();
    });
    refresh();
    return element("label", "setting", element("span", "", label), control, isSlider ? shown : "");
  }

  private bindingTable(): HTMLElement {
    const headings = ["Action", ...DEVICES.map(([, label]) => label)].map((label) => element("h2", "", label));
    const cells = this.inputs.all.flatMap((input) => [
      element("p", "", input.meaning),
      ...DEVICES.map(([device]) => {
        const made = button("", () => {
          this.awaited = made;
          this.status.textContent = `${device === "gamepad" ? "Menu" : "Esc"} cancels.`;
          this.labelBindings();
        });
        this.bindings.set(made, { input, device });
        return made;
      }),
    ]);
    return element("div", "bindings", ...headings, ...cells);
  }

  private labelBindings(): void {
    for (const [made, { input, device }] of this.bindings) {
      const keys = [...new Set(this.inputs.keysOf(input.name, device).map(codeLabel))].join(", ");
      const isAwaited = made === this.awaited;
      made.textContent = isAwaited ? "Press…" : keys || "–";
      made.className = isAwaited ? "binding awaiting" : "binding";
      made.ariaLabel = `${input.meaning}, ${device}: ${isAwaited ? "press the new one" : keys || "not bound"}`;
    }
  }
}
