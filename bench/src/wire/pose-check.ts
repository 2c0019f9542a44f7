import { type ReadonlyVec3, wrapAngle } from "keelstone";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { type Frame, POSE } from "./trace.ts";

/** How far a side's decoded state may be from the truth. */
export interface Precision {
  readonly name: string;
  /** On each axis. */
  readonly blocks: number;
  readonly radians: number;
}

export function checkPose(frame: Frame, entity: number, position: ReadonlyVec3, yaw: number, within: Precision): void {
  const { poses } = frame;
  const row = entity * POSE.stride;
  let isNear = Math.abs(wrapAngle(yaw - poses[row + POSE.yaw])) <= within.radians;
  for (let axis = 0; axis < 3; axis++) isNear &&= Math.abs(position[axis] - poses[row + axis]) <= within.blocks;
  if (isNear) return;
  const truth = poses.subarray(row, row + POSE.stride);
  throw new WrongAnswer(`${within.name}: expected entity ${entity} at [${truth}], decoded [${position},${yaw}]`);
}
