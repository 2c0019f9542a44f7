import { clamp } from "../math/vector.ts";
import { checkFunction, checkName, checkNumber, lookUp } from "../schema/checks.ts";
import { Preferences } from "./preferences.ts";

interface SettingOf<Value> {
  /** The player's choice is kept by it. */
  readonly name: string;
  readonly label: string;
  /** The heading that it is under. */
  readonly group: string;
  readonly initial: Value;
  /** Called at once, and after each change. */
  apply(value: Value): void;
}

export interface Slider extends SettingOf<number> {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  /** What stands for a value. The number by default. */
  show?(value: number): string;
}

export type Setting = Slider | SettingOf<boolean>;

export function asPercentage(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** The sliders and switches of the settings panel. A player's choices are kept in the browser. */
export class Settings {
  private readonly byName = new Map<string, Setting>();
  private readonly chosen = new Preferences("settings");

  get all(): Setting[] {
    return [...this.byName.values()];
  }

  /** Adds a setting, or replaces the one of that name. */
  add(setting: Setting): void {
    const name = checkName(setting?.name, "settings.add.name");
    checkFunction(setting.apply, `settings.${name}.apply`);
    if (typeof setting.initial !== "boolean") {
      const { initial, min, max } = setting as Slider;
      checkNumber(initial, `settings.${name}.initial`, checkNumber(min, `settings.${name}.min`), max);
    }
    this.byName.set(name, setting);
    this.apply(name);
  }

  get(name: string): number | boolean {
    const setting = lookUp(this.byName, name, "setting", "settings.get");
    const value = this.chosen.get(name);
    if (!("min" in setting)) return typeof value === "boolean" ? value : setting.initial;
    return Number.isFinite(value) ? clamp(value as number, setting.min, setting.max) : setting.initial;
  }

  set(name: string, value: number | boolean): void {
    this.chosen.set(lookUp(this.byName, name, "setting", "settings.set").name, value);
    this.apply(name);
  }

  reset(): void {
    this.chosen.clear();
    for (const name of this.byName.keys()) this.apply(name);
  }

  private apply(name: string): void {
    this.byName.get(name)?.apply(this.get(name) as never);
  }
}
