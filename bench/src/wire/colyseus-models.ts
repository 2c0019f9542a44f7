import { type MapSchema, type Schema, type SchemaType, schema, t } from "@colyseus/schema";
import { type ReadonlyVec3, wrapAngle } from "keelstone";
import type { Precision } from "./pose-check.ts";
import { POSE } from "./trace.ts";

export type Room<Body> = Schema & { bodies: MapSchema<Body> };

/** One way for a Colyseus game to describe its entities. */
export interface Model<Body extends Schema & { yaw: number }> {
  readonly precision: Precision;
  createRoom(): Room<Body>;
  createBody(): Body;
  /** Writes the truth, and the truth one tick before it, as two rows of the trace. */
  write(body: Body, pose: Float64Array, lastPose: Float64Array, tick: number): void;
  /** Where a client takes the body to be. */
  read(body: Body, tick: number): ReadonlyVec3;
}

const PlainBody = schema({ x: t.float32(), y: t.float32(), z: t.float32(), yaw: t.float32() }, "PlainBody");
const PlainRoom = schema({ bodies: t.map(PlainBody).view() }, "PlainRoom");

/** Values are rounded before they are assigned, so a change too small for a float32 is not sent. */
export const FLOAT32: Model<SchemaType<typeof PlainBody>> = {
  precision: { name: "@colyseus/schema", blocks: 1 / 4096, radians: 1e-6 },
  createRoom: () => new PlainRoom(),
  createBody: () => new PlainBody(),
  write(body, pose) {
    body.x = Math.fround(pose[POSE.x]);
    body.y = Math.fround(pose[POSE.y]);
    body.z = Math.fround(pose[POSE.z]);
    body.yaw = Math.fround(pose[POSE.yaw]);
  },
  read: ({ x, y, z }) => [x, y, z],
};

const ReckonedBody = schema(
  {
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    yaw: t.float32(),
    stepX: t.float32(),
    stepY: t.float32(),
    stepZ: t.float32(),
    sinceTick: t.uint16(),
  },
  "ReckonedBody",
);
const ReckonedRoom = schema({ bodies: t.map(ReckonedBody).view() }, "ReckonedRoom");

/** Clients carry each body on in a straight line, and it is corrected only once that is visibly wrong. */
export const DEAD_RECKONING: Model<SchemaType<typeof ReckonedBody>> = {
  precision: { name: "@colyseus/schema with dead reckoning", blocks: 0.05, radians: 0.05 },
  createRoom: () => new ReckonedRoom(),
  createBody: () => new ReckonedBody({ x: 0, y: 0, z: 0, yaw: 0, stepX: 0, stepY: 0, stepZ: 0, sinceTick: 0 }),
  write(body, pose, lastPose, tick) {
    const { blocks, radians } = this.precision;
    if (Math.abs(wrapAngle(body.yaw - pose[POSE.yaw])) > radians) body.yaw = Math.fround(pose[POSE.yaw]);
    if (this.read(body, tick).every((guess, axis) => Math.abs(guess - pose[axis]) <= blocks)) return;
    body.x = Math.fround(pose[POSE.x]);
    body.y = Math.fround(pose[POSE.y]);
    body.z = Math.fround(pose[POSE.z]);
    body.stepX = Math.fround(pose[POSE.x] - lastPose[POSE.x]);
    body.stepY = Math.fround(pose[POSE.y] - lastPose[POSE.y]);
    body.stepZ = Math.fround(pose[POSE.z] - lastPose[POSE.z]);
    body.sinceTick = tick;
  },
  read({ x, y, z, stepX, stepY, stepZ, sinceTick }, tick) {
    const ticks = tick - sinceTick;
    return [x + ticks * stepX, y + ticks * stepY, z + ticks * stepZ];
  },
};
