import RAPIER from "@dimforge/rapier3d-simd-compat";
import type { ReadonlyVec3 } from "keelstone";
import { CENTRE_HEIGHT, createCapsule } from "../bodies/rapier-world.ts";
import { ALTITUDE_BLOCKS, DECK, type Passengers } from "./deck.ts";

/**
 * Capsules on a kinematic body of five cuboids, which is less work than voxels. Each is given the deck's velocity
 * under it plus its own in every tick, so it needs no friction to be carried.
 */
export class RapierPassengers implements Passengers {
  readonly name = "Rapier SIMD 0.21 dynamic bodies";
  private readonly world: RAPIER.World;
  private readonly ship: RAPIER.RigidBody;
  private readonly bodies: RAPIER.RigidBody[];
  private readonly wishes: Float64Array;
  private readonly at: RAPIER.Vector = { x: 0, y: 0, z: 0 };
  private readonly velocity: RAPIER.Vector = { x: 0, y: 0, z: 0 };

  constructor(world: RAPIER.World, places: readonly ReadonlyVec3[]) {
    const { halfBlocks: half, railBlocks } = DECK;
    const { cuboid } = RAPIER.ColliderDesc;
    this.world = world;
    this.ship = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicVelocityBased().setTranslation(0, ALTITUDE_BLOCKS, 0),
    );
    world.createCollider(cuboid(half + 1, 0.5, half + 1).setTranslation(0, -0.5, 0), this.ship);
    for (const side of [-half - 0.5, half + 0.5]) {
      world.createCollider(cuboid(0.5, railBlocks / 2, half + 1).setTranslation(side, railBlocks / 2, 0), this.ship);
      world.createCollider(cuboid(half + 1, railBlocks / 2, 0.5).setTranslation(0, railBlocks / 2, side), this.ship);
    }
    this.wishes = new Float64Array(2 * places.length);
    this.bodies = places.map(([x, y, z]) => createCapsule(world, [x, ALTITUDE_BLOCKS + y, z]));
  }

  drive([x, y, z]: ReadonlyVec3, turn: number): void {
    this.ship.setLinvel({ x, y, z }, true);
    this.ship.setAngvel({ x: 0, y: turn, z: 0 }, true);
  }

  steer(walker: number, x: number, z: number): void {
    this.wishes[2 * walker] = x;
    this.wishes[2 * walker + 1] = z;
  }

  tick(): void {
    const { bodies, wishes, velocity, at, ship, yaw } = this;
    const [origin, sailing, turn] = [ship.translation(), ship.linvel(), ship.angvel().y];
    const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
    for (let walker = 0; walker < bodies.length; walker++) {
      const body = bodies[walker];
      const x = wishes[2 * walker];
      const z = wishes[2 * walker + 1];
      body.translation(at);
      velocity.y = Math.min(sailing.y, body.linvel(velocity).y);
      velocity.x = sailing.x + turn * (at.z - origin.z) + x * cosine + z * sine;
      velocity.z = sailing.z - turn * (at.x - origin.x) + z * cosine - x * sine;
      body.setLinvel(velocity, true);
    }
    this.world.step();
  }

  positionOf(walker: number): ReadonlyVec3 {
    const [at, origin] = [this.bodies[walker].translation(), this.ship.translation()];
    const [x, z, sine, cosine] = [at.x - origin.x, at.z - origin.z, Math.sin(this.yaw), Math.cos(this.yaw)];
    return [x * cosine - z * sine, at.y - origin.y - CENTRE_HEIGHT, x * sine + z * cosine];
  }

  private get yaw(): number {
    const { y, w } = this.ship.rotation();
    return 2 * Math.atan2(y, w);
  }
}
