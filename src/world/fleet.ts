import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { Placement } from "../math/placement.ts";
import { CONTACT_FLAGS } from "../physics/bodies.ts";
import { Vessel } from "../physics/hull/vessel.ts";
import { expected, fail } from "../schema/checks.ts";
import { Frame } from "../space/frame.ts";
import { Grid } from "../voxel/grid.ts";
import { Blocks } from "./blocks.ts";
import { rememberBody } from "./entity-record.ts";
import { Hull } from "./hull.ts";
import type { Tables } from "./tables.ts";

export const MAX_HULLS = 10_000;

/** A world's hulls: their coming and going, and what each tick owes them beside physics. */
export class Fleet {
  readonly hulls = new Map<number, Hull>();
  /** The tick at which each hull with a lifetime goes, by id. */
  readonly expiries = new Map<number, number>();
  private readonly tables: Tables;

  constructor(tables: Tables) {
    this.tables = tables;
  }

  /** The frame that an `on` option names. */
  frameFor(on: Hull | undefined, path: string): Frame {
    if (on === undefined) return this.tables.space.terrain;
    if (!(on instanceof Hull)) expected(path, "a hull", on);
    return this.hulls.get(on.id) === on ? on.vessel.frame : fail(path, `hull ${on.id} is not in this world`);
  }

  /** Makes an empty hull. */
  add(id: number, placement: Placement): Hull {
    const { tables } = this;
    if (this.hulls.size === MAX_HULLS) fail("spawnHull", `the world already has its limit of ${MAX_HULLS} hulls`);
    const hull = this.make(id, placement);
    this.enlist(hull);
    tables.journal.steps?.push(() => this.delist(hull));
    return hull;
  }

  /** A hull that is not in the world. */
  make(id: number, placement: Placement): Hull {
    const { tables } = this;
    // With its top at the bottom of the world, all of a hull's grid is known to be air until it is built in.
    const frame = new Frame(id, new Grid(tables.grid.palette, -WORLD_LIMIT_BLOCKS));
    frame.now.copy(placement);
    frame.before.copy(placement);
    return new Hull(tables, new Blocks(tables, frame), new Vessel(frame));
  }

  /** Its riders stay where they are in the world, and keep their velocity. */
  remove(hull: Hull): void {
    const { tables } = this;
    const { frame } = hull.vessel;
    for (const slot of [...frame.riders]) {
      rememberBody(tables, slot);
      tables.physics.homes.change(slot, tables.space.terrain, true);
      // Footing that is gone would otherwise brake it for one more tick.
      tables.physics.bodies.setFlag(slot, CONTACT_FLAGS, false);
    }
    this.setExpiry(hull.id, Infinity);
    tables.journal.steps?.push(() => this.enlist(hull));
    this.delist(hull);
  }

  setExpiry(id: number, tick: number): void {
    const old = this.expiries.get(id) ?? Infinity;
    this.tables.journal.steps?.push(() => this.setExpiry(id, old));
    if (tick === Infinity) this.expiries.delete(id);
    else this.expiries.set(id, tick);
  }

  /** Call before changing where a hull is or how it is steered. */
  remember({ vessel }: Hull): void {
    const { journal } = this.tables;
    if (journal.steps === undefined) return;
    const { frame, course } = vessel;
    const state = vessel.state.slice();
    const [now, before] = [frame.now.clone(), frame.before.clone()];
    journal.steps.push(() => {
      vessel.course = course;
      vessel.state.set(state);
      frame.before.copy(before);
      this.place(frame, now);
    });
  }

  /** Puts a hull somewhere at once. Bodies that it leaves and bodies that it comes to both wake. */
  place(frame: Frame, placement: Placement): void {
    const { physics, space } = this.tables;
    physics.hullChanged(frame);
    frame.now.copy(placement);
    space.hulls.update(frame);
    physics.hullChanged(frame);
  }

  /** The hull is taken to have come at its present velocity, and its riders with it, so they feel nothing. */
  teleport(vessel: Vessel, placement: Placement): void {
    const { frame } = vessel;
    const old = new Frame(frame.id, frame.grid);
    old.before.copy(frame.before);
    old.now.copy(frame.now);
    frame.before.copy(placement);
    vessel.advance(frame.before, vessel.state, -1);
    this.place(frame, placement);
    for (const slot of frame.riders) {
      rememberBody(this.tables, slot);
      this.tables.physics.homes.carry(slot, old, frame);
    }
  }

  /** The server's part of a hull's tick: lifetimes end, and a pilot who is no longer aboard loses the helm. */
  update(): void {
    const { tables } = this;
    const due = [...this.expiries].filter(([, tick]) => tick <= tables.tick).map(([id]) => id);
    for (const id of due.sort((a, b) => a - b)) this.hulls.get(id)?.despawn();
    for (const hull of this.hulls.values()) {
      const { vessel } = hull;
      if (vessel.course.pilot === 0) continue;
      const pilot = tables.players.get(vessel.course.pilot);
      if (!pilot || tables.space.frameOf(pilot.slot) !== vessel.frame) hull.setPilot(undefined);
    }
  }

  private enlist(hull: Hull): void {
    const { physics, space } = this.tables;
    this.hulls.set(hull.id, hull);
    physics.vessels.set(hull.vessel.frame, hull.vessel);
    space.hulls.add(hull.vessel.frame);
    physics.hullChanged(hull.vessel.frame);
  }

  private delist(hull: Hull): void {
    const { physics, space } = this.tables;
    physics.hullChanged(hull.vessel.frame);
    space.hulls.remove(hull.vessel.frame);
    physics.vessels.delete(hull.vessel.frame);
    this.hulls.delete(hull.id);
    for (const observer of this.tables.observers) observer.hullGone?.(hull.vessel.frame);
  }
}
