import { snap } from "../math/lattice.ts";
import { cos, sin, wrapAngle } from "../math/trigonometry.ts";
import { Frame } from "../space/frame.ts";
import { ABOARD_BLOCKS } from "../space/hull-index.ts";
import { PLACE, type Space } from "../space/space.ts";
import { BODY, type Bodies, FLAG } from "./bodies.ts";
import { convertBox, NUDGE_BLOCKS } from "./crossing.ts";
import { Drive } from "./drive.ts";
import type { Vessel } from "./hull/vessel.ts";
import { Passage } from "./passage.ts";
import { HIGH, NONE, X, Y, Z } from "./sweep.ts";

const point = new Float64Array(3);
const faces = new Float64Array(6);

/**
 * A body has one home frame and a position in it, but its velocity is the world's. This converts that velocity for
 * a step on a hull, and moves bodies from one home to another.
 */
export class Homes {
  private readonly space: Space;
  private readonly bodies: Bodies;
  private readonly passage = new Passage();
  private readonly drive = new Drive();

  constructor(space: Space, bodies: Bodies) {
    this.space = space;
    this.bodies = bodies;
  }

  /** Sets the drive's velocity to the step that the body would take on its hull if nothing acted on it. */
  intoHull(slot: number, hull: Frame, drive: Drive): void {
    const { velocity, up } = drive;
    this.surfaceStepAt(slot, hull);
    for (let axis = 0; axis < 3; axis++)
      velocity[axis] = this.bodies.rows[slot * BODY.stride + BODY.velocity + axis] - point[axis];
    hull.now.unrotate(velocity);
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] = snap(velocity[axis]);
      up[axis] = hull.now.matrix[3 + axis];
    }
    drive.medium.fill(0);
  }

  /** The reverse, before the body's position is written. The air aboard moves with the hull, and goes on when it leaves. */
  outOfHull(slot: number, hull: Frame, drive: Drive): void {
    const { velocity, medium } = drive;
    this.surfaceStepAt(slot, hull);
    hull.now.rotate(velocity);
    for (let axis = 0; axis < 3; axis++) {
      medium[axis] = point[axis];
      velocity[axis] = snap(velocity[axis]) + point[axis];
    }
  }

  isAboard(slot: number, hull: Frame): boolean {
    const { places } = this.space;
    for (let axis = 0; axis < 3; axis++) {
      const at = places[slot * PLACE.stride + axis];
      const spare = ABOARD_BLOCKS.aside + (axis === Y ? 0 : places[slot * PLACE.stride + PLACE.half]);
      if (at < hull.bounds[axis] - spare || at > hull.bounds[axis + 3] + (axis === Y ? ABOARD_BLOCKS.above : spare))
        return false;
    }
    return true;
  }

  /**
   * Gives a body another home, where it is and as it is moving and facing. Returns false, and changes nothing, if it
   * does not fit there, unless `mustMove` is set.
   */
  change(slot: number, to: Frame, mustMove: boolean): boolean {
    const { space, passage } = this;
    const { rows } = this.bodies;
    const { box } = passage.sweep;
    const from = space.frameOf(slot);
    space.copyFaces(slot, faces);
    convertBox(faces, from.now, to.now, box);
    if (!passage.makeRoom(to.grid, NUDGE_BLOCKS) && !mustMove) return false;
    const half = space.halfOf(slot);
    space.moveToFrame(slot, to, box[X] + half, box[Y], box[Z] + half);

    const row = slot * BODY.stride;
    const turn = from.now.yaw - to.now.yaw;
    const wishX = rows[row + BODY.wish + X];
    const wishZ = rows[row + BODY.wish + Z];
    rows[row + BODY.yaw] = wrapAngle(rows[row + BODY.yaw] + turn);
    rows[row + BODY.wish + X] = snap(wishX * cos(turn) + wishZ * sin(turn));
    rows[row + BODY.wish + Z] = snap(wishZ * cos(turn) - wishX * sin(turn));
    this.bodies.wake(slot);
    return true;
  }

  /** Puts a body that was just placed on a hull at rest there, so that it does not slide while it finds its feet. */
  settleOn(slot: number, vessel: Vessel): void {
    const { frame } = vessel;
    const { sweep } = this.passage;
    const next = new Frame(frame.id, frame.grid);
    next.before.copy(frame.now);
    next.now.copy(frame.now);
    vessel.advance(next.now, vessel.state, 1);
    this.surfaceStepAt(slot, next);
    this.bodies.setVector(slot, BODY.velocity, point[X], point[Y], point[Z]);
    this.bodies.setVector(slot, BODY.air, point[X], point[Y], point[Z]);
    this.space.copyFaces(slot, sweep.box);
    this.passage.makeRoom(frame.grid, NUDGE_BLOCKS);
    const floor = sweep.findFloor();
    if (floor !== NONE && sweep.obstacles.faces[floor + Y + HIGH] === this.space.positionOf(slot)[Y]) {
      this.bodies.setFlag(slot, FLAG.grounded, true);
      this.bodies.rows[slot * BODY.stride + BODY.friction] = this.passage.blockTypeOf(frame.grid, floor)?.friction ?? 1;
    }
    if (!this.isAboard(slot, frame)) this.change(slot, this.space.terrain, true);
  }

  /** Moves a body out of its home's blocks now, if they are loaded, as its next step would. */
  free(slot: number): void {
    const { space, passage } = this;
    const { box } = passage.sweep;
    const half = space.halfOf(slot);
    space.copyFaces(slot, box);
    if (passage.unbury(space.frameOf(slot).grid)) space.move(slot, box[X] + half, box[Y], box[Z] + half);
    this.bodies.wake(slot);
  }

  /** For a rider of a hull that has been teleported from `old`: it goes on moving over the deck as it was. */
  carry(slot: number, old: Frame, hull: Frame): void {
    const { drive } = this;
    this.intoHull(slot, old, drive);
    this.outOfHull(slot, hull, drive);
    this.bodies.setVector(slot, BODY.velocity, drive.velocity[X], drive.velocity[Y], drive.velocity[Z]);
    this.bodies.setVector(slot, BODY.air, drive.medium[X], drive.medium[Y], drive.medium[Z]);
  }

  private surfaceStepAt(slot: number, hull: Frame): void {
    for (let axis = 0; axis < 3; axis++) point[axis] = this.space.places[slot * PLACE.stride + axis];
    hull.toSurfaceStep(point);
    for (let axis = 0; axis < 3; axis++) point[axis] = snap(point[axis]);
  }
}
