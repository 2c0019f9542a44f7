import type { Game } from "../world/game.ts";
import { ICONS } from "./icons.ts";
import type { Inputs } from "./inputs.ts";
import { asPercentage, type Settings } from "./settings.ts";
import type { ViewSettings } from "./view-settings.ts";

const LEAST_VIEW_BLOCKS = 32;

/** Lets the player change the picture's settings. */
export function addViewControls(view: ViewSettings, game: Game, settings: Settings, inputs: Inputs): void {
  const group = "Picture";
  const sliders = [
    ["distance", "View distance", LEAST_VIEW_BLOCKS, game.view.terrain, 8, String],
    ["fieldOfView", "Field of view", 50, 110, 5, (degrees: number) => `${degrees}°`],
    ["resolution", "Resolution", 0.25, 1, 0.05, asPercentage],
  ] as const;
  for (const [name, label, min, max, step, show] of sliders) {
    const apply = (value: number): unknown => Object.assign(view, { [name]: value });
    if (min < max) settings.add({ name, label, group, min, max, step, show, apply, initial: view[name] });
  }
  settings.add({
    ...{ name: "thirdPerson", label: "Third-person camera", group, initial: false },
    apply: (isOn: boolean) => Object.assign(view, { camera: isOn ? "third" : "first" }),
  });
  inputs.add({
    ...{ name: "camera", meaning: "change camera", keys: ["KeyV", "PadRS"] },
    touch: { area: "top", icon: ICONS.camera },
    press: () => settings.set("thirdPerson", !settings.get("thirdPerson")),
  });
}
