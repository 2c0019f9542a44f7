import { facesMeet } from "../math/turned-boxes.ts";
import { COURSE_FIELD, type Course } from "../physics/hull/course.ts";
import { writeHullComponents } from "../protocol/entity-ops.ts";
import { HullState } from "../protocol/hull-state.ts";
import { OP } from "../protocol/server-messages.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import type { Hull } from "../world/hull.ts";
import type { Tables } from "../world/tables.ts";
import { GridLog } from "./grid-log.ts";
import type { Viewer } from "./viewer.ts";

/** A hull is kept until it is this much further than where it was taken up. */
const LINGER_BLOCKS = 32;
/** A viewer is sent new hulls in a tick until they pass this size. The hull that it stands on never waits. */
const HULL_BYTES_PER_TICK = 16_384;

/** A hull that at least one viewer holds, and what they have all been told of it. */
interface Channel {
  readonly hull: Hull;
  readonly log: GridLog;
  readonly state: HullState;
  course: Course;
  components: Hull["components"];
  /** This tick's operations. */
  readonly changes: ByteWriter;
  holders: number;
}

/** Sends hulls whole to the viewers that can see any part of them, and then their changes, encoded once. */
export class HullFeed {
  private readonly tables: Tables;
  private readonly channels = new Map<Frame, Channel>();
  private readonly region = new Float64Array(6);
  private readonly eye = new Float64Array(3);
  private readonly near: Frame[] = [];

  constructor(tables: Tables) {
    this.tables = tables;
    tables.observers.push({
      editing: (frame, chunk, edit) => this.channels.get(frame)?.log.noteEdit(chunk, edit),
      blockDataChanged: (frame, place, index, data) => this.channels.get(frame)?.log.noteData(place, index, data),
    });
  }

  /** Call once a tick, before `send`. */
  encode(): void {
    for (const channel of this.channels.values()) {
      const { hull, log, changes } = channel;
      changes.length = 0;
      changes.uint(OP.hull);
      changes.uint(hull.id);
      const bare = changes.length;
      for (const edited of log.edited) {
        const chunk = hull.vessel.frame.grid.chunks.at(edited);
        if (chunk && edited.isOverflowing) log.writeChunk(changes, chunk);
        else changes.append(edited.changes.bytes.subarray(0, edited.changes.length));
      }
      log.endTick();
      if (channel.course !== hull.vessel.course) writeCourse(changes, hull.vessel.course);
      channel.course = hull.vessel.course;
      if (channel.components !== hull.components) writeHullComponents(changes, hull.components);
      channel.components = hull.components;
      channel.state.writeChanges(changes, hull.vessel);
      if (changes.length === bare) changes.length = 0;
    }
  }

  /** With `hasRoom` false the viewer gets changes, but no new hull other than its own. */
  send(viewer: Viewer, hasRoom: boolean): void {
    const { space, fleet, game } = this.tables;
    const { hulls, frame: bytes } = viewer;
    if (hulls.size === 0 && fleet.hulls.size === 0) return;
    const home = space.frameOf(viewer.player.slot);
    const blocks = Math.max(game.view.terrain, game.view.entities);
    space.copyWorldPosition(viewer.player.slot, this.eye);
    this.lookAround(blocks + LINGER_BLOCKS);
    for (const frame of hulls) {
      const { hull, changes } = this.channels.get(frame) as Channel;
      if (hull.exists && facesMeet(frame.reach, this.region)) bytes.append(changes.bytes.subarray(0, changes.length));
      else {
        bytes.uint(OP.dropHull);
        bytes.uint(frame.id);
        this.release(viewer, frame);
      }
    }
    const end = hasRoom ? bytes.length + HULL_BYTES_PER_TICK : 0;
    if (home.isHull && !hulls.has(home)) this.introduce(viewer, home);
    this.lookAround(blocks);
    for (
      let index = 0, count = space.hulls.near(this.region, this.near);
      index < count && bytes.length < end;
      index++
    ) {
      if (!hulls.has(this.near[index])) this.introduce(viewer, this.near[index]);
    }
  }

  forget(viewer: Viewer): void {
    for (const frame of viewer.hulls) this.release(viewer, frame);
  }

  private lookAround(blocks: number): void {
    for (let side = 0; side < 6; side++) this.region[side] = this.eye[side % 3] + (side < 3 ? -blocks : blocks);
  }

  private introduce({ hulls, frame: bytes }: Viewer, frame: Frame): void {
    const channel = this.channels.get(frame) ?? this.open(frame);
    const { vessel } = channel.hull;
    channel.holders++;
    hulls.add(frame);
    bytes.uint(OP.newHull);
    bytes.uint(frame.id);
    for (const chunk of frame.grid.chunks.items) channel.log.writeChunk(bytes, chunk);
    writeCourse(bytes, vessel.course);
    writeHullComponents(bytes, channel.hull.components);
    new HullState().writeChanges(bytes, vessel);
  }

  private open(frame: Frame): Channel {
    const hull = this.tables.fleet.hulls.get(frame.id) as Hull;
    const { course } = hull.vessel;
    const channel = {
      hull,
      course,
      components: hull.components,
      log: new GridLog(hull.blocks),
      state: new HullState(),
      changes: new ByteWriter(),
      holders: 0,
    };
    channel.state.writeChanges(channel.changes, hull.vessel);
    this.channels.set(frame, channel);
    return channel;
  }

  private release(viewer: Viewer, frame: Frame): void {
    viewer.hulls.delete(frame);
    if (--(this.channels.get(frame) as Channel).holders === 0) this.channels.delete(frame);
  }
}

function writeCourse(writer: ByteWriter, course: Course): void {
  writer.uint(OP.course);
  COURSE_FIELD.write(writer, course);
}
