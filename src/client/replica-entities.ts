import { FLAG } from "../physics/bodies.ts";
import { readComponent, readIntroduction, readShape, type Shape } from "../protocol/entity-ops.ts";
import { MAX_PERIOD_TICKS, Motion } from "../protocol/motion.ts";
import { applySample } from "../protocol/sample.ts";
import { readPlace } from "../protocol/terrain-ops.ts";
import { type ByteReader, MalformedError } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import type { Entity } from "../world/entity.ts";
import { newProfile } from "../world/player.ts";
import type { Tables } from "../world/tables.ts";
import { Trail } from "./trail.ts";

interface HeldStream {
  readonly frame: Frame;
  readonly motion: Motion;
  /** The tick that it has been advanced to. */
  tick: number;
  /** How many members, from the first, are where they were at an earlier step. */
  stale: number;
}

/** Applies what the server says of entities. One that is in no stream at the end of a frame has left the view. */
export class ReplicaEntities {
  /** By slot. */
  readonly trails: Trail[] = [];
  /** Those that came into view and went out of it, for the client to take. */
  readonly entered: Entity[] = [];
  readonly left: Entity[] = [];
  /** The longest period among the streams of the newest frame. */
  longestPeriod = 1;
  private readonly tables: Tables;
  private readonly streams = new Map<number, HeldStream>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  reset(): void {
    this.streams.clear();
  }

  /** The next frame's tick need not follow the last's. */
  restart(): void {
    const { bodies } = this.tables.physics;
    this.reset();
    for (const slot of this.trails.keys()) {
      this.trails[slot] = new Trail();
      bodies.setFlag(slot, FLAG.commanded, false);
    }
  }

  readKeyframe(reader: ByteReader, frameOf: (id: number) => Frame): void {
    const motion = new Motion(readPlace(reader));
    const frame = frameOf(reader.uint());
    this.streams.set(reader.uint(), { frame, motion, tick: this.tables.tick, stale: 0 });
    motion.readMembers(reader);
  }

  readMotion(reader: ByteReader, handle: number): void {
    const stream = this.held(handle);
    stream.motion.readChanges(reader);
    stream.tick = this.tables.tick;
    stream.stale = 0;
  }

  readPeriod(reader: ByteReader): void {
    const stream = this.held(reader.uint());
    this.catchUp(stream);
    stream.motion.period = 1 + reader.uint(MAX_PERIOD_TICKS - 1);
  }

  readLeave(reader: ByteReader): void {
    const stream = this.held(reader.uint());
    this.catchUp(stream);
    stream.motion.remove(reader.uint(--stream.stale));
  }

  readEnter(reader: ByteReader): void {
    const stream = this.held(reader.uint());
    this.catchUp(stream);
    stream.motion.readMembers(reader);
  }

  readDrop(reader: ByteReader): void {
    this.streams.delete(reader.uint());
  }

  readIntroduction(reader: ByteReader): void {
    const { tables } = this;
    const id = reader.uint();
    const { kind, owner, name } = readIntroduction(reader, tables.game);
    const known = tables.entity(id);
    if (known) {
      const player = tables.players.get(id);
      if (player && name !== undefined) player.profile.name = name;
      this.reshape(known.slot, kind);
      for (const component of tables.game.components.all) tables.putComponent(known.slot, component, undefined);
      return;
    }
    const profile = name === undefined ? undefined : newProfile(name);
    const entity = tables.add({
      ...kind,
      id,
      kind,
      owner,
      frame: tables.space.terrain,
      position: [0, 0, 0],
      components: new Map(),
      profile,
    });
    this.trails[entity.slot] = new Trail();
    this.entered.push(entity);
  }

  readShape(reader: ByteReader): void {
    this.reshape(this.slotOf(reader.uint()), readShape(reader, this.tables.game));
  }

  readComponent(reader: ByteReader): void {
    this.tables.putComponent(this.slotOf(reader.uint()), ...readComponent(reader, this.tables.game));
  }

  finishFrame(): void {
    const { tables, trails } = this;
    let members = 0;
    this.longestPeriod = 1;
    for (const stream of this.streams.values()) {
      const { motion } = stream;
      this.catchUp(stream);
      members += motion.ids.length;
      if (motion.ids.length > 0) this.longestPeriod = Math.max(this.longestPeriod, motion.period);
      for (let index = 0; index < motion.ids.length; index++) {
        const slot = this.slotOf(motion.ids[index]);
        if (trails[slot].newestTick === tables.tick) throw new MalformedError("it has an entity in two places");
        applySample(tables, slot, stream.frame, motion, index);
        trails[slot].record(tables, slot, index >= stream.stale);
      }
    }
    if (members === tables.entities.count) return;
    for (const [slot, entity] of tables.handles.entries()) {
      if (entity.slot !== slot || trails[slot].newestTick === tables.tick) continue;
      tables.remove(slot);
      this.left.push(entity);
    }
  }

  private reshape(slot: number, { half, height, layer }: Shape): void {
    this.tables.space.resize(slot, half, height);
    this.tables.space.setLayer(slot, layer);
  }

  private catchUp(stream: HeldStream): void {
    const { tick } = this.tables;
    if (stream.tick === tick) return;
    const steps = stream.motion.stepsAt(tick);
    if (steps) stream.motion.advanceAsPredicted();
    stream.stale = steps ? 0 : stream.motion.ids.length;
    stream.tick = tick;
  }

  private held(handle: number): HeldStream {
    const stream = this.streams.get(handle);
    if (stream === undefined) throw new MalformedError("it names a stream that was never sent");
    return stream;
  }

  private slotOf(id: number): number {
    const slot = this.tables.entities.slotOf(id);
    if (slot === undefined) throw new MalformedError("it names an entity that was never introduced");
    return slot;
  }
}
