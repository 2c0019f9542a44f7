import { NO_ENTITY } from "../../entity/entity-table.ts";
import { withRoom } from "../../math/grow.ts";
import { FLAG } from "../../physics/bodies.ts";
import type { Component } from "../../world/kinds.ts";
import type { Tables } from "../../world/tables.ts";
import {
  type BodySheet,
  type ComponentSheet,
  hashBodies,
  hashComponents,
  readSheets,
  SHEET_DOUBLES,
  type SheetMaker,
} from "./entity-sheet.ts";
import { KEY } from "./keys.ts";
import type { Ledger } from "./ledger.ts";
import { Draft, decodeRecord } from "./record.ts";
import type { StoredEntity } from "./stored-entity.ts";

const PAGE_SHIFT = 5;
const PAGE_SLOTS = 1 << PAGE_SHIFT;
const PAGE_DOUBLES = PAGE_SLOTS * SHEET_DOUBLES;
const UNCHANGED = FLAG.asleep | FLAG.saved;

/** Keeps the entities that are in memory saved, as one record for the bodies of 32 slots and one for each component. */
export class EntityPages {
  private readonly tables: Tables;
  private readonly sheets: SheetMaker;
  private readonly ledger: Ledger;
  /** Pages whose bodies have changed in a way that their flags do not show. */
  private readonly marked = new Set<number>();
  /** The pages in which each component has changed, by its index. */
  private readonly changed: Set<number>[];
  /**
   * Where bodies wait to be encoded. One checkpoint is done with it before the next needs it, and between the two the
   * collector may take it, so that a world does not keep room for the most that ever moved in it.
   */
  private room = new WeakRef<Float64Array>(new Float64Array(0));

  constructor(tables: Tables, sheets: SheetMaker, ledger: Ledger) {
    this.tables = tables;
    this.sheets = sheets;
    this.ledger = ledger;
    this.changed = tables.components.map(() => new Set());
    tables.observers.push({
      reshaped: (slot) => this.marked.add(slot >> PAGE_SHIFT),
      componentChanged: (slot, { index }) => this.changed[index].add(slot >> PAGE_SHIFT),
      removing: (slot) => {
        this.marked.add(slot >> PAGE_SHIFT);
        tables.components.forEach((table, index) => {
          if (table.has(slot)) this.changed[index].add(slot >> PAGE_SHIFT);
        });
      },
    });
  }

  capture(): void {
    const { flags } = this.tables.physics.bodies;
    const { end } = this.tables.entities;
    const { marked } = this;
    for (let slot = 0; slot < end; slot++) {
      if (flags[slot] === 0 || (flags[slot] & UNCHANGED) === UNCHANGED) continue;
      marked.add(slot >> PAGE_SHIFT);
      slot |= PAGE_SLOTS - 1;
    }
    const room = withRoom(this.room.deref() ?? new Float64Array(0), marked.size * PAGE_DOUBLES);
    this.room = new WeakRef(room);
    let at = 0;
    for (const page of marked) this.captureBodies(page, room.subarray(at * PAGE_DOUBLES, ++at * PAGE_DOUBLES));
    marked.clear();
    for (const component of this.tables.game.components.all) {
      for (const page of this.changed[component.index]) this.captureComponent(page, component);
      this.changed[component.index].clear();
    }
  }

  private slotsIn(page: number): number[] {
    const { ids, end } = this.tables.entities;
    const slots: number[] = [];
    for (let slot = page << PAGE_SHIFT, last = Math.min(slot + PAGE_SLOTS, end); slot < last; slot++)
      if (ids[slot] !== NO_ENTITY) slots.push(slot);
    return slots;
  }

  private captureBodies(page: number, room: Float64Array): void {
    const { flags } = this.tables.physics.bodies;
    const slots = this.slotsIn(page);
    const sheet = this.sheets.bodies(slots, room);
    for (let index = 0; index < slots.length; index++) flags[slots[index]] |= FLAG.saved;
    this.ledger.put(KEY.entities + page, slots.length === 0 ? undefined : draftOf(sheet, hashBodies, slots.length));
  }

  private captureComponent(page: number, component: Component): void {
    const sheet = this.sheets.component(component, this.slotsIn(page));
    const key = `${KEY.entities}${page}/${encodeURIComponent(component.name)}`;
    this.ledger.put(key, sheet && draftOf(sheet, hashComponents, sheet.rows.length / 2));
  }
}

function draftOf<Sheet>(sheet: Sheet, hash: (sheet: Sheet) => number, cost: number): Draft {
  return new Draft((draft) => {
    draft.hash = hash(sheet);
    return sheet;
  }, cost);
}

/** The entities in a world's resident records, in the order of their ids. */
export function readPages(records: ReadonlyMap<string, Uint8Array>): StoredEntity[] {
  const bodies: BodySheet[] = [];
  const components: ComponentSheet[] = [];
  for (const [key, bytes] of records) {
    if (!key.startsWith(KEY.entities)) continue;
    if (key.includes("/", KEY.entities.length)) components.push(decodeRecord(bytes, key));
    else bodies.push(decodeRecord(bytes, key));
  }
  return readSheets(bodies, components);
}
