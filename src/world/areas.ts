import type { ReadonlyVec3 } from "../math/vector.ts";
import { checkList, checkObject, fail } from "../schema/checks.ts";
import type { Entity } from "./entity.ts";
import type { Names } from "./names.ts";
import { checkBox } from "./region-queries.ts";
import type { Tables } from "./tables.ts";

export const MAX_AREAS = 100_000;

export interface AreaDefinition<N extends Names = Names> {
  min: ReadonlyVec3;
  max: ReadonlyVec3;
  /** The layers of the entities that it notices. */
  mask: readonly N["layer"][];
}

export interface Area {
  readonly name: string;
  /** Areas raise their events in this order, which is the order that they were added in. */
  readonly number: number;
  /** Undefined once it has been removed, until those inside have been told. */
  definition: AreaDefinition | undefined;
  /** In the order of their ids. */
  inside: readonly Entity[];
}

/** Named boxes that notice who is in them at the end of each tick's movement. */
export class Areas {
  nextNumber = 1;
  readonly areas = new Map<string, Area>();
  private readonly tables: Tables;

  constructor(tables: Tables) {
    this.tables = tables;
  }

  put(name: string, given: AreaDefinition | undefined): void {
    const definition = given === undefined ? undefined : this.check(given);
    if (this.areas.size === MAX_AREAS && definition && !this.areas.has(name)) {
      fail("addArea", `the world already has its limit of ${MAX_AREAS} areas`);
    }
    const area = this.areas.get(name) ?? { name, number: this.nextNumber++, definition: undefined, inside: [] };
    const old = area.definition;
    this.tables.journal.steps?.push(() => this.put(name, old));
    area.definition = definition;
    this.areas.set(name, area);
    this.noteChange(area);
  }

  update(): void {
    const { regions, events } = this.tables;
    for (const [name, area] of this.areas) {
      const before = area.inside;
      const now =
        area.definition === undefined ? [] : regions.box(area.definition).entities.sort((a, b) => a.id - b.id);
      if (area.definition === undefined) this.areas.delete(name);
      area.inside = now;
      const isSame = now.length === before.length && now.every((entity, at) => entity === before[at]);
      if (isSame && area.definition) continue;
      this.noteChange(area);
      for (const entity of missingFrom(now, before)) events.raise("areaLeave", { entity, area: name });
      for (const entity of missingFrom(before, now)) events.raise("areaEnter", { entity, area: name });
    }
  }

  private noteChange(area: Area): void {
    for (const observer of this.tables.observers) observer.areaChanged?.(area);
  }

  private check(definition: AreaDefinition): AreaDefinition {
    const { min, max, mask } = checkObject(definition, "addArea", ["min", "max", "mask"]);
    for (const layer of checkList(mask, "addArea.mask")) this.tables.game.layers.entityLayer(layer, "addArea.mask");
    checkBox(min, max, "addArea");
    return { min: [...min], max: [...max], mask: [...mask] };
  }
}

/** The entities of `wanted` that `list` lacks. Both are in the order of their ids. */
function missingFrom(list: readonly Entity[], wanted: readonly Entity[]): Entity[] {
  let at = 0;
  return wanted.filter(({ id }) => {
    while (at < list.length && list[at].id < id) at++;
    return list[at]?.id !== id;
  });
}
