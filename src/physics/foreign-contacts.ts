import { snap } from "../math/lattice.ts";
import type { Frame } from "../space/frame.ts";
import type { Passage } from "./passage.ts";
import { HIGH, NONE, Y } from "./sweep.ts";

/** A deck that leans further than 60° is a wall. */
export const LEAST_UPRIGHTNESS = 0.5;
const TOUCH_BLOCKS = 1 / 1024;

const normal = new Float64Array(3);
const surface = new Float64Array(3);
const homeSurface = new Float64Array(3);

export function isUpright(frame: Frame): boolean {
  // The middle of a rotation's matrix is the height of its up axis.
  return frame.now.matrix[4] >= LEAST_UPRIGHTNESS;
}

/** What a body touches in one step in the grids that are not its home, and what that does to its velocity. */
export class ForeignContacts {
  /** A grid whose floor it ends on, with its friction there. */
  support: Frame | undefined;
  friction = 1;
  /** It has bounced off that floor, and so is not standing on it. */
  hasBounced = false;
  /** Something that is no floor holds it up: a wedge, or the side of a hull that has rolled over. */
  isPropped = false;
  /** A grid whose ladder it touches, and one whose wall it walked into. */
  ladder: Frame | undefined;
  wall: Frame | undefined;
  private readonly home: Passage;
  private readonly foreign: Passage;

  constructor(home: Passage, foreign: Passage) {
    this.home = home;
    this.foreign = foreign;
  }

  forget(): void {
    this.support = undefined;
    this.ladder = undefined;
    this.wall = undefined;
    this.hasBounced = false;
    this.isPropped = false;
  }

  /** Call after the foreign passage has run through `other`. */
  note(other: Frame): void {
    const { foreign } = this;
    const { sweep } = foreign;
    if (foreign.stride.metWall) this.wall = other;
    if (!sweep.obstacles.allPlain && sweep.touchesLadder()) this.ladder = other;
    const floor = sweep.floorWithin(TOUCH_BLOCKS);
    if (floor === NONE || !isUpright(other)) return;
    this.support = other;
    this.friction = foreign.blockTypeOf(other.grid, floor)?.friction ?? 1;
  }

  /** Removes the part of a velocity in the home `frame` that approaches a face of `other`, as that face moves. */
  stopAgainst(frame: Frame, other: Frame, axis: number, sign: number, velocity: Float64Array): void {
    const { box } = this.foreign.sweep;
    const homeBox = this.home.sweep.box;
    for (let part = 0; part < 3; part++) {
      normal[part] = part === axis ? sign : 0;
      surface[part] = (box[part] + box[part + HIGH]) / 2;
      homeSurface[part] = (homeBox[part] + homeBox[part + HIGH]) / 2;
    }
    other.toSurfaceStep(surface);
    frame.toSurfaceStep(homeSurface);
    for (let part = 0; part < 3; part++) surface[part] -= homeSurface[part];
    other.now.rotate(normal);
    this.isPropped ||= normal[Y] >= LEAST_UPRIGHTNESS && !isUpright(other);
    frame.now.unrotate(normal);
    frame.now.unrotate(surface);
    let approach = 0;
    for (let part = 0; part < 3; part++) approach -= (velocity[part] - surface[part]) * normal[part];
    if (approach <= 0) return;
    if (axis === Y && sign > 0 && this.support === other && this.home.bounces) {
      const gravity = 2 * this.home.halfGravity;
      const share = this.foreign.blockTypeOf(other.grid, this.foreign.sweep.findFloor())?.bounce ?? 0;
      // The speed before this tick's gravity is at most that of the impact, so no bounce gains energy.
      const rebound = share * (approach - gravity);
      this.hasBounced = rebound > 2 * gravity;
      if (this.hasBounced) approach += rebound;
    }
    for (let part = 0; part < 3; part++) velocity[part] = snap(velocity[part] + approach * normal[part]);
  }
}
