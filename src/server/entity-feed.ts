import { NO_ENTITY } from "../entity/entity-table.ts";
import { OP } from "../protocol/server-messages.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import { chunkOf } from "../voxel/chunk.ts";
import type { Tables } from "../world/tables.ts";
import { Details } from "./details.ts";
import { Interest, removeFrom, type WatchedCell } from "./interest.ts";
import { type Membership, Stream } from "./stream.ts";
import type { Viewer } from "./viewer.ts";
import type { Visibility } from "./visibility.ts";

/** Sends entities to viewers. Each stream is encoded once, and a viewer's share is a few copied ranges of bytes. */
export class EntityFeed implements Membership {
  guarded: Uint8Array = new Uint8Array(0);
  leastPeriod = 1;
  private readonly tables: Tables;
  private readonly visibility: Visibility;
  /** For the terrain, and for each hull that has a viewer. */
  private readonly interests = new Map<Frame, Interest>();
  private readonly position = new Float64Array(3);
  private readonly details: Details;
  /** By slot. Entities in cells that nobody watches have none. */
  private readonly streamOf: (Stream | undefined)[] = [];
  /** By id, the stream that each entity left during this tick. */
  private readonly departures = new Map<number, Stream>();
  private readonly freeHandles: number[] = [];
  private handleCount = 0;
  private readonly scratch = new ByteWriter();

  constructor(tables: Tables, visibility: Visibility) {
    this.tables = tables;
    this.visibility = visibility;
    this.details = new Details(tables);
  }

  left(slot: number, id: number, stream: Stream): void {
    this.streamOf[slot] = undefined;
    this.departures.set(id, stream);
  }

  /** Call for each viewer that is being sent this tick's frame, once it has its hulls and before `send`. */
  follow(viewer: Viewer): void {
    const { space } = this.tables;
    const { hulls, watchedHulls } = viewer;
    space.copyWorldPosition(viewer.player.slot, this.position);
    this.interestIn(space.terrain).follow(viewer, this.position);
    if (hulls.size === 0 && watchedHulls.size === 0) return;
    for (const frame of watchedHulls) if (!hulls.has(frame)) this.forgetHull(viewer, frame);
    for (const frame of hulls) {
      if (frame.riders.size === 0 && !watchedHulls.has(frame)) continue;
      watchedHulls.add(frame);
      this.interestIn(frame).follow(viewer, this.position);
    }
  }

  wasSent(viewer: Viewer, slot: number, tick: number): boolean {
    const stream = this.streamOf[slot];
    if (stream === undefined || !viewer.held.has(stream)) return false;
    return tick > (viewer.hiddenUntil.get(this.tables.handles[slot]) ?? -Infinity);
  }

  /** The viewer holds no stream after this. */
  forget(viewer: Viewer): void {
    this.interests.get(this.tables.space.terrain)?.forget(viewer);
    for (const frame of viewer.watchedHulls) this.forgetHull(viewer, frame);
  }

  send(viewers: ReadonlyMap<number, Viewer>): void {
    if (viewers.size > 0) {
      this.guarded = this.visibility.markGuarded(this.guarded);
      for (const { cells } of this.interests.values()) for (const cell of cells.items) this.encodeMotion(cell);
      this.admitArrivals();
      this.details.encodeShared(this.streamOf);
      for (const { cells } of this.interests.values()) for (const cell of cells.items) this.deliver(cell);
    }
    this.details.finish(this.streamOf, viewers);
    if (this.departures.size > 0) this.departures.clear();
  }

  private interestIn(frame: Frame): Interest {
    const known = this.interests.get(frame);
    if (known) return known;
    const interest = new Interest(frame, this.tables.game.view.entities, (viewer, cell) => {
      for (const stream of cell.shared ? [cell.shared, ...cell.guarded] : cell.guarded) {
        this.drop(viewer, stream);
        if (cell.viewers.length === 0) this.close(stream);
      }
    });
    this.interests.set(frame, interest);
    return interest;
  }

  private forgetHull(viewer: Viewer, frame: Frame): void {
    const interest = this.interestIn(frame);
    interest.forget(viewer);
    viewer.watchedHulls.delete(frame);
    if (interest.watches.size === 0) this.interests.delete(frame);
  }

  private encodeMotion({ shared, guarded }: WatchedCell): void {
    shared?.encodeMotion(this.tables, this);
    for (let index = guarded.length - 1; index >= 0; index--) {
      const stream = guarded[index];
      stream.encodeMotion(this.tables, this);
      if (stream.size > 0) continue;
      for (const viewer of [...stream.holders]) this.drop(viewer, stream);
      this.close(stream);
      // The others keep their order, or a viewer could tell from it that a hidden one had gone.
      guarded.splice(index, 1);
    }
  }

  private admitArrivals(): void {
    const { tables, streamOf } = this;
    const { ids, end } = tables.entities;
    const { places } = tables.space;
    while (streamOf.length < end) streamOf.push(undefined);
    for (let slot = 0; slot < end; slot++) {
      if (streamOf[slot] !== undefined || ids[slot] === NO_ENTITY) continue;
      const row = slot * PLACE.stride;
      const cell = this.interests
        .get(tables.space.frameOf(slot))
        ?.cells.get(chunkOf(places[row]), chunkOf(places[row + 1]), chunkOf(places[row + 2]));
      if (cell === undefined) continue;
      const stream = this.streamFor(cell, slot);
      const from = this.departures.get(ids[slot]);
      if (from === undefined) this.details.forgetChanges(slot);
      stream.admit(tables, { slot, from });
      streamOf[slot] = stream;
    }
  }

  /** A guarded stream's handle is odd and made from its entity's id, so no other handle hints that it exists. */
  private streamFor(cell: WatchedCell, slot: number): Stream {
    if (this.guarded[slot] === 0) {
      cell.shared ??= new Stream(this.freeHandles.pop() ?? 2 * this.handleCount++, cell, false);
      return cell.shared;
    }
    const stream = new Stream(2 * this.tables.entities.ids[slot] + 1, cell, true);
    cell.guarded.push(stream);
    return stream;
  }

  private deliver({ shared, guarded, viewers, joiners }: WatchedCell): void {
    if (shared) {
      this.sendChanges(shared);
      if (joiners.length > 0 && shared.size > 0) this.sendKeyframe(shared, joiners.splice(0));
    }
    for (const stream of guarded) {
      const newcomers: Viewer[] = [];
      for (const viewer of viewers) {
        if (!this.visibility.canSee(viewer.player, stream.slotAt(0))) {
          viewer.hiddenUntil.set(this.tables.handles[stream.slotAt(0)], this.tables.tick);
          this.drop(viewer, stream);
        } else if (!viewer.held.has(stream)) newcomers.push(viewer);
      }
      this.sendChanges(stream);
      if (newcomers.length > 0) this.sendKeyframe(stream, newcomers);
    }
  }

  /** No work here is for each pair of a viewer and an entity, so a crowd costs little more than copying its bytes. */
  private sendChanges(stream: Stream): void {
    const { changes, arrivals, holders } = stream;
    stream.encodeArrivals();
    if (changes.length === 0) return;
    if (arrivals.length > 0) this.introduceArrivals(stream);
    const bytes = changes.bytes.subarray(0, changes.length);
    for (const viewer of holders) viewer.frame.append(bytes);
  }

  private introduceArrivals(stream: Stream): void {
    const { scratch, details, tables } = this;
    const slotsFrom = new Map<Stream | undefined, number[]>();
    for (const { slot, from } of stream.arrivals.splice(0)) {
      if (slotsFrom.get(from)?.push(slot) === undefined) slotsFrom.set(from, [slot]);
    }
    for (const [from, slots] of slotsFrom) {
      const strangers = stream.holders.filter(({ held }) => !from || (held.get(from) ?? Infinity) >= tables.tick);
      if (strangers.length === 0) continue;
      scratch.length = 0;
      for (const slot of slots) details.writePublic(scratch, slot);
      this.sendScratch(strangers, slots);
    }
  }

  private sendKeyframe(stream: Stream, viewers: readonly Viewer[]): void {
    const { scratch, details } = this;
    const slots = stream.motion.ids.map((_, index) => stream.slotAt(index));
    scratch.length = 0;
    stream.writeKeyframe(scratch);
    for (const slot of slots) details.writePublic(scratch, slot);
    this.sendScratch(viewers, slots);
    for (const viewer of viewers) {
      viewer.held.set(stream, this.tables.tick);
      stream.holders.push(viewer);
    }
  }

  /** It introduces the entities in `slots`, so their owners get their private components after it. */
  private sendScratch(viewers: readonly Viewer[], slots: readonly number[]): void {
    const bytes = this.scratch.bytes.subarray(0, this.scratch.length);
    for (const viewer of viewers) viewer.frame.append(bytes);
    this.details.sendOwned(viewers, slots);
  }

  private drop(viewer: Viewer, stream: Stream): void {
    if (!viewer.held.delete(stream)) return;
    removeFrom(stream.holders, viewer);
    viewer.frame.uint(OP.dropStream);
    viewer.frame.uint(stream.handle);
  }

  private close(stream: Stream): void {
    for (let index = 0; index < stream.size; index++) this.streamOf[stream.slotAt(index)] = undefined;
    if (!stream.isGuarded) this.freeHandles.push(stream.handle);
  }
}
