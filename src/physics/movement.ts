import { floorShape, perTick, snap, TICKS_PER_SECOND } from "../math/lattice.ts";
import { checkObject } from "../schema/checks.ts";
import type { Field } from "../schema/field.ts";
import { objectField, t } from "../schema/types.ts";

export const MAX_SPEED = 1_000_000;
export const MAX_STEP_BLOCKS = 8;
export const DEFAULT_GRAVITY = 28;

/** How a body moves, in blocks and seconds. */
export interface MovementSettings {
  /** A player's walking speed. Other bodies go at the velocity passed to `walk`. */
  readonly speed: number;
  /** Multiplies a player's speed while sprinting. */
  readonly sprintFactor: number;
  /** Multiplies a player's speed while crouching. */
  readonly crouchFactor: number;
  /** The share of its height that a body keeps while crouching. */
  readonly crouchHeight: number;
  readonly jumpHeight: number;
  /** The highest ledge that it walks up, and the deepest drop that it walks down without leaving the ground. */
  readonly stepHeight: number;
  readonly gravity: number;
  /** Gravity stops speeding up a fall here. */
  readonly fallSpeed: number;
  /** The greatest acceleration on ground of friction 1, on a ladder, and in flight. */
  readonly grip: number;
  /** The greatest acceleration while steering through the air. */
  readonly airGrip: number;
  /** The rate, per second, at which the air slows it. A fall then tends to `gravity / drag`. */
  readonly drag: number;
  /** How many blocks it can glide for each that it sinks. With 0 it cannot glide. */
  readonly glideRatio: number;
  /** Water is 1. It floats with this share of its height under water. */
  readonly density: number;
  /** Multiplies its speed while it swims. */
  readonly swimFactor: number;
  /** "walls" includes ladders. */
  readonly climbs: "ladders" | "walls" | "nothing";
  readonly climbSpeed: number;
  /** A flying body has no weight, and steers on all three axes. */
  readonly flies: boolean;
  /** Whether it pushes other such bodies, and is pushed by them. */
  readonly pushes: boolean;
}

const rate = (value: number, max = MAX_SPEED): Field<number> => t.number({ min: 0, max, default: value });

export const MOVEMENT_FIELD: Field<MovementSettings> = objectField(
  {
    speed: rate(4.3, 10_000),
    sprintFactor: rate(1.4, 100),
    crouchFactor: rate(0.35, 100),
    crouchHeight: t.number({ min: 0.25, max: 1, default: 0.8 }),
    jumpHeight: rate(1.25, 10_000),
    stepHeight: rate(1, MAX_STEP_BLOCKS),
    gravity: rate(DEFAULT_GRAVITY),
    fallSpeed: rate(78),
    grip: rate(60, 1e9),
    airGrip: rate(20, 1e9),
    drag: rate(0, 1000),
    glideRatio: rate(0, 100),
    density: t.number({ min: 0.01, max: 1000, default: 0.8 }),
    swimFactor: rate(0.6, 100),
    climbs: t.oneOf(["ladders", "walls", "nothing"]),
    climbSpeed: rate(3),
    flies: t.boolean(),
    pushes: t.boolean({ default: true }),
  },
  "movement",
);

const TICKS_SQUARED = TICKS_PER_SECOND * TICKS_PER_SECOND;

/** Settings in the mover's units, which are blocks and ticks. Never changes, so bodies share one. */
export class Movement {
  readonly settings: MovementSettings;
  /** On the lattice, so that a whole tick's gravity is too. */
  readonly halfGravity: number;
  readonly fallStep: number;
  readonly jumpStep: number;
  readonly climbStep: number;
  readonly grip: number;
  readonly airGrip: number;
  readonly stepHeight: number;
  /** How many cells above and below its box a step on level ground reads. */
  readonly reachCells: number;

  constructor(settings: MovementSettings) {
    this.settings = settings;
    this.halfGravity = snap(settings.gravity / TICKS_SQUARED / 2);
    this.fallStep = perTick(settings.fallSpeed);
    this.jumpStep = snap(Math.sqrt(4 * this.halfGravity * settings.jumpHeight));
    this.climbStep = perTick(settings.climbSpeed);
    this.grip = settings.grip / TICKS_SQUARED;
    this.airGrip = settings.airGrip / TICKS_SQUARED;
    this.stepHeight = floorShape(settings.stepHeight);
    this.reachCells = Math.ceil(this.stepHeight + Math.max(this.halfGravity, 1 / 1024) + 1 / 1024) | 0;
  }

  /** The defaults for a body of this height. A short body takes short steps. */
  static forHeight(height: number): Movement {
    return new Movement({ ...MOVEMENT_FIELD.initial, stepHeight: Math.min(1, 0.6 * height) });
  }

  with(changes: Partial<MovementSettings>, path: string): Movement {
    return new Movement(MOVEMENT_FIELD.check({ ...this.settings, ...checkObject(changes, path) }, path));
  }
}

/** Throws an `InputError` for what `entity.setMovement` would refuse. */
export function checkMovement(changes: Partial<MovementSettings>, path: string): void {
  Movement.forHeight(1).with(changes, path);
}
