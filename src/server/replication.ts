import { mix } from "../math/hash.ts";
import { MOVEMENT_FIELD } from "../physics/movement.ts";
import { BUNDLE, OP, writeMessage, writeNotice } from "../protocol/server-messages.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Simulation } from "../world/simulation.ts";
import type { Tables } from "../world/tables.ts";
import { ChunkFeed } from "./chunk-feed.ts";
import type { Connection } from "./connection.ts";
import { EntityFeed } from "./entity-feed.ts";
import { HullFeed } from "./hull-feed.ts";
import type { Traffic } from "./monitor.ts";
import type { Pilot } from "./pilot.ts";
import type { Viewer } from "./viewer.ts";
import type { Visibility } from "./visibility.ts";

/** What may wait for a stalled client before it is dropped. */
export const MAX_MAIL_BYTES = 4_194_304;

/** For each level of strain: the ticks from one step of a cell to the next, and the frames that share a write. */
const SHEDDING = [
  { period: 1, bundle: 1 },
  { period: 2, bundle: 1 },
  { period: 3, bundle: 2 },
  { period: 4, bundle: 3 },
];

/** A connection that is playing. */
export interface Seat {
  readonly connection: Connection;
  readonly viewer: Viewer;
  readonly pilot: Pilot;
}

/** Turns each tick into one frame for each client. */
export class Replication {
  readonly chunks: ChunkFeed;
  private readonly tables: Tables;
  private readonly hulls: HullFeed;
  private readonly entities: EntityFeed;
  /** By the id of the player. */
  private readonly viewers = new Map<number, Viewer>();
  private readonly writer = new ByteWriter();
  private readonly sent: Traffic["sent"];

  constructor(simulation: Simulation, visibility: Visibility, sent: Traffic["sent"]) {
    this.sent = sent;
    this.tables = simulation.tables;
    this.chunks = new ChunkFeed(this.tables, simulation.ground);
    this.hulls = new HullFeed(this.tables);
    this.entities = new EntityFeed(this.tables, visibility);
  }

  add(viewer: Viewer): void {
    this.viewers.set(viewer.player.id, viewer);
  }

  remove(viewer: Viewer): void {
    this.viewers.delete(viewer.player.id);
    this.forget(viewer);
  }

  /** Whether a viewer is being sent an entity, and has not been kept from it since `tick`. */
  wasSent(viewer: Viewer, slot: number, tick: number): boolean {
    return this.entities.wasSent(viewer, slot, tick);
  }

  send(seats: readonly Seat[], strain: number): void {
    const { period, bundle } = SHEDDING[strain];
    this.entities.leastPeriod = period;
    const kicks = this.sortPosts();
    this.hulls.encode();
    // Starting at a different seat each tick shares out the budget for chunks.
    const first = mix(this.tables.tick, 0) >>> 0;
    for (let index = 0; index < seats.length; index++) this.beginFrame(seats[(index + first) % seats.length]);
    this.chunks.endTick();
    this.entities.send(this.viewers);
    for (const seat of seats) if (!seat.connection.flow.isStalled) this.finishFrame(seat, bundle > 1);
    // A write to a socket empties the processor's caches, so the writes come last, and together.
    for (const { connection, viewer } of seats) {
      const reason = kicks?.get(viewer.player.id);
      const isDue = (this.tables.tick + viewer.player.id) % bundle === 0 || reason !== undefined;
      if (viewer.bundle.length > 0 && isDue) connection.flush(viewer.bundle);
      else if (viewer.frame.length > 0 && !connection.flow.isStalled) connection.flush(viewer.frame);
      if (viewer.mail.length > MAX_MAIL_BYTES) connection.refuse("slow-reader", "The client fell too far behind.");
      if (reason !== undefined) connection.refuse("kicked", reason);
    }
  }

  private forget(viewer: Viewer): void {
    this.entities.forget(viewer);
    this.hulls.forget(viewer);
  }

  /** Encodes each post once, and adds it to its viewers' mail. Returns the kicks, by player. */
  private sortPosts(): Map<number, string> | undefined {
    let kicks: Map<number, string> | undefined;
    for (const post of this.tables.outbox.take()) {
      if ("kick" in post) {
        kicks = (kicks ?? new Map()).set(post.to, post.kick);
        continue;
      }
      if ("notice" in post) writeNotice(this.writer, post.notice);
      else writeMessage(this.writer, post.message, post.value);
      const bytes = this.writer.take();
      if (post.to !== undefined) this.viewers.get(post.to)?.mail.append(bytes);
      else for (const viewer of this.viewers.values()) viewer.mail.append(bytes);
    }
    return kicks;
  }

  private beginFrame({ connection: { flow, inputs }, viewer }: Seat): void {
    const wasStalled = flow.isStalled;
    flow.isStalled = wasStalled ? !flow.isDrained : flow.isFull;
    if (flow.isStalled) {
      if (!wasStalled) this.forget(viewer);
      this.chunks.skip(viewer);
      return;
    }
    viewer.frame.length = 0;
    viewer.frame.uint(BUNDLE + this.tables.tick - flow.sentTick);
    viewer.own.write(viewer.frame, this.tables, viewer.player.slot, inputs.commandsDone, inputs.isBackedUp);
    if (wasStalled) viewer.frame.uint(OP.reset);
    const beforeChunks = viewer.frame.length;
    this.sent.player += beforeChunks;
    this.chunks.send(viewer, flow.hasRoomForChunks);
    const beforeHulls = viewer.frame.length;
    this.hulls.send(viewer, flow.hasRoomForChunks);
    this.sent.chunks += beforeHulls - beforeChunks;
    this.sent.hulls += viewer.frame.length - beforeHulls;
    // `finishFrame` counts all that is in the frame by then as entities.
    this.sent.entities -= viewer.frame.length;
    this.entities.follow(viewer);
  }

  private finishFrame({ connection, viewer, pilot }: Seat, isBundled: boolean): void {
    const { tables } = this;
    const { frame, bundle, mail, player } = viewer;
    const beforePlayer = frame.length;
    const movement = tables.physics.bodies.movements[player.slot];
    if (movement !== viewer.movement) {
      frame.uint(OP.movement);
      MOVEMENT_FIELD.write(frame, movement.settings);
      viewer.movement = movement;
      pilot.sentMovement(movement);
    }
    if (tables.dayShiftHours !== viewer.dayShiftHours) {
      frame.uint(OP.dayShift);
      frame.float(tables.dayShiftHours);
      viewer.dayShiftHours = tables.dayShiftHours;
    }
    this.sent.entities += beforePlayer;
    this.sent.player += frame.length - beforePlayer;
    this.sent.messages += mail.length;
    if (mail.length > 0) frame.append(mail.take());
    connection.flow.sent(tables.tick, frame.length);
    if (!isBundled && bundle.length === 0) return;
    if (bundle.length === 0) bundle.uint(BUNDLE);
    bundle.blob(frame.bytes.subarray(0, frame.length));
    frame.length = 0;
  }
}
