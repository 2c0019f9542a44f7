import { Placement } from "../math/placement.ts";
import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import { TELEPORT_BLOCKS, WAS } from "../space/history.ts";
import { PLACE } from "../space/space.ts";
import { EYE_SHARE } from "./entity.ts";
import type { Tables } from "./tables.ts";

/** Times travel in whole parts of a tick. */
export const TICK_PARTS = 256;

/** The moment that a client drew when it acted. */
export interface Moment {
  /** Other bodies are drawn in the past, at this tick. */
  readonly bodiesTick: number;
  /** Hulls are drawn at the tick that the client predicts. Its fraction is also how far the player is into their step. */
  readonly hullsTick: number;
}

/** Where things were in what a player saw: from a server's history, a client's trails, or a `Sighting`. */
export interface Past {
  /** In the world. */
  readonly eye: ReadonlyVec3;
  /**
   * How far sideways and up or down a collider may be now from where it was, and the `History.marksAt` the whole tick
   * before that, from which it may have been a `step` away. Without it, only `candidates` are tested, and the index is not searched.
   */
  readonly slack:
    | { readonly aside: number; readonly rise: number; readonly step: number; readonly marks: Int32Array }
    | undefined;
  /** The slots to test whatever the index says. */
  readonly candidates: readonly number[];
  /** The hulls that may have been in a box of the world. */
  hullsNear(region: Float64Array): readonly Frame[];
  placementOf(hull: Frame): Placement;
  /** Writes a `WAS` row, or returns false if the entity was not there. */
  colliderOf(slot: number, out: Float64Array): boolean;
  wasVisible(slot: number): boolean;
}

/** The part of a past that one action depended on, as plain numbers. With it the action can be run again. */
export interface Sighting {
  /** The eye, and then for each hull its id, origin and rotation. */
  readonly view: Float64Array;
  /** For each entity its id and a `WAS` row. */
  readonly bodies: Float64Array;
}

const HULL_NUMBERS = 8;

export function makeSighting(
  eye: ReadonlyVec3,
  hulls: ReadonlyMap<Frame, Placement>,
  bodies: ReadonlyMap<number, Float64Array>,
): Sighting {
  const sighting = {
    view: new Float64Array(3 + HULL_NUMBERS * hulls.size),
    bodies: new Float64Array((1 + WAS.stride) * bodies.size),
  };
  let at = 0;
  for (; at < 3; at++) sighting.view[at] = eye[at];
  for (const [{ id }, { origin, rotation }] of hulls) {
    sighting.view.set([id, ...origin, ...rotation], at);
    at += HULL_NUMBERS;
  }
  at = 0;
  for (const [id, row] of bodies) {
    sighting.bodies[at++] = id;
    for (let part = 0; part < WAS.stride; part++) sighting.bodies[at++] = row[part];
  }
  return sighting;
}

export function pastFrom(tables: Tables, { view, bodies }: Sighting): Past {
  const hulls = new Map<Frame, Placement>();
  const rows = new Map<number, Float64Array>();
  for (let at = 3; at < view.length; at += HULL_NUMBERS) {
    const frame = tables.fleet.hulls.get(view[at])?.vessel.frame;
    if (frame) hulls.set(frame, Placement.read(view, at + 1));
  }
  for (let at = 0; at < bodies.length; at += 1 + WAS.stride) {
    const slot = tables.entities.slotOf(bodies[at]);
    if (slot !== undefined) rows.set(slot, bodies.subarray(at, at + 1 + WAS.stride));
  }
  return {
    eye: [view[0], view[1], view[2]],
    slack: undefined,
    candidates: [...rows.keys()],
    hullsNear: () => [...hulls.keys()].filter((frame) => tables.physics.vessels.has(frame)),
    placementOf: (hull) => hulls.get(hull) ?? hull.now,
    colliderOf(slot, out) {
      const row = rows.get(slot);
      if (row?.[0] !== tables.entities.ids[slot]) return false;
      out.set(row.subarray(1));
      return true;
    },
    wasVisible: () => true,
  };
}

/** A player's last step, along which their client draws them. */
export class LastStep {
  private frame: Frame | undefined;
  private readonly from: Vec3 = [0, 0, 0];
  private readonly to: Vec3 = [0, 0, 0];

  take({ space }: Tables, slot: number, step: () => void): void {
    this.frame = space.frameOf(slot);
    for (let axis = 0; axis < 3; axis++) this.from[axis] = space.places[slot * PLACE.stride + axis];
    step();
    for (let axis = 0; axis < 3; axis++) this.to[axis] = space.places[slot * PLACE.stride + axis];
  }

  /** Where the eye was in the world. If anything else has moved the player since, it is where they are. */
  eyeAt({ space }: Tables, slot: number, { hullsTick }: Moment, placementOf: Past["placementOf"]): Vec3 {
    const { from, to } = this;
    const frame = space.frameOf(slot);
    const feet = space.positionOf(slot);
    const isOnStep = frame === this.frame && distance(feet, to) === 0 && distance(from, to) <= TELEPORT_BLOCKS;
    const back = isOnStep ? Math.ceil(hullsTick) - hullsTick : 0;
    const eye = feet.map((part, axis) => part + back * (from[axis] - part)) as Vec3;
    eye[1] += EYE_SHARE * space.heightOf(slot);
    return frame.isHull ? placementOf(frame).worldPoint(eye) : eye;
  }
}
