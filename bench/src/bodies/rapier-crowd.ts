import type RAPIER from "@dimforge/rapier3d-simd-compat";
import type { ReadonlyVec3 } from "keelstone";
import type { Crowd } from "./crowd.ts";
import { CENTRE_HEIGHT, createCapsule } from "./rapier-world.ts";

/** Capsules whose horizontal velocity is set in every tick. */
export class RapierCrowd implements Crowd {
  readonly name = "Rapier SIMD 0.21 dynamic bodies";
  private readonly world: RAPIER.World;
  private readonly bodies: RAPIER.RigidBody[];
  private readonly wishes: Float64Array;
  private readonly velocity: RAPIER.Vector = { x: 0, y: 0, z: 0 };

  constructor(world: RAPIER.World, places: readonly ReadonlyVec3[]) {
    this.world = world;
    this.wishes = new Float64Array(2 * places.length);
    this.bodies = places.map((place) => createCapsule(world, place));
  }

  steer(walker: number, x: number, z: number): void {
    this.wishes[2 * walker] = x;
    this.wishes[2 * walker + 1] = z;
  }

  tick(): void {
    const { bodies, wishes, velocity } = this;
    for (let walker = 0; walker < bodies.length; walker++) {
      // The speed that a slope gave it upwards is dropped, or each step would throw it into the air.
      velocity.y = Math.min(0, bodies[walker].linvel(velocity).y);
      velocity.x = wishes[2 * walker];
      velocity.z = wishes[2 * walker + 1];
      bodies[walker].setLinvel(velocity, true);
    }
    this.world.step();
  }

  positionOf(walker: number): ReadonlyVec3 {
    const { x, y, z } = this.bodies[walker].translation();
    return [x, y - CENTRE_HEIGHT, z];
  }
}
