import { type Essence, Stowed } from "../../world/stowage.ts";
import { KEY } from "./keys.ts";
import { Draft, decodeRecord } from "./record.ts";
import type { Desk, Records } from "./section.ts";
import type { Shelf } from "./shelf.ts";
import type { Kept, StoredEssence } from "./stored-entity.ts";

const RECORD_COST = 8;

type StoredStowed = StoredEssence & { readonly size: readonly [half: number, height: number] };

/** Stowed entities, in a record each, because they are many and each changes seldom. */
export class StowageSection {
  private readonly desk: Desk;
  private readonly shelf: Shelf;
  private readonly changed = new Set<number>();

  constructor(desk: Desk, shelf: Shelf) {
    this.desk = desk;
    this.shelf = shelf;
    desk.tables.observers.push({ stowedChanged: (id) => this.changed.add(id) });
  }

  capture(): void {
    const { tables, ledger } = this.desk;
    for (const id of this.changed) {
      const essence = tables.stowage.find(id)?.essence;
      const kept = this.shelf.sheets.kept.get(id);
      ledger.put(KEY.stowed + id, essence && new Draft(() => this.describe(essence, kept), RECORD_COST));
    }
    this.changed.clear();
  }

  /** One whose kind is not declared keeps its record, and is left out of the world until it is. */
  restore(records: Records): void {
    const { tables, ledger, undeclared } = this.desk;
    const found: Essence[] = [];
    for (const [key, bytes] of records) {
      if (!key.startsWith(KEY.stowed)) continue;
      const stored = decodeRecord<StoredStowed>(bytes, key);
      const { kind: name, kindSize } = stored.trait;
      const kind = tables.game.kinds.find(name);
      if (kind === undefined) {
        undeclared.noteName("kind", name);
        ledger.put(key, new Draft(bytes, 0));
        continue;
      }
      const hadKindSize = stored.size.every((part, at) => part === kindSize[at]);
      const [half, height] = hadKindSize ? [kind.half, kind.height] : stored.size;
      found.push({ ...this.shelf.revival.essenceOf(stored), half, height });
    }
    for (const essence of found.sort((a, b) => a.id - b.id)) tables.stowage.add(new Stowed(tables.stowage, essence));
  }

  private describe(essence: Essence, kept: Kept | undefined): StoredStowed {
    const { id, owner, half, height, kind, layer, movement } = essence;
    const components = [...essence.components]
      .sort(([a], [b]) => a.index - b.index)
      .map(([{ name, version }, value]) => [name, { version, value }]);
    const trait = this.shelf.sheets.traitOf(kind, layer, movement);
    return {
      id,
      trait,
      owner,
      size: [half, height],
      components: Object.fromEntries(components),
      ...(kept && { kept }),
    };
  }
}
