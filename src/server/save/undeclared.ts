import type { Rest } from "../../schema/refit.ts";

/** Reports, once each, the names in a saved world that the game does not declare. */
export class Undeclared {
  /** Such as `block "copper"` or `component "bag.weight"`. */
  readonly found = new Set<string>();
  private readonly warn: (message: string) => void;

  constructor(warn: (message: string) => void) {
    this.warn = warn;
  }

  note(what: string): void {
    if (this.found.has(what)) return;
    this.found.add(what);
    this.warn(`The saved world has data that the game does not declare, and keeps it: ${what}`);
  }

  noteName(noun: string, name: string): void {
    this.note(`${noun} ${JSON.stringify(name)}`);
  }

  /** For values that are kept by name. */
  noteEach(noun: string, rest: Rest | undefined): void {
    for (const [name, part] of Object.entries(rest?.fields ?? {})) this.noteRest(noun, name, part);
  }

  /** Notes each part that was set aside from the value at `path`. */
  noteRest(noun: string, path: string, rest: Rest | undefined): void {
    if (rest?.aside || rest?.rivals) this.noteName(noun, path);
    if (rest?.items) this.noteName(noun, `${path}[]`);
    for (const [key, part] of Object.entries(rest?.fields ?? {})) this.noteRest(noun, `${path}.${key}`, part);
  }
}
