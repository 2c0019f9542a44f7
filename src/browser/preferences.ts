import { storageKey } from "./identity.ts";

/** What a player has chosen, kept in the browser. Where storage is refused or damaged, it lasts for the visit. */
export class Preferences {
  private readonly key: string;
  private values = new Map<string, unknown>();

  constructor(name: string) {
    this.key = storageKey(name);
    try {
      this.values = new Map(Object.entries(JSON.parse(localStorage.getItem(this.key) ?? "{}")));
    } catch {}
  }

  /** It may be anything, such as what an older version of the game kept. */
  get(name: string): unknown {
    return this.values.get(name);
  }

  set(name: string, value: unknown): void {
    this.values.set(name, value);
    this.save();
  }

  clear(): void {
    this.values.clear();
    this.save();
  }

  private save(): void {
    try {
      localStorage.setItem(this.key, JSON.stringify(Object.fromEntries(this.values)));
    } catch {}
  }
}
