import { LATTICE_STEP } from "../math/lattice.ts";
import type { Frame } from "../space/frame.ts";
import { PLACE, type Space } from "../space/space.ts";
import { BODY, type Bodies, FLAG } from "./bodies.ts";
import type { Drive } from "./drive.ts";
import { isUpright } from "./foreign-contacts.ts";
import type { Homes } from "./homes.ts";
import { CORNER_BLOCKS } from "./stride.ts";

/** A rider may cruise if its height and its step height together are at most this. */
export const MAX_RIDER_BLOCKS = 4;

const region = new Float64Array(6);
const near: Frame[] = [];

/**
 * Most steps are over level, plain ground with nothing in the way or along a wall, and are only an addition. This recognises them,
 * and leaves every other step to the full sweep, whose result it never differs from.
 *
 * A body remembers a rectangle within which that holds, and reads the grid's masks again when it leaves it.
 */
export class Cruise {
  private readonly space: Space;
  private readonly bodies: Bodies;
  private readonly homes: Homes;
  private readonly drive: Drive;
  /** Where the step would end, as x and z. */
  private readonly target = new Float64Array(2);

  constructor(space: Space, bodies: Bodies, homes: Homes, drive: Drive) {
    this.space = space;
    this.bodies = bodies;
    this.homes = homes;
    this.drive = drive;
  }

  /** For a body that ended its last step walking freely on plain blocks. Returns whether it made the step. */
  step(slot: number): boolean {
    const { bodies, drive, space } = this;
    const { rows } = bodies;
    const { places } = space;
    const row = slot * BODY.stride;
    const place = slot * PLACE.stride;
    const isAboard = (bodies.flags[slot] & FLAG.cruisingAboard) !== 0;
    let stepX = rows[row + BODY.wish];
    let stepZ = rows[row + BODY.wish + 2];
    if (isAboard || stepX !== rows[row + BODY.velocity] || stepZ !== rows[row + BODY.velocity + 2]) {
      if (!this.planStep(slot)) return false;
      stepX = drive.velocity[0];
      stepZ = drive.velocity[2];
    }
    let x = places[place] + stepX + rows[row + BODY.pushX];
    let z = places[place + 2] + stepZ + rows[row + BODY.pushZ];
    if (bodies.flags[slot] & FLAG.atWall) {
      this.target[0] = x;
      this.target[1] = z;
      if (this.isWalled(slot, 0)) {
        x = places[place];
        stepX = 0;
      } else if (this.isWalled(slot, 1)) {
        z = places[place + 2];
        stepZ = 0;
      } else return false;
    }
    // Whether a body that holds still may sleep is for the full step to say, but a moving hull would only wake it.
    if (x === places[place] && z === places[place + 2] && !(isAboard && this.isUnderWay(slot))) return false;
    const clear = row + BODY.clear;
    if ((+(x >= rows[clear]) & +(z >= rows[clear + 1]) & +(x <= rows[clear + 2]) & +(z <= rows[clear + 3])) === 0) {
      this.target[0] = x;
      this.target[1] = z;
      if (!this.survey(slot)) return false;
    }
    rows[row + BODY.velocity] = stepX;
    rows[row + BODY.velocity + 2] = stepZ;
    rows[row + BODY.pushX] = 0;
    rows[row + BODY.pushZ] = 0;
    if (isAboard) this.addDeckMotion(slot);
    space.move(slot, x, places[place + 1], z);
    return true;
  }

  /** Leaves the step in the drive's velocity. Returns false for a rider whose hull needs the full step. */
  private planStep(slot: number): boolean {
    const { bodies, drive } = this;
    const home = this.space.frameOf(slot);
    if (home.isHull) {
      if (!home.isAlone || !isUpright(home)) return false;
      this.homes.intoHull(slot, home, drive);
    } else {
      for (let axis = 0; axis < 3; axis++) {
        drive.velocity[axis] = bodies.rows[slot * BODY.stride + BODY.velocity + axis];
        drive.up[axis] = axis & 1;
      }
    }
    drive.gripFloor(bodies.rows, slot * BODY.stride, bodies.movements[slot]);
    return true;
  }

  private isUnderWay(slot: number): boolean {
    const { before, now } = this.space.frameOf(slot);
    return !before.equals(now);
  }

  /** Turns the velocity in a rider's row from its deck's terms into the world's. */
  private addDeckMotion(slot: number): void {
    const { drive } = this;
    const { rows } = this.bodies;
    const row = slot * BODY.stride;
    drive.velocity[0] = rows[row + BODY.velocity];
    drive.velocity[2] = rows[row + BODY.velocity + 2];
    this.homes.outOfHull(slot, this.space.frameOf(slot), drive);
    for (let axis = 0; axis < 3; axis++) {
      rows[row + BODY.velocity + axis] = drive.velocity[axis];
      rows[row + BODY.air + axis] = drive.medium[axis];
    }
  }

  /** Whether the body is walking squarely into a wall, on x or on z, that it is flush with and cannot step onto. */
  private isWalled(slot: number, isOnZ: number): boolean {
    const { places } = this.space;
    const place = slot * PLACE.stride;
    const half = places[place + PLACE.half];
    const from = places[place + 2 * isOnZ];
    const move = this.target[isOnZ] - from;
    const face = from + half * (1 - 2 * +(move < 0));
    if (face !== Math.floor(face) || move * this.bodies.rows[slot * BODY.stride + BODY.wish + 2 * isOnZ] <= 0)
      return false;
    const wall = (face | 0) - +(move < 0);
    // The sweep along x comes first, so it meets the wall at the old z, and the one along z at the new x.
    const beside = Math.floor(isOnZ ? this.target[0] : places[place + 2]) | 0;
    const above = this.bodies.movements[slot].stepHeight | 0;
    const isSquarely = half >= CORNER_BLOCKS && above < places[place + PLACE.height] && Math.abs(move) < 1;
    if (!isSquarely || wall >> 5 !== Math.floor(from) >> 5) return false;
    const y = (places[place + 1] | 0) + above;
    const x = isOnZ ? beside : wall;
    const z = isOnZ ? wall : beside;
    const { grid } = this.space.frameOf(slot);
    const chunk = grid.find(x >> 5, y >> 5, z >> 5);
    return chunk !== undefined && ((grid.occupancy.words[chunk.page + (((z & 31) << 5) | (x & 31))] >> y) & 1) === 1;
  }

  /** Returns whether the way to the target is clear and ends on a floor, and if so remembers the rectangle around it. */
  private survey(slot: number): boolean {
    const { target, space } = this;
    const { grid, isHull } = space.frameOf(slot);
    const { places } = space;
    const place = slot * PLACE.stride;
    const half = places[place + PLACE.half];
    const moveX = target[0] - places[place];
    const moveZ = target[1] - places[place + 2];
    // The columns under the target, and those that the whole move passes over.
    const left = Math.floor(target[0] - half) | 0;
    const right = Math.ceil(target[0] + half) | 0;
    const back = Math.floor(target[1] - half) | 0;
    const front = Math.ceil(target[1] + half) | 0;
    const minX = Math.floor(target[0] - half - (moveX + Math.abs(moveX)) / 2) | 0;
    const endX = Math.ceil(target[0] + half - (moveX - Math.abs(moveX)) / 2) | 0;
    const minZ = Math.floor(target[1] - half - (moveZ + Math.abs(moveZ)) / 2) | 0;
    const endZ = Math.ceil(target[1] + half - (moveZ - Math.abs(moveZ)) / 2) | 0;
    // A full step would read this far up and down, and wait if any of it were unknown.
    const feet = places[place + 1] | 0;
    const tall = Math.ceil(places[place + PLACE.height]) | 0;
    const { reachCells } = this.bodies.movements[slot];
    const lowest = feet - reachCells - grid.palette.overhangCells;
    const highest = feet + tall + reachCells - 1;
    const isInOneChunk = ((minX ^ (endX - 1)) | (minZ ^ (endZ - 1))) >> 5 === 0 && highest - lowest < 31;
    if (!isInOneChunk || Math.abs(moveX) + Math.abs(moveZ) > 1) return false;
    const lower = grid.find(minX >> 5, lowest >> 5, minZ >> 5);
    const upper = (lowest ^ highest) >> 5 === 0 ? lower : grid.find(minX >> 5, highest >> 5, minZ >> 5);
    if (lower === undefined || upper === undefined || !lower.plain || !upper.plain) return false;
    if (!isHull && space.hulls.all.length > 0 && this.isNearHull(slot)) return false;

    const words = grid.occupancy.words;
    const shift = lowest & 31;
    let filled = 0;
    let floors = 0;
    let floor = 0;
    for (let z = minZ; z < endZ; z++) {
      for (let x = minX; x < endX; x++) {
        const column = ((z & 31) << 5) | (x & 31);
        // Bit 0 is the cell under the feet.
        const bits =
          ((words[lower.page + column] >>> shift) | ((words[upper.page + column] << 1) << (31 - shift))) >>>
          (feet - 1 - lowest);
        const isFloor = bits & 1 & +(x >= left) & +(x < right) & +(z >= back) & +(z < front);
        filled |= bits;
        floors += isFloor;
        floor += (column - floor) * isFloor;
      }
    }
    if (floors === 0 || (filled & ((2 << tall) - 2)) !== 0) return false;

    const rows = this.bodies.rows;
    const clear = slot * BODY.stride + BODY.clear;
    rows[clear] = left + half;
    rows[clear + 1] = back + half;
    rows[clear + 2] = right - half;
    rows[clear + 3] = front - half;
    if (floors === (right - left) * (front - back)) return true;
    // Part of it is over a drop, so it has to stay over one floor that it has.
    for (let axis = 0; axis < 2; axis++) {
      const cell = axis === 0 ? (minX & ~31) + (floor & 31) : (minZ & ~31) + (floor >> 5);
      rows[clear + axis] = Math.max(rows[clear + axis], cell - half + LATTICE_STEP);
      rows[clear + 2 + axis] = Math.min(rows[clear + 2 + axis], cell + 1 + half - LATTICE_STEP);
    }
    return true;
  }

  private isNearHull(slot: number): boolean {
    this.space.copyFaces(slot, region);
    const spare = region[3] - region[0] + region[4] - region[1] + this.bodies.movements[slot].reachCells + 3;
    for (let side = 0; side < 6; side++) region[side] += side < 3 ? -spare : spare;
    return this.space.hulls.near(region, near) > 0;
  }
}
