import RAPIER from "@dimforge/rapier3d-simd-compat";
import { type ReadonlyVec3, TICKS_PER_SECOND } from "keelstone";
import { WALKER } from "../workloads/walker.ts";
import type { Crowd } from "./crowd.ts";
import { CENTRE_HEIGHT, DROP_BLOCKS } from "./rapier-world.ts";

const SKIN_BLOCKS = 0.01;
const GRAVITY_PER_TICK = WALKER.gravity / TICKS_PER_SECOND / TICKS_PER_SECOND;
const MIN_LEDGE_BLOCKS = 0.1;
const HALF_WIDTH = WALKER.width / 2;

interface Character {
  readonly position: RAPIER.Vector;
  /** In blocks per tick. */
  readonly step: RAPIER.Vector;
}

/**
 * Rapier's character controller at its cheapest. Walkers pass through each other, so the world holds only the ground
 * and one collider, which is lent to each walker in turn, and it never needs stepping.
 */
export class ControllerCrowd implements Crowd {
  readonly name = "Rapier SIMD 0.21 character controller";
  private readonly controller: RAPIER.KinematicCharacterController;
  private readonly collider: RAPIER.Collider;
  private readonly characters: Character[];
  private readonly moved: RAPIER.Vector = { x: 0, y: 0, z: 0 };

  constructor(world: RAPIER.World, places: readonly ReadonlyVec3[]) {
    this.controller = world.createCharacterController(SKIN_BLOCKS);
    this.controller.enableAutostep(WALKER.stepHeight, MIN_LEDGE_BLOCKS, false);
    this.collider = world.createCollider(RAPIER.ColliderDesc.cuboid(HALF_WIDTH, CENTRE_HEIGHT, HALF_WIDTH));
    this.characters = places.map(([x, y, z]) => ({
      position: { x, y: y + CENTRE_HEIGHT + DROP_BLOCKS, z },
      step: { x: 0, y: 0, z: 0 },
    }));
    // Queries see a collider only after a step.
    world.step();
  }

  steer(walker: number, x: number, z: number): void {
    const { step } = this.characters[walker];
    step.x = x / TICKS_PER_SECOND;
    step.z = z / TICKS_PER_SECOND;
  }

  tick(): void {
    const { controller, collider } = this;
    for (const { position, step } of this.characters) {
      step.y -= GRAVITY_PER_TICK;
      collider.setTranslation(position);
      controller.computeColliderMovement(collider, step);
      const moved = controller.computedMovement(this.moved);
      position.x += moved.x;
      position.y += moved.y;
      position.z += moved.z;
      if (controller.computedGrounded()) step.y = 0;
    }
  }

  positionOf(walker: number): ReadonlyVec3 {
    const { x, y, z } = this.characters[walker].position;
    return [x, y - CENTRE_HEIGHT, z];
  }
}
