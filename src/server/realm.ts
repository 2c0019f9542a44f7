import { FLAG } from "../physics/bodies.ts";
import type { Rules } from "../world/rules.ts";
import { type ErrorReporter, Simulation } from "../world/simulation.ts";
import type { Tables } from "../world/tables.ts";
import { Deeds } from "./deeds.ts";
import { Roster } from "./roster.ts";
import { AreaSection } from "./save/area-section.ts";
import { BlockDataSection } from "./save/block-data-section.ts";
import { EntityPages, readPages } from "./save/entity-pages.ts";
import { GroundSection } from "./save/ground-section.ts";
import { type Head, HeadSection } from "./save/head-section.ts";
import { HullSection, readHulls } from "./save/hull-section.ts";
import { KEY } from "./save/keys.ts";
import { type Checkpoint, Ledger } from "./save/ledger.ts";
import { PathSection } from "./save/path-section.ts";
import { type Desk, decodeOne, type Records } from "./save/section.ts";
import { Shelf } from "./save/shelf.ts";
import { StoredBlocks } from "./save/stored-blocks.ts";
import { StowageSection } from "./save/stowage-section.ts";
import { TimerSection } from "./save/timer-section.ts";
import { Undeclared } from "./save/undeclared.ts";
import { Visibility } from "./visibility.ts";

export interface RealmOptions {
  readonly rules: Rules;
  readonly seed: number;
  readonly report: ErrorReporter;
  readonly warn: (message: string) => void;
  readonly whenSaved: () => Promise<void>;
}

export function headIn(records: Records): Head {
  return decodeOne(records, KEY.head);
}

/** All that a server and a replay have in common: a world, the deeds that change it, and its records. */
export class Realm {
  readonly simulation: Simulation;
  readonly tables: Tables;
  readonly ledger = new Ledger();
  readonly desk: Desk;
  readonly shelf: Shelf;
  readonly roster: Roster;
  readonly visibility: Visibility;
  readonly deeds: Deeds;
  private readonly head: HeadSection;
  private readonly ground: GroundSection;
  private readonly blockData: BlockDataSection;
  private readonly hulls: HullSection;
  private readonly entities: EntityPages;
  private readonly stowage: StowageSection;
  private readonly timers: TimerSection;
  private readonly areas: AreaSection;
  private readonly paths: PathSection;

  constructor({ rules, seed, report, warn, whenSaved }: RealmOptions) {
    const simulation = new Simulation(rules, seed, report, whenSaved);
    const { tables } = simulation;
    const undeclared = new Undeclared(warn);
    const blocks = new StoredBlocks(tables.game, tables.grid.palette, undeclared);
    const desk = { simulation, tables, ledger: this.ledger, blocks, undeclared };
    this.simulation = simulation;
    this.tables = tables;
    this.desk = desk;
    this.ground = new GroundSection(desk);
    this.blockData = new BlockDataSection(desk);
    this.hulls = new HullSection(desk, this.blockData);
    this.shelf = new Shelf(desk, this.hulls, this.blockData);
    this.entities = new EntityPages(tables, this.shelf.sheets, this.ledger);
    this.stowage = new StowageSection(desk, this.shelf);
    this.timers = new TimerSection(desk);
    this.areas = new AreaSection(desk);
    this.paths = new PathSection(desk);
    this.roster = new Roster(desk, this.shelf);
    this.head = new HeadSection(desk, this.roster);
    this.visibility = new Visibility(simulation);
    this.deeds = new Deeds(simulation, {
      ground: this.ground,
      shelf: this.shelf,
      roster: this.roster,
      visibility: this.visibility,
    });
  }

  /** Copies out all that has changed. `done` is called once the ledger has encoded it. */
  capture(done: (checkpoint: Checkpoint) => void): void {
    this.ledger.finish();
    const { head, ground, hulls, blockData, entities, stowage, timers, areas, paths } = this;
    for (const section of [head, ground, hulls, blockData, entities, stowage, timers, areas, paths]) section.capture();
    this.ledger.close(this.tables.tick, done);
  }

  /** Becomes the world in these resident records. `beforeNeeds` is called before it asks for any ground. */
  restore(records: Records, hasGameChanged: boolean, beforeNeeds?: () => void): void {
    const { tables, ledger } = this;
    const head = headIn(records);
    tables.tick = head.tick;
    // Slots are dealt afresh and the game may have changed, so the next checkpoint writes these again.
    for (const key of records.keys()) if (key.startsWith(KEY.resident)) ledger.put(key, undefined);
    this.ground.restoreChunks(records);
    for (const hull of readHulls(records)) this.hulls.revive(hull);
    this.blockData.restore(records);
    for (const entity of readPages(records)) this.shelf.putBack(entity);
    this.stowage.restore(records);
    this.roster.restore();
    this.timers.restore(records);
    this.areas.restore(records);
    this.head.restore(head, records);
    beforeNeeds?.();
    this.ground.restoreNeeds(records);
    this.paths.restore(records);
    if (!hasGameChanged) return;
    const { bodies, homes } = tables.physics;
    for (let slot = 0; slot < tables.entities.end; slot++) if (bodies.has(slot, FLAG.exists)) homes.free(slot);
  }
}
