import { Decoder, Encoder, type Schema, StateView } from "@colyseus/schema";
import type { Side } from "../harness/benchmark.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import type { Model, Room } from "./colyseus-models.ts";
import { checkPose } from "./pose-check.ts";
import { ENTITY_COUNT, type Frame, POSE, type Traffic, VIEWER_COUNT } from "./trace.ts";

/** Room for the first patch, so that the encoder never has to start again. */
Encoder.BUFFER_SIZE = 256 * 1024;
const KEYS = Array.from({ length: ENTITY_COUNT }, (_, entity) => entity.toString(36));
const NOBODY: Uint16Array = new Uint16Array(0);

/**
 * Replays our trace through @colyseus/schema, with a StateView for each viewer that holds just what ours saw. Only
 * encoding is timed: assigning the fields and keeping the views up to date are free, though our side pays for both.
 */
export class ColyseusFeed<Body extends Schema & { yaw: number }> implements Side {
  readonly traffic: Traffic = { bytes: 0, sightings: 0 };
  private readonly model: Model<Body>;
  private readonly frameAt: (tick: number) => Frame;
  private readonly bodies: Body[];
  private readonly encoder: Encoder<Room<Body>>;
  private readonly views = Array.from({ length: VIEWER_COUNT }, () => new StateView());
  private readonly decoders: Decoder<Room<Body>>[];
  private readonly patches: Uint8Array[] = [];
  private tick = 0;

  constructor(model: Model<Body>, frameAt: (tick: number) => Frame) {
    const room = model.createRoom();
    this.model = model;
    this.frameAt = frameAt;
    this.encoder = new Encoder(room);
    this.bodies = KEYS.map(() => model.createBody());
    for (const [entity, body] of this.bodies.entries()) room.bodies.set(KEYS[entity], body);
    this.decoders = this.views.map(() => new Decoder(model.createRoom()));
  }

  before(): void {
    const { tick } = this;
    const frame = this.frameAt(tick);
    const last = this.frameAt(Math.max(0, tick - 1));
    for (const [entity, body] of this.bodies.entries()) {
      this.model.write(body, poseOf(frame, entity), poseOf(last, entity), tick);
    }
    for (const [viewer, view] of this.views.entries()) {
      this.updateView(view, tick === 0 ? NOBODY : last.visible[viewer], frame.visible[viewer]);
    }
  }

  run(): void {
    const { encoder, views, patches } = this;
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    const sharedOffset = cursor.offset;
    for (let viewer = 0; viewer < views.length; viewer++) {
      // Each patch is a copy, so all views can be written to the same, cached, part of the buffer.
      cursor.offset = sharedOffset;
      patches[viewer] = encoder.encodeView(views[viewer], sharedOffset, cursor);
    }
    encoder.discardChanges();
  }

  after(): void {
    const frame = this.frameAt(this.tick);
    for (const [viewer, decoder] of this.decoders.entries()) {
      decoder.decode(this.patches[viewer]);
      this.checkDecoded(decoder.state, frame, frame.visible[viewer]);
      this.traffic.bytes += this.patches[viewer].length;
      this.traffic.sightings += frame.visible[viewer].length;
    }
    this.tick++;
  }

  /** Both lists are in rising order. */
  private updateView(view: StateView, held: Uint16Array, wanted: Uint16Array): void {
    let next = 0;
    for (const entity of wanted) {
      while (next < held.length && held[next] < entity) view.remove(this.bodies[held[next++]]);
      if (held[next] === entity) next++;
      else view.add(this.bodies[entity]);
    }
    while (next < held.length) view.remove(this.bodies[held[next++]]);
  }

  private checkDecoded({ bodies }: Room<Body>, frame: Frame, visible: Uint16Array): void {
    const { model } = this;
    const { name } = model.precision;
    if (bodies.size !== visible.length) {
      throw new WrongAnswer(`${name}: expected ${visible.length} entities in a view, decoded ${bodies.size}`);
    }
    for (const entity of visible) {
      const body = bodies.get(KEYS[entity]);
      if (body === undefined) throw new WrongAnswer(`${name}: a view lacks entity ${entity}`);
      checkPose(frame, entity, model.read(body, this.tick), body.yaw, model.precision);
    }
  }
}

function poseOf({ poses }: Frame, entity: number): Float64Array {
  return poses.subarray(entity * POSE.stride, (entity + 1) * POSE.stride);
}
