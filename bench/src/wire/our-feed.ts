import type { Client } from "keelstone/client";
import type { Side } from "../harness/benchmark.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { checkPose, type Precision } from "./pose-check.ts";
import type { Session } from "./session.ts";
import { ENTITY_COUNT, type Frame, POSE, type Traffic, VIEW_BLOCKS } from "./trace.ts";

const PRECISION: Precision = { name: "Keelstone", blocks: 1 / 4096, radians: (2 * Math.PI) / 1024 };

/** Our side: times `server.replicate`, checks what every client decodes, and records the trace for the peers. */
export class OurFeed implements Side {
  /** Counts every byte that the clients receive, their own unrounded state and any terrain included. */
  readonly traffic: Traffic = { bytes: 0, sightings: 0 };
  readonly frames: Frame[] = [];
  private readonly session: Session;
  private readonly numbers: Map<number, number>;

  constructor(session: Session) {
    this.session = session;
    this.numbers = new Map(session.entities.map(({ id }, number) => [id, number]));
  }

  before(): void {
    this.session.simulate();
  }

  run(): void {
    this.session.server.replicate();
  }

  after(): void {
    const { session, traffic } = this;
    const poses = new Float64Array(ENTITY_COUNT * POSE.stride);
    for (const [number, entity] of session.entities.entries()) {
      if (entity.waiting) throw new WrongAnswer(`Keelstone: entity ${number} is waiting for ground`);
      poses.set([...entity.position, entity.yaw], number * POSE.stride);
    }
    traffic.bytes -= this.bytesReceived();
    session.deliver();
    traffic.bytes += this.bytesReceived();
    const visible: Uint16Array[] = [];
    const frame: Frame = { poses, visible };
    for (const [viewer, { client }] of session.viewers.entries()) {
      visible.push(this.checkDecoded(client, frame));
      checkNoneMissing(viewer, frame);
      traffic.sightings += visible[viewer].length;
    }
    this.frames.push(frame);
  }

  private bytesReceived(): number {
    return this.session.viewers.reduce((bytes, { client }) => bytes + client.stats.bytesReceived, 0);
  }

  /** Returns the numbers of the entities that a client holds. */
  private checkDecoded(client: Client, frame: Frame): Uint16Array {
    if (client.status !== "playing") throw new WrongAnswer(`Keelstone: a client stopped. ${client.closeReason}`);
    const numbers = client.world.entities().map((entity) => {
      const number = this.numbers.get(entity.id);
      if (number === undefined) throw new WrongAnswer(`Keelstone: a client holds an unknown entity, ${entity.id}`);
      // A client's own entity is predicted, so what was sent of it is elsewhere.
      const position = entity.id === client.id ? client.confirmedPosition : entity.position;
      checkPose(frame, number, position, entity.yaw, PRECISION);
      return number;
    });
    return Uint16Array.from(numbers).sort();
  }
}

function checkNoneMissing(viewer: number, { poses, visible }: Frame): void {
  const seen = visible[viewer];
  for (let entity = 0, next = 0; entity < ENTITY_COUNT; entity++) {
    if (next < seen.length && seen[next] === entity) {
      next++;
      continue;
    }
    const x = poses[entity * POSE.stride + POSE.x] - poses[viewer * POSE.stride + POSE.x];
    const y = poses[entity * POSE.stride + POSE.y] - poses[viewer * POSE.stride + POSE.y];
    const z = poses[entity * POSE.stride + POSE.z] - poses[viewer * POSE.stride + POSE.z];
    if (x * x + y * y + z * z <= VIEW_BLOCKS * VIEW_BLOCKS) {
      throw new WrongAnswer(`Keelstone: viewer ${viewer} was not sent entity ${entity}, which is in range`);
    }
  }
}
