import { listControls } from "./control-list.ts";
import { button, element } from "./element.ts";
import { DIRECTIONS, enterFocus, moveFocus, stepFocused } from "./focus.ts";
import type { Inputs } from "./inputs.ts";
import type { Overlay } from "./overlay.ts";
import type { PageEvents } from "./page-events.ts";
import type { Settings } from "./settings.ts";
import { SettingsPanel } from "./settings-panel.ts";
import type { Windows } from "./windows.ts";

const PLAY_LABELS = { keyboard: "Click to play", touch: "Tap to play", gamepad: "Press A to play" } as const;

/** The pause panel and the settings, and what keys and a gamepad's buttons do while any panel or window is open. */
export class Menu {
  /** Gives what the pause panel says about the controls. Assign it to replace that. */
  help: () => Node;
  private readonly overlay: Overlay;
  private readonly windows: Windows;
  private readonly inputs: Inputs;
  private readonly panel: SettingsPanel;
  private readonly helpHost = element("div", "panel-body");
  private readonly play = button("", () => this.overlay.resume(), "primary");

  /** @internal */
  constructor(overlay: Overlay, windows: Windows, inputs: Inputs, settings: Settings, events: PageEvents) {
    this.overlay = overlay;
    this.windows = windows;
    this.inputs = inputs;
    this.help = () => listControls(inputs);
    this.panel = new SettingsPanel(settings, inputs, () => this.showPause());
    events.on("bindings", () => this.play.isConnected && this.describe());
    events.on("play", () => this.panel.element.isConnected && this.showPause());
  }

  /** Leaves play, and shows the settings. */
  showSettings(): void {
    this.windows.dismiss();
    this.overlay.pause();
    this.panel.show();
    this.overlay.invite(this.panel.element);
    enterFocus(this.panel.element);
  }

  /** @internal */
  showPause(): void {
    const actions = element(
      "footer",
      "",
      this.play,
      button("Settings", () => this.showSettings()),
    );
    const { hint, tools } = this.overlay;
    this.describe();
    this.overlay.invite(
      element("div", "pause", element("h1", "", document.title), this.helpHost, actions, hint, tools),
    );
  }

  /** @internal Returns whether the press was one that a binding awaited. */
  takeBinding(code: string): boolean {
    return this.panel.take(code);
  }

  /** @internal A press outside play. Returns whether it did anything. */
  press(code: string): boolean {
    const { windows, overlay } = this;
    const root = windows.isOpen ? windows.element : overlay.element;
    const direction = DIRECTIONS[code.replace(/^(Arrow|Pad)/, "")];
    if (direction) {
      if (direction[0] === 0 || !stepFocused(direction[0])) moveFocus(root, direction);
    } else if (code === "PadA" || code === "PadX") {
      // X is a gamepad's Shift-click.
      const click = new MouseEvent("click", { bubbles: true, cancelable: true, shiftKey: code === "PadX" });
      if (!enterFocus(root)) document.activeElement?.dispatchEvent(click);
    } else if (code === "Escape" || code === "PadB" || code === "PadMenu") this.back(code !== "Escape");
    else if (this.inputs.boundTo(code).some(({ name }) => windows.closesOn(name))) windows.dismiss();
    else return false;
    return true;
  }

  private back(mayResume: boolean): void {
    if (this.windows.isOpen) this.windows.dismiss();
    else if (this.panel.element.isConnected) this.showPause();
    else if (mayResume) this.overlay.resume();
  }

  private describe(): void {
    this.play.textContent = PLAY_LABELS[this.inputs.device];
    this.helpHost.replaceChildren(this.help());
  }
}
