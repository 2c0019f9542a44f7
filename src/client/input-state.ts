import type { Placement } from "../math/placement.ts";
import { TURN, wrapAngle } from "../math/trigonometry.ts";
import { clamp } from "../math/vector.ts";
import { MAX_EVENTS_PER_COMMAND } from "../protocol/client-messages.ts";
import type { Frame } from "../space/frame.ts";
import { type Command, type ControlEvent, LOOK_STEPS_PER_TURN, STICK_STEPS } from "../world/command.ts";

/** What the player is doing now, and what they have pressed and released since the last command. */
export class InputState {
  /** In `frame`, so that the player turns with the deck. */
  yaw = 0;
  frame: Frame | undefined;
  pitch = 0;
  private right = 0;
  private forward = 0;
  private held = 0;
  private events: ControlEvent[] = [];

  look(yaw: number, pitch: number): void {
    this.yaw = wrapAngle(yaw);
    this.pitch = clamp(pitch, -Math.PI / 2, Math.PI / 2);
  }

  /** Keeps the player facing the same way in the world when its home changes. */
  enter(frame: Frame, placementOf: (frame: Frame) => Placement): void {
    if (frame === this.frame) return;
    this.yaw = wrapAngle(this.yaw + (this.frame ? placementOf(this.frame).yaw : 0) - placementOf(frame).yaw);
    this.frame = frame;
  }

  steer(right: number, forward: number): void {
    this.right = Math.round(right * STICK_STEPS) + 0;
    this.forward = Math.round(forward * STICK_STEPS) + 0;
  }

  /** Past the limit of events, `held` still tells the server how the tick ended. */
  set(control: number, pressed: boolean): void {
    if (((this.held & (1 << control)) !== 0) === pressed) return;
    this.held ^= 1 << control;
    if (this.events.length < MAX_EVENTS_PER_COMMAND) this.events.push({ control, pressed });
  }

  takeCommand(): Command {
    const { right, forward, held, events } = this;
    const yaw = Math.round((this.yaw * LOOK_STEPS_PER_TURN) / TURN) & (LOOK_STEPS_PER_TURN - 1);
    this.events = [];
    return {
      right,
      forward,
      frameId: this.frame?.id ?? 0,
      yaw,
      pitch: Math.round((this.pitch * LOOK_STEPS_PER_TURN) / TURN) + 0,
      held,
      events,
    };
  }
}
