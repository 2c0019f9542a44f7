import { Placement } from "../math/placement.ts";
import { checkRouteStop } from "../physics/hull/check-motion.ts";
import { COURSE_FIELD, type Course } from "../physics/hull/course.ts";
import { readHullComponents } from "../protocol/entity-ops.ts";
import { HullState } from "../protocol/hull-state.ts";
import { type ByteReader, MalformedError } from "../schema/bytes.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import type { Hull } from "../world/hull.ts";
import type { Tables } from "../world/tables.ts";

/** What the server last said of a hull. The hull itself is stepped on from there. */
interface Held {
  readonly hull: Hull;
  state: HullState;
  course: Course;
  /** It goes at the end of the frame, after its riders, unless it is sent again. */
  isDropped: boolean;
}

/** Applies what the server says of hulls. */
export class ReplicaHulls {
  /** Those that came into view and went out of it, for the client to take. */
  readonly entered: Hull[] = [];
  readonly left: Hull[] = [];
  private readonly tables: Tables;
  private readonly held = new Map<number, Held>();
  /** The hull that the frame's operations are about, until it names another. */
  private current: Held | undefined;

  constructor(tables: Tables) {
    this.tables = tables;
  }

  frame(id: number): Frame {
    return id === TERRAIN_ID ? this.tables.space.terrain : this.find(id).hull.vessel.frame;
  }

  reset(): void {
    for (const held of this.held.values()) held.isDropped = true;
  }

  readNew(reader: ByteReader): Hull {
    const id = reader.uint();
    const known = this.held.get(id)?.hull;
    const hull = known ?? this.tables.fleet.add(id, new Placement());
    if (known === undefined) this.entered.push(hull);
    this.current = { hull, state: new HullState(), course: COURSE_FIELD.initial, isDropped: false };
    this.held.set(id, this.current);
    return hull;
  }

  readSelection(reader: ByteReader): Hull {
    this.current = this.find(reader.uint());
    return this.current.hull;
  }

  readDrop(reader: ByteReader): void {
    this.find(reader.uint()).isDropped = true;
  }

  readState(reader: ByteReader): void {
    this.selected.state.readChanges(reader);
  }

  readCourse(reader: ByteReader): void {
    this.selected.course = COURSE_FIELD.read(reader);
  }

  readComponents(reader: ByteReader): void {
    this.selected.hull.components = readHullComponents(reader, this.tables.game);
  }

  /** Puts every hull back where the server has it, with its last tick's motion behind it. */
  place(): void {
    for (const { hull, state, course, isDropped } of this.held.values()) {
      // One that has gone stays where it was predicted, which is what the player's correction is measured from.
      if (isDropped) continue;
      const { vessel } = hull;
      const { frame } = vessel;
      vessel.course = course;
      state.copyTo(frame.now, vessel.state);
      checkRouteStop(vessel);
      frame.received ??= new Placement();
      frame.received.copy(frame.now);
      frame.before.copy(frame.now);
      vessel.advance(frame.before, vessel.state, -1);
      this.tables.space.hulls.update(frame);
    }
    this.current = undefined;
  }

  removeDropped(): void {
    for (const { hull, isDropped } of this.held.values()) {
      if (!isDropped) continue;
      this.tables.fleet.remove(hull);
      this.held.delete(hull.id);
      this.left.push(hull);
    }
  }

  private get selected(): Held {
    return this.current ?? this.find(TERRAIN_ID);
  }

  private find(id: number): Held {
    const held = this.held.get(id);
    if (held === undefined) throw new MalformedError("it names a hull that was never sent");
    return held;
  }
}
