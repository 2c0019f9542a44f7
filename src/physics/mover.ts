import { LATTICE_STEP, perTick } from "../math/lattice.ts";
import type { Frame } from "../space/frame.ts";
import { PLACE, type Space } from "../space/space.ts";
import { BODY, type Bodies, CONTACT_FLAGS, FLAG, MOTION_FLAGS } from "./bodies.ts";
import { Crossing } from "./crossing.ts";
import { Cruise, MAX_RIDER_BLOCKS } from "./cruise.ts";
import { Drive } from "./drive.ts";
import { isUpright, LEAST_UPRIGHTNESS } from "./foreign-contacts.ts";
import type { Homes } from "./homes.ts";
import type { Immersion } from "./immersion.ts";
import { MAX_STEP_BLOCKS } from "./movement.ts";
import { Passage } from "./passage.ts";
import { HIGH, NONE, X, Y, Z } from "./sweep.ts";

/** A body keeps its home while that has a floor this near, whatever else it stands on. */
const HOME_FLOOR_BLOCKS = 1 / 16;
const HARD_LANDING_STEP = perTick(10);
/** The flags that each full step works out afresh. */
const OUTCOME_FLAGS =
  CONTACT_FLAGS | FLAG.cruising | FLAG.cruisingAboard | FLAG.waiting | FLAG.squeezed | FLAG.crushed | FLAG.asleep;

/** On each axis, how far from its box a sleeping body can depend on the ground. */
export const SLEEP_REACH_BLOCKS = [2, MAX_STEP_BLOCKS + 2, 2] as const;

/** A player steps before pushes are worked out, and a body that wants to stand depends on a roof at any height. */
function maySleep(flags: number): boolean {
  const wantsToStand = (flags & (FLAG.crouching | FLAG.wantsCrouch)) === FLAG.crouching;
  return (flags & (FLAG.jostled | FLAG.commanded)) === 0 && !wantsToStand;
}

/** Moves bodies. The server and the predicting client both move every body with `stepBody`. */
export class Mover {
  /** The slots of bodies that have just become squeezed or crushed, for the caller to take. */
  readonly pinched = new Set<number>();
  /** Those that have just landed hard, and the step that the ground took from each. */
  readonly landed = new Map<number, number>();
  private readonly space: Space;
  private readonly bodies: Bodies;
  private readonly homes: Homes;
  private readonly immersion: Immersion;
  private readonly passage = new Passage();
  private readonly drive = new Drive();
  private readonly cruise: Cruise;
  private readonly crossing: Crossing;

  constructor(space: Space, bodies: Bodies, homes: Homes, immersion: Immersion) {
    this.space = space;
    this.bodies = bodies;
    this.homes = homes;
    this.immersion = immersion;
    this.cruise = new Cruise(space, bodies, homes, this.drive);
    this.crossing = new Crossing(space.terrain, space.hulls, this.passage);
  }

  /** Advances one body by one tick. */
  stepBody(slot: number): void {
    if ((this.bodies.flags[slot] & FLAG.cruising) === 0 || !this.cruise.step(slot)) this.stepInFull(slot);
  }

  /** For a player whose command is late. Hulls have moved all the same, so the body has to make way for them. */
  makeWay(slot: number): void {
    const { passage, drive, bodies } = this;
    const oldHome = this.space.frameOf(slot);
    // Its hull may have shrunk, and queries look for a hull's riders only as far out as one can be aboard.
    if (oldHome.isHull && !this.homes.isAboard(slot, oldHome)) this.homes.change(slot, this.space.terrain, true);
    const home = this.space.frameOf(slot);
    const before = bodies.flags[slot];
    this.prepare(slot, home);
    passage.travel.fill(0);
    passage.stride.wish.fill(0);
    passage.isSupported = (before & FLAG.grounded) !== 0;
    if (this.crossing.findOthers(home) === 0 || !this.crossing.solve(drive.velocity, true, passage.isSupported)) return;
    const isInTheWay = this.hasMoved(slot) || this.crossing.isCrushed || this.crossing.isSqueezed;
    if (isInTheWay) this.commit(slot, home, before);
  }

  private stepInFull(slot: number): void {
    const { bodies, passage, drive, crossing } = this;
    const home = this.space.frameOf(slot);
    const row = slot * BODY.stride;
    const before = bodies.flags[slot];
    bodies.flags[slot] = before & ~FLAG.saved;
    if (((before & FLAG.wantsCrouch) === 0) !== ((before & FLAG.crouching) === 0)) this.changeStance(slot, home);
    this.prepare(slot, home);
    drive.plan(bodies, slot);
    bodies.rows[row + BODY.pushX] = 0;
    bodies.rows[row + BODY.pushZ] = 0;
    for (let axis = 0; axis < 3; axis++) passage.travel[axis] = drive.travel[axis];
    crossing.count = 0;
    const isAmongGrids = this.space.hulls.all.length > 0 && crossing.findOthers(home) > 0;
    const isKnown = isAmongGrids
      ? crossing.solve(drive.velocity, (before & FLAG.stepped) === 0, (before & FLAG.grounded) !== 0)
      : passage.run(home.grid);
    if (isKnown) this.commit(slot, home, before);
    else this.wait(slot, isAmongGrids);
  }

  /** A body whose step reached further than a change of ground would wake it from tries again in every tick. */
  private wait(slot: number, isAmongGrids: boolean): void {
    const { box, obstacles } = this.passage.sweep;
    const flags = this.bodies.flags;
    let sleeps = maySleep(flags[slot]) && !isAmongGrids;
    this.space.copyFaces(slot, box);
    for (let axis = 0; axis < 3; axis++) {
      const reach = Math.max(box[axis] - obstacles.region[axis], obstacles.region[axis + HIGH] - box[axis + HIGH]);
      sleeps &&= reach <= SLEEP_REACH_BLOCKS[axis];
    }
    flags[slot] = (flags[slot] & ~(FLAG.cruising | FLAG.asleep)) | FLAG.waiting | (sleeps ? FLAG.asleep : 0);
  }

  /** Loads a body into the drive and the passage. */
  private prepare(slot: number, home: Frame): void {
    const { bodies, passage, drive } = this;
    const { rows } = bodies;
    const row = slot * BODY.stride;
    const movement = bodies.movements[slot];
    const isCrouching = bodies.has(slot, FLAG.crouching);
    this.space.copyFaces(slot, passage.sweep.box);
    if (home.isHull) this.homes.intoHull(slot, home, drive);
    else {
      const isAdrift = !bodies.has(slot, CONTACT_FLAGS) && !movement.settings.flies;
      for (let axis = 0; axis < 3; axis++) {
        drive.velocity[axis] = rows[row + BODY.velocity + axis];
        drive.medium[axis] = isAdrift ? rows[row + BODY.air + axis] : 0;
        drive.up[axis] = +(axis === Y);
      }
    }
    if (home.grid.palette.hasFluids) this.immersion.measure(passage.sweep.box, home, drive.fluid);
    passage.stride.wish[X] = rows[row + BODY.wish + X];
    passage.stride.wish[Z] = rows[row + BODY.wish + Z];
    // A solid ladder is only flush with the body that holds it, and so is gathered only by looking past the box.
    passage.sweep.slack[X] = bodies.has(slot, FLAG.onLadder) ? LATTICE_STEP : 0;
    passage.sweep.slack[Z] = passage.sweep.slack[X];
    passage.stepHeight = movement.stepHeight;
    passage.dropHeight = movement.stepHeight;
    passage.isSupported = false;
    passage.keepsToEdges = isCrouching;
    passage.bounces = !isCrouching && !movement.settings.flies;
    passage.startFall = bodies.has(slot, FLAG.grounded) ? 0 : drive.velocity[Y];
    passage.halfGravity = movement.halfGravity;
  }

  /** Crouches at once, and stands up only where there is room. */
  private changeStance(slot: number, home: Frame): void {
    const { bodies, passage } = this;
    const { sweep } = passage;
    if (bodies.has(slot, FLAG.crouching)) {
      this.space.copyFaces(slot, sweep.box);
      sweep.box[Y + HIGH] = sweep.box[Y] + bodies.rows[slot * BODY.stride + BODY.standingHeight];
      if (!passage.makeRoom(home.grid, 0) || sweep.obstacles.unknown) return;
      passage.travel.fill(0);
      if (this.space.hulls.all.length > 0 && !this.crossing.isClearOfOthers(home, !bodies.has(slot, FLAG.stepped)))
        return;
    }
    bodies.setCrouching(slot, bodies.has(slot, FLAG.wantsCrouch));
  }

  private hasMoved(slot: number): boolean {
    const { box } = this.passage.sweep;
    const { places } = this.space;
    const place = slot * PLACE.stride;
    const half = places[place + PLACE.half];
    return box[X] + half !== places[place + X] || box[Y] !== places[place + Y] || box[Z] + half !== places[place + Z];
  }

  private commit(slot: number, home: Frame, before: number): void {
    const { bodies, passage, drive, crossing } = this;
    const { rows } = bodies;
    const { velocity, medium } = drive;
    const { box, obstacles } = passage.sweep;
    const row = slot * BODY.stride;
    const isOnFloor = passage.floor !== NONE && drive.up[Y] >= LEAST_UPRIGHTNESS;
    const oldFriction = rows[row + BODY.friction];
    let flags = bodies.flags[slot] & ~OUTCOME_FLAGS;
    for (let axis = 0; axis < 3; axis++) if (passage.stopped & (1 << axis)) velocity[axis] = 0;
    if (passage.rebound > 0) velocity[Y] = passage.rebound;
    if (passage.stride.metWall) flags |= FLAG.atWall;
    if (drive.fluid.share > 0) flags |= FLAG.inFluid;
    if (!obstacles.allPlain && passage.sweep.touchesLadder()) flags |= FLAG.onLadder;
    if (isOnFloor) {
      flags |= FLAG.grounded;
      velocity[Y] = 0;
      rows[row + BODY.friction] = passage.blockTypeOf(home.grid, passage.floor)?.friction ?? 1;
    }
    const nextHome = home.isHull || crossing.count > 0 ? this.chooseHome(slot, home, flags) : home;
    if (crossing.count > 0) flags = this.addOtherContacts(slot, flags, before);
    if (home.isHull) this.homes.outOfHull(slot, home, drive);

    const impact = velocity[Y] - rows[row + BODY.velocity + Y];
    if (flags & ~before & FLAG.grounded && impact >= HARD_LANDING_STEP) this.landed.set(slot, impact);

    let hasChanged = ((flags ^ before) & MOTION_FLAGS) !== 0 || oldFriction !== rows[row + BODY.friction];
    for (let axis = 0; axis < 3; axis++) {
      hasChanged ||= velocity[axis] !== rows[row + BODY.velocity + axis];
      rows[row + BODY.velocity + axis] = velocity[axis];
      rows[row + BODY.air + axis] = medium[axis];
    }
    // A player's command holds a jump for as long as it says. Any other body's jump is a single try.
    if (flags & FLAG.commanded) flags |= FLAG.stepped;
    else if (flags & FLAG.wantsJump) {
      flags &= ~FLAG.wantsJump;
      hasChanged = true;
    }
    if (!hasChanged && !this.hasMoved(slot) && maySleep(flags)) flags |= FLAG.asleep;
    if (obstacles.allPlain && crossing.count === 0 && this.mayCruise(slot, home, flags)) {
      flags |= home.isHull ? FLAG.cruising | FLAG.cruisingAboard : FLAG.cruising;
      rows[row + BODY.clear] = Infinity;
    }
    bodies.flags[slot] = flags;
    const half = this.space.places[slot * PLACE.stride + PLACE.half];
    this.space.move(slot, box[X] + half, box[Y], box[Z] + half);
    if (nextHome !== home && isUpright(nextHome) && this.homes.change(slot, nextHome, false)) return;
    if (!home.isHull) return;
    const isAboard = this.homes.isAboard(slot, home);
    if (!isAboard || !isUpright(home)) this.homes.change(slot, this.space.terrain, !isAboard);
  }

  private mayCruise(slot: number, home: Frame, flags: number): boolean {
    const { settings, stepHeight } = this.bodies.movements[slot];
    const isWalkingFreely =
      (flags & ~FLAG.atWall & (MOTION_FLAGS | FLAG.wantsJump | FLAG.wantsCrouch)) === FLAG.grounded;
    if (!isWalkingFreely || settings.flies || settings.climbs === "walls") return false;
    return !home.isHull || this.space.heightOf(slot) + stepHeight <= MAX_RIDER_BLOCKS;
  }

  /** `flags` are the body's contacts with its home alone. */
  private chooseHome(slot: number, home: Frame, flags: number): Frame {
    const { crossing } = this;
    const { contacts } = crossing;
    const { sweep } = this.passage;
    const fluid = this.drive.fluid.share > 0 ? this.immersion.source : undefined;
    if (fluid?.isHull) return fluid;
    if (flags & FLAG.grounded || (crossing.count > 0 && crossing.isCrushed)) return home;
    if (crossing.count > 0 && contacts.support) {
      sweep.rest.fill(0);
      sweep.slack[Y] = HOME_FLOOR_BLOCKS;
      sweep.gather(home.grid);
      const hasFloor = this.drive.up[Y] >= LEAST_UPRIGHTNESS && sweep.floorWithin(HOME_FLOOR_BLOCKS) !== NONE;
      return hasFloor ? home : contacts.support;
    }
    const { climbs } = this.bodies.movements[slot].settings;
    if (climbs !== "nothing" && flags & (climbs === "walls" ? FLAG.onLadder | FLAG.atWall : FLAG.onLadder)) return home;
    const held = crossing.count === 0 || climbs === "nothing" ? undefined : contacts.ladder;
    return held ?? (crossing.count > 0 && climbs === "walls" ? contacts.wall : undefined) ?? fluid ?? home;
  }

  private addOtherContacts(slot: number, homeFlags: number, before: number): number {
    const { crossing } = this;
    const { contacts } = crossing;
    let flags = homeFlags;
    if (contacts.wall) flags |= FLAG.atWall;
    if (contacts.ladder) flags |= FLAG.onLadder;
    if ((contacts.isPropped || (contacts.support && !contacts.hasBounced)) && !(flags & FLAG.grounded)) {
      flags |= FLAG.grounded;
      this.bodies.rows[slot * BODY.stride + BODY.friction] = contacts.support ? contacts.friction : 1;
    }
    if (crossing.isSqueezed) flags |= FLAG.squeezed;
    if (crossing.isCrushed) flags |= FLAG.crushed;
    if (flags & ~before & (FLAG.squeezed | FLAG.crushed)) this.pinched.add(slot);
    return flags;
  }
}
