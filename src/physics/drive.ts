import { truncate } from "../math/lattice.ts";
import { BODY, type Bodies, FLAG } from "./bodies.ts";
import { X, Y, Z } from "./sweep.ts";

/** What a body's own effort and its weight do in one tick, before it meets anything. */
export class Drive {
  /** The velocity at the end of the tick. */
  readonly velocity = new Float64Array(3);
  /** The displacement during it. */
  readonly travel = new Float64Array(3);
  private grip = 0;

  plan(bodies: Bodies, slot: number): void {
    const { velocity, travel } = this;
    const rows = bodies.rows;
    const row = slot * BODY.stride;
    const flags = bodies.flags[slot];
    const movement = bodies.movements[slot];
    const { flies, climbs } = movement.settings;
    const isGrounded = (flags & FLAG.grounded) !== 0;
    const holds = climbs === "walls" ? FLAG.onLadder | FLAG.atWall : FLAG.onLadder;
    const isClimbing = (flags & holds) !== 0 && climbs !== "nothing";
    const isSteering = rows[row + BODY.wish + X] !== 0 || rows[row + BODY.wish + Z] !== 0;

    if (flies || isClimbing) this.grip = movement.grip;
    else if (isGrounded) this.grip = movement.grip * rows[row + BODY.friction];
    else this.grip = isSteering ? movement.airGrip : 0;
    this.steer(rows, row, flies);

    if (isClimbing && !flies) {
      if (flags & (FLAG.wantsJump | FLAG.atWall)) velocity[Y] = movement.climbStep;
      else velocity[Y] = flags & FLAG.wantsCrouch && !isGrounded ? 0 : 0 - movement.climbStep;
    }
    travel[Y] = velocity[Y];
    if (!isClimbing && !flies) {
      const start = isGrounded && flags & FLAG.wantsJump ? Math.max(velocity[Y], movement.jumpStep) : velocity[Y];
      const slowest = Math.min(start, 0 - movement.fallStep);
      // The mean of the first and last velocity follows the true parabola, so a fall keeps its energy exactly.
      travel[Y] = Math.max(start - movement.halfGravity, slowest);
      velocity[Y] = Math.max(start - 2 * movement.halfGravity, slowest);
    }
    travel[X] = velocity[X] + rows[row + BODY.pushX];
    travel[Z] = velocity[Z] + rows[row + BODY.pushZ];
  }

  /** Moves the velocity towards the wish by at most the grip, and lands on the wish exactly when within reach. */
  private steer(rows: Float64Array, row: number, vertically: boolean): void {
    const velocity = this.velocity;
    const x = rows[row + BODY.velocity + X];
    const y = rows[row + BODY.velocity + Y];
    const z = rows[row + BODY.velocity + Z];
    let changeX = rows[row + BODY.wish + X] - x;
    let changeY = vertically ? rows[row + BODY.wish + Y] - y : 0;
    let changeZ = rows[row + BODY.wish + Z] - z;
    const squared = changeX * changeX + changeY * changeY + changeZ * changeZ;
    if (squared > this.grip * this.grip) {
      const share = this.grip / Math.sqrt(squared);
      changeX = truncate(changeX * share);
      changeY = truncate(changeY * share);
      changeZ = truncate(changeZ * share);
    }
    velocity[X] = x + changeX;
    velocity[Y] = y + changeY;
    velocity[Z] = z + changeZ;
  }
}
