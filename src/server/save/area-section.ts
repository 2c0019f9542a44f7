import type { Area, AreaDefinition } from "../../world/areas.ts";
import type { Entity } from "../../world/entity.ts";
import { checkBox } from "../../world/region-queries.ts";
import { KEY } from "./keys.ts";
import { Draft } from "./record.ts";
import { handleFor, type Reference, referTo } from "./references.ts";
import { type Desk, decodeFamily, type Records } from "./section.ts";

type StoredArea = Omit<Area, "inside"> & { readonly inside: readonly Reference[] };

/** Areas, with who is in each. */
export class AreaSection {
  private readonly desk: Desk;
  private readonly changed = new Set<Area>();
  /** A definition as it was stored, with any layers that the game no longer has. */
  private readonly originals = new WeakMap<AreaDefinition, AreaDefinition>();

  constructor(desk: Desk) {
    this.desk = desk;
    desk.tables.observers.push({ areaChanged: (area) => this.changed.add(area) });
  }

  capture(): void {
    const { simulation, ledger } = this.desk;
    for (const area of this.changed) {
      const { name, number, definition, inside } = area;
      const stored: StoredArea = {
        name,
        number,
        definition: definition && (this.originals.get(definition) ?? definition),
        inside: inside.map(referTo),
      };
      ledger.put(KEY.areas + number, simulation.areas.areas.get(name) === area ? Draft.of(stored) : undefined);
    }
    this.changed.clear();
  }

  /** Call once the entities are back. */
  restore(records: Records): void {
    const { simulation, tables, undeclared } = this.desk;
    const layers = tables.game.layers.names;
    const all = decodeFamily<StoredArea>(records, KEY.areas).map(([, stored]) => stored);
    for (const { name, number, definition: stored, inside } of all.sort((a, b) => a.number - b.number)) {
      const definition = stored && { ...stored, mask: stored.mask.filter((layer) => layers.includes(layer)) };
      for (const layer of stored?.mask ?? []) if (!layers.includes(layer)) undeclared.noteName("layer", layer);
      if (definition) checkBox(definition.min, definition.max, "an area");
      if (definition) this.originals.set(definition, stored);
      const area = { name, number, definition, inside: inside.map((each) => handleFor(tables, each) as Entity) };
      simulation.areas.areas.set(name, area);
      this.changed.add(area);
    }
  }
}
