import { perTick } from "../math/lattice.ts";
import { cos, sin, TURN } from "../math/trigonometry.ts";
import { clamp } from "../math/vector.ts";
import { BODY, FLAG } from "../physics/bodies.ts";
import { VESSEL } from "../physics/hull/vessel.ts";
import type { Movement } from "../physics/movement.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import { CONTROL_BIT } from "./controls.ts";
import type { Tables } from "./tables.ts";

export const LOOK_STEPS_PER_TURN = 65_536;
export const STICK_STEPS = 127;

export interface ControlEvent {
  readonly control: number;
  readonly pressed: boolean;
}

/** What a player did during one client tick. It is whole numbers throughout, so both ends step the very same input. */
export interface Command {
  /** A stick's lean to the right and forwards, each within ±`STICK_STEPS`. The direction controls add to it. */
  readonly right: number;
  readonly forward: number;
  /** The frame that `yaw` is in, so that a rider faces the same way on deck at both ends. */
  readonly frameId: number;
  readonly yaw: number;
  readonly pitch: number;
  /** A bit for each control that is down at the end of the tick. */
  readonly held: number;
  /** Presses and releases, in the order that they happened. */
  readonly events: readonly ControlEvent[];
}

export const IDLE_COMMAND: Command = { right: 0, forward: 0, frameId: 0, yaw: 0, pitch: 0, held: 0, events: [] };

export function turnTo(tables: Tables, slot: number, { frameId, yaw, pitch }: Command): void {
  const home = tables.space.frameOf(slot);
  const named = frameId === TERRAIN_ID ? tables.space.terrain : tables.fleet.hulls.get(frameId)?.vessel.frame;
  const { rows } = tables.physics.bodies;
  rows[slot * BODY.stride + BODY.pitch] = (pitch * TURN) / LOOK_STEPS_PER_TURN;
  // A yaw on a hull that has gone means nothing, so the body faces as it did until its client has heard.
  if (named === undefined) return;
  const turn = named === home ? 0 : named.now.yaw - home.now.yaw;
  rows[slot * BODY.stride + BODY.yaw] = (yaw * TURN) / LOOK_STEPS_PER_TURN + turn;
}

/** Steps a player's body once. `movement` is the settings that their client knew of when it made the command. */
export function runCommand(tables: Tables, slot: number, command: Command, movement: Movement): void {
  const { bodies, mover } = tables.physics;
  const { speed, sprintFactor, crouchFactor, flies } = movement.settings;
  // A control that was pressed and released within the tick still counts for the tick.
  let active = command.held;
  for (const { control, pressed } of command.events) if (pressed) active |= 1 << control;
  const axis = (positive: number, negative: number): number =>
    +((active & positive) !== 0) - +((active & negative) !== 0);

  let right = command.right / STICK_STEPS + axis(CONTROL_BIT.right, CONTROL_BIT.left);
  let forward = command.forward / STICK_STEPS + axis(CONTROL_BIT.forward, CONTROL_BIT.back);
  const vessel = tables.physics.vessels.get(tables.space.frameOf(slot));
  if (vessel?.course.pilot === tables.entities.ids[slot]) {
    vessel.state.set(
      [clamp(forward, -1, 1), 0 - clamp(right, -1, 1), axis(CONTROL_BIT.jump, CONTROL_BIT.crouch)],
      VESSEL.helm,
    );
    right = 0;
    forward = 0;
    active = 0;
  }
  const up = flies ? axis(CONTROL_BIT.jump, CONTROL_BIT.crouch) : 0;
  const crouches = !flies && (active & CONTROL_BIT.crouch) !== 0;
  const factor =
    crouches || bodies.has(slot, FLAG.crouching) ? crouchFactor : active & CONTROL_BIT.sprint ? sprintFactor : 1;
  const pace = (speed * factor) / Math.max(1, Math.sqrt(right * right + forward * forward + up * up));
  turnTo(tables, slot, command);
  const yaw = bodies.rows[slot * BODY.stride + BODY.yaw];
  const sine = sin(yaw) * pace;
  const cosine = cos(yaw) * pace;
  const x = perTick(right * cosine - forward * sine);
  bodies.setVector(slot, BODY.wish, x, perTick(up * pace), perTick(-right * sine - forward * cosine));
  bodies.setWant(slot, FLAG.wantsJump, !flies && (active & CONTROL_BIT.jump) !== 0);
  bodies.setWant(slot, FLAG.wantsCrouch, crouches);

  const current = bodies.movements[slot];
  if (movement !== current) bodies.setMovement(slot, movement);
  mover.stepBody(slot);
  if (movement !== current) bodies.setMovement(slot, current);
}
