import { hashBytes, hashText, hashValue, mix } from "../../math/hash.ts";
import { BODY, FLAG } from "../../physics/bodies.ts";
import type { Movement, MovementSettings } from "../../physics/movement.ts";
import { MAX_LAYERS } from "../../space/layers.ts";
import { PLACE } from "../../space/space.ts";
import type { Component, Kind } from "../../world/kinds.ts";
import type { Tables } from "../../world/tables.ts";
import { bytesOf, doublesOf, viewOf } from "./record.ts";
import type { Extras, Kept, StoredEntity, Trait } from "./stored-entity.ts";

/** The numbers that a sheet has for each entity beside its body's row. The hash takes those from `id` on. */
const enum HEAD {
  trait = 0,
  id = 1,
  owner = 2,
  frame = 3,
  flags = 4,
  place = 5,
  stride = 10,
}
const DOUBLE_BYTES = 8;

/** The bodies of some entities, in columns. */
export interface BodySheet {
  readonly traits: readonly Trait[];
  readonly heads: Uint8Array;
  readonly rows: Uint8Array;
  /** For the few that have any, after their ids. */
  readonly extras: readonly (readonly [number, Extras])[];
}

/** One component of some entities. Each row is an id, and then a value for each field. */
export interface ComponentSheet {
  readonly name: string;
  readonly version: number;
  readonly fields: readonly string[];
  readonly rows: readonly unknown[];
}

const traitHashes = new WeakMap<Trait, number>();

/** Copies entities out of the tables, quickly. What it returns shares nothing that can change. */
export class SheetMaker {
  /** By id, what entities were loaded with that the game does not declare. */
  readonly kept = new Map<number, Kept>();
  private readonly tables: Tables;
  /** By movement, and then by kind and layer. */
  private readonly traits = new WeakMap<Movement, Map<number, Trait>>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  /** `room` holds the numbers, and must have `SHEET_DOUBLES` for each slot. */
  bodies(slots: readonly number[], room: Float64Array = new Float64Array(slots.length * SHEET_DOUBLES)): BodySheet {
    const { entities, space, physics, game } = this.tables;
    const { flags, movements, rows: bodyRows } = physics.bodies;
    const { places } = space;
    const rowsAt = slots.length * HEAD.stride;
    const traits: Trait[] = [];
    const extras: [number, Extras][] = [];
    let lastMovement: Movement | undefined;
    let lastKey = -1;
    let trait = 0;
    for (let index = 0, runStart = 0; index < slots.length; index++) {
      const slot = slots[index];
      const key = entities.kinds[slot] * MAX_LAYERS + space.layerOf(slot);
      if (key !== lastKey || movements[slot] !== lastMovement) {
        lastKey = key;
        lastMovement = movements[slot];
        const own = this.traitOf(game.kinds.all[entities.kinds[slot]], space.layerOf(slot), lastMovement);
        trait = traits.indexOf(own);
        if (trait < 0) trait = traits.push(own) - 1;
      }
      const at = index * HEAD.stride;
      const place = slot * PLACE.stride;
      room[at + HEAD.trait] = trait;
      room[at + HEAD.id] = entities.ids[slot];
      room[at + HEAD.owner] = entities.ownerOf(slot);
      room[at + HEAD.frame] = space.frameOf(slot).id;
      room[at + HEAD.flags] = flags[slot] & ~FLAG.saved;
      room[at + HEAD.place + PLACE.x] = places[place + PLACE.x];
      room[at + HEAD.place + PLACE.y] = places[place + PLACE.y];
      room[at + HEAD.place + PLACE.z] = places[place + PLACE.z];
      room[at + HEAD.place + PLACE.half] = places[place + PLACE.half];
      room[at + HEAD.place + PLACE.height] = places[place + PLACE.height];
      if (flags[slot] & FLAG.commanded || this.kept.size > 0) this.addExtras(entities.ids[slot], extras);
      if (index + 1 < slots.length && slots[index + 1] === slot + 1) continue;
      const run = bodyRows.subarray(slots[runStart] * BODY.stride, (slot + 1) * BODY.stride);
      room.set(run, rowsAt + runStart * BODY.stride);
      runStart = index + 1;
    }
    const heads = bytesOf(room.subarray(0, rowsAt));
    return { traits, heads, rows: bytesOf(room.subarray(rowsAt, slots.length * SHEET_DOUBLES)), extras };
  }

  /** Undefined if none of them has it. */
  component({ name, version, fields, index }: Component, slots: readonly number[]): ComponentSheet | undefined {
    const table = this.tables.components[index];
    const rows: unknown[] = [];
    const keys = Object.keys(fields);
    for (const slot of slots) {
      const value = table.get(slot);
      if (value === undefined) continue;
      rows.push(this.tables.entities.ids[slot]);
      for (const key of keys) rows.push(value[key]);
    }
    return rows.length === 0 ? undefined : { name, version, fields: keys, rows };
  }

  /** Whole entities. The function that is returned can be called in any later tick. */
  capture(slots: readonly number[]): () => StoredEntity[] {
    const bodies = this.bodies(slots);
    const components = this.tables.game.components.all.flatMap((component) => this.component(component, slots) ?? []);
    return () => readSheets([bodies], components);
  }

  private addExtras(id: number, extras: [number, Extras][]): void {
    const { players, game } = this.tables;
    const kept = this.kept.get(id);
    const profile = players.get(id)?.profile;
    const player = profile && {
      name: profile.name,
      ...(profile.account !== undefined && { account: profile.account }),
      roles: [...profile.roles].sort(),
      hasAdminKey: profile.hasAdminKey,
      held: game.controls.all.filter(({ index }) => profile.held & (1 << index)).map(({ name }) => name),
      steps: profile.steps,
      readyAt: [...profile.readyAt],
    };
    if (player || kept) extras.push([id, { ...(player && { player }), ...(kept && { kept }) }]);
  }

  traitOf(kind: Kind, layer: number, movement: Movement): Trait {
    const key = kind.index * MAX_LAYERS + layer;
    const byKey = this.traits.get(movement) ?? new Map<number, Trait>();
    const known = byKey.get(key);
    if (known) return known;
    const ownSettings = Object.entries(movement.settings).filter(
      ([name, value]) => value !== kind.movement.settings[name as keyof MovementSettings],
    );
    const trait: Trait = {
      kind: kind.name,
      kindSize: [kind.half, kind.height],
      kindComponents: Array.from(kind.components.keys(), ({ name }) => name),
      ...(layer !== kind.layer && { layer: this.tables.game.layers.names[layer] }),
      ...(ownSettings.length > 0 && { movement: Object.fromEntries(ownSettings) }),
    };
    traitHashes.set(trait, hashText(JSON.stringify([trait.kind, trait.layer, trait.movement])));
    this.traits.set(movement, byKey.set(key, trait));
    return trait;
  }
}

export const SHEET_DOUBLES = HEAD.stride + BODY.stride;

/** A sum over its entities, so that it does not matter how entities are divided among sheets. */
export function hashBodies({ traits, heads, rows, extras }: BodySheet): number {
  const [headView, rowView] = [viewOf(heads), viewOf(rows)];
  const seeds = traits.map((trait) => traitHashes.get(trait) ?? 0);
  const [headBytes, rowBytes] = [HEAD.stride * DOUBLE_BYTES, BODY.stride * DOUBLE_BYTES];
  let sum = 0;
  for (let head = 0, row = 0; head < heads.length; head += headBytes, row += rowBytes) {
    const seed = seeds[headView.getFloat64(head, true)];
    const ofHead = hashBytes(seed, headView, head + HEAD.id * DOUBLE_BYTES, head + headBytes);
    sum = (sum + hashBytes(ofHead, rowView, row, row + rowBytes)) | 0;
  }
  return extras.reduce((total, entry) => total + hashValue(0, entry), sum) >>> 0;
}

export function hashComponents({ name, fields, rows }: ComponentSheet): number {
  const seed = hashText(name);
  let sum = 0;
  for (let at = 0; at < rows.length; ) {
    let hash = seed;
    for (const end = at + 1 + fields.length; at < end; at++) hash = hashValue(hash, rows[at]);
    sum = (sum + mix(hash, 0)) | 0;
  }
  return sum >>> 0;
}

/** Puts sheets together into whole entities, in the order of their ids. */
export function readSheets(bodies: readonly BodySheet[], components: readonly ComponentSheet[]): StoredEntity[] {
  const byId = new Map<number, StoredEntity>();
  for (const sheet of bodies) {
    const heads = doublesOf(sheet.heads);
    const extras = new Map(sheet.extras);
    for (let at = 0, row = 0; at < heads.length; at += HEAD.stride, row += BODY.stride * DOUBLE_BYTES) {
      const id = heads[at + HEAD.id];
      byId.set(id, {
        id,
        trait: sheet.traits[heads[at + HEAD.trait]],
        owner: heads[at + HEAD.owner],
        frame: heads[at + HEAD.frame],
        flags: heads[at + HEAD.flags],
        place: bytesOf(heads.subarray(at + HEAD.place, at + HEAD.stride)),
        row: sheet.rows.subarray(row, row + BODY.stride * DOUBLE_BYTES),
        components: {},
        ...extras.get(id),
      });
    }
  }
  for (const { name, version, fields, rows } of components) {
    for (let at = 0; at < rows.length; at += 1 + fields.length) {
      const value = Object.fromEntries(fields.map((field, index) => [field, rows[at + 1 + index]]));
      (byId.get(rows[at] as number) as StoredEntity).components[name] = { version, value };
    }
  }
  return [...byId.values()].sort((a, b) => a.id - b.id);
}
