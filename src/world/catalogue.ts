import { fail, lookUp, namedEntries } from "../schema/checks.ts";

export interface Declared {
  readonly name: string;
  /** Its place in its catalogue, which is how the wire names it. */
  readonly index: number;
}

const MAX_DECLARED = 16_384;

/** A game's declarations of one sort, checked, in their order and by name. */
export class Catalogue<Item extends Declared> {
  readonly all: readonly Item[];
  private readonly byName: ReadonlyMap<string, Item>;
  private readonly noun: string;

  private constructor(noun: string, all: readonly Item[]) {
    this.noun = noun;
    this.all = all;
    this.byName = new Map(all.map((item) => [item.name, item]));
  }

  /** `compile` checks one declaration, and is given the path to name in its errors. */
  static of<Definition, Compiled>(
    noun: string,
    path: string,
    definitions: Record<string, Definition> | undefined,
    compile: (definition: Definition, path: string, name: string) => Compiled,
  ): Catalogue<Compiled & Declared> {
    const entries = namedEntries(definitions, path);
    if (entries.length > MAX_DECLARED) fail(path, `there are ${entries.length}, and the limit is ${MAX_DECLARED}`);
    const all = entries.map(([name, each], index) => ({ ...compile(each, `${path}.${name}`, name), name, index }));
    return new Catalogue(noun, all);
  }

  find(name: string): Item | undefined {
    return this.byName.get(name);
  }

  /** Throws an error that starts with `path` if there is no such name. */
  get(name: string, path: string): Item {
    return lookUp(this.byName, name, this.noun, path);
  }
}
