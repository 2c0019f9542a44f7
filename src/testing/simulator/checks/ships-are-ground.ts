import { LATTICE_STEP, TICKS_PER_SECOND } from "../../../math/lattice.ts";
import { length3, type Vec3 } from "../../../math/vector.ts";
import { BODY, FLAG } from "../../../physics/bodies.ts";
import { TERRAIN_ID } from "../../../space/frame.ts";
import type { CheckMaker } from "../check.ts";
import {
  boxAround,
  boxesOverlap,
  boxIn,
  centreOf,
  describeOverlap,
  gridOf,
  overlapsOf,
  solidIn,
  toWorld,
} from "../plain-geometry.ts";
import { type Body, isSame, type Moment, nameOf } from "../witness.ts";

/** The promised 2^-16, and the rounding of a converted centre to the lattice. */
const ALLOWED_DEPTH = 1 / 65_536 + 2 * LATTICE_STEP;
/** A player's late commands can all be stepped at once, so a rider is known to be idle only after longer than that. */
const IDLE_TICKS = 10;

/** No body is in a grid other than its home unless it is squeezed, and an idle rider stays exactly where it is. */
export const shipsAreGround: CheckMaker = ({ rig, witness }, report) => {
  const stillSince = new Map<number, number>();

  function checkApart(body: Body, gridId: number): void {
    const { world } = rig;
    const { now, before, placed } = witness;
    const box = boxIn(now, gridId, body);
    const bounds = world.hull(gridId)?.bounds;
    if (bounds && !boxesOverlap(box, bounds, 1)) return;
    const overlap = solidIn(gridOf(world, gridId), box, ALLOWED_DEPTH);
    if (overlap === undefined || witness.wasPlaced(body) || witness.wasEditedAt(gridId, box)) return;
    if (placed.has(gridId) || placed.has(body.homeId) || (bounds && !before.hulls.has(gridId))) return;
    const { min, max } = boxAround(centreOf(now, body).map(Math.floor) as Vec3, Math.ceil(Math.max(...body.size)) + 2);
    if (body.entity.waiting || !world.isLoaded(min, max)) return;
    report(`${nameOf(body.entity)} is not squeezed, and is ${describeOverlap(overlap)} of grid ${gridId}`);
  }

  /** The most that the deck has lately asked of the rider's grip, in blocks per second squared. */
  function demandOn({ entity, homeId, position }: Body): number {
    const path = Array.from({ length: IDLE_TICKS + 1 }, (_, ago) => witness.at(rig.world.tick - ago) as Moment);
    const points = path.map((moment) => toWorld(moment, homeId, position));
    const bends = points
      .slice(2)
      .map((point, at) =>
        length3(...(point.map((part, axis) => part - 2 * points[at + 1][axis] + points[at][axis]) as Vec3)),
      );
    const above = toWorld(witness.now, homeId, [position[0], position[1] + 1, position[2]]);
    const slope = length3(above[0] - points[0][0], 0, above[2] - points[0][2]);
    return Math.max(...bends) * TICKS_PER_SECOND * TICKS_PER_SECOND + entity.movement.gravity * slope;
  }

  function isLeftAlone(was: Body): boolean {
    const { now, before } = witness;
    const nearAnother = [TERRAIN_ID, ...now.hulls.keys()].some((gridId) => {
      const { min, max } = boxIn(now, gridId, was);
      const around = { min: min.map((part) => part - 1) as Vec3, max: max.map((part) => part + 1) as Vec3 };
      const found = overlapsOf(gridOf(rig.world, gridId), around);
      return gridId === was.homeId ? witness.wasEditedAt(gridId, around) : found.length > 0;
    });
    const isCrowded = [...before.bodies.values(), ...now.bodies.values()].some(
      (other) => other.entity !== was.entity && boxesOverlap(boxIn(now, was.homeId, other), was.box, 1),
    );
    return !nearAnother && !isCrowded && solidIn(gridOf(rig.world, was.homeId), was.box) === undefined;
  }

  function checkStill(body: Body): void {
    const { entity, homeId, position } = body;
    const { tick, tables } = rig.world;
    const { bodies } = tables.physics;
    const row = entity.slot * BODY.stride;
    const was = witness.before.bodies.get(entity.id);
    const wishes = bodies.rows[row + BODY.wish] !== 0 || bodies.rows[row + BODY.wish + 2] !== 0;
    const isIdle =
      was?.homeId === homeId &&
      entity.grounded &&
      !entity.inFluid &&
      !wishes &&
      !bodies.has(entity.slot, FLAG.wantsJump) &&
      !witness.driven.has(entity.id) &&
      !witness.wasPlaced(body);
    const since = stillSince.get(entity.id) ?? tick;
    if (isIdle && isSame(was.position, position)) {
      stillSince.set(entity.id, since);
      return;
    }
    stillSince.delete(entity.id);
    if (!isIdle || tick - since < IDLE_TICKS || !isLeftAlone(was)) return;
    if (demandOn(was) < entity.movement.grip * bodies.rows[row + BODY.friction])
      report(`${nameOf(entity)} was idle on hull ${homeId}, and slid from [${was.position}] to [${position}]`);
  }

  return {
    started: () => stillSince.clear(),
    ticked() {
      const { bodies, hulls } = witness.now;
      for (const body of bodies.values()) {
        if (body.homeId !== TERRAIN_ID) checkStill(body);
        if (body.squeezed) continue;
        if (body.homeId !== TERRAIN_ID) checkApart(body, TERRAIN_ID);
        for (const id of hulls.keys()) if (id !== body.homeId) checkApart(body, id);
      }
    },
  };
};
