import RAPIER from "@dimforge/rapier3d-simd-compat";
import { type ReadonlyVec3, TICKS_PER_SECOND } from "keelstone";
import { type Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { WALKER } from "../workloads/walker.ts";

/** Rapier places a body by its centre. */
export const CENTRE_HEIGHT = WALKER.height / 2;
/** Walkers start this far up, clear of a heightfield's slopes and of a controller's skin. */
export const DROP_BLOCKS = 0.25;
const RADIUS_BLOCKS = WALKER.width / 2;
const CRUST_BLOCKS = 3;

export async function createEmptyRapierWorld(): Promise<RAPIER.World> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -WALKER.gravity, z: 0 });
  world.timestep = 1 / TICKS_PER_SECOND;
  // The default of 4 is slower, and only stacks and joints need it.
  world.numSolverIterations = 1;
  return world;
}

/** An upright, frictionless capsule with its feet just above a place. Boxes are slower. */
export function createCapsule(world: RAPIER.World, [x, y, z]: ReadonlyVec3): RAPIER.RigidBody {
  const upright = RAPIER.RigidBodyDesc.dynamic().lockRotations();
  const body = world.createRigidBody(upright.setTranslation(x, y + CENTRE_HEIGHT + DROP_BLOCKS, z));
  const shape = RAPIER.ColliderDesc.capsule(CENTRE_HEIGHT - RADIUS_BLOCKS, RADIUS_BLOCKS);
  world.createCollider(shape.setFriction(0).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min), body);
  return body;
}

/** Rapier with the landscape in it. The ground's shape is made by a callback, because Rapier must load first. */
export async function createRapierWorld(
  landscape: Landscape,
  groundShape: (landscape: Landscape) => RAPIER.ColliderDesc,
): Promise<RAPIER.World> {
  const world = await createEmptyRapierWorld();
  world.createCollider(groundShape(landscape));
  return world;
}

/** Slopes through the middle of each column's top. Dynamic bodies need these, as they cannot climb a step. */
export function asHeightfield(landscape: Landscape): RAPIER.ColliderDesc {
  const heights = Float32Array.from({ length: SIDE_BLOCKS * SIDE_BLOCKS }, (_, at) =>
    landscape.heightAt(Math.floor(at / SIDE_BLOCKS), at % SIDE_BLOCKS),
  );
  const spans = SIDE_BLOCKS - 1;
  const shape = RAPIER.ColliderDesc.heightfield(spans, spans, heights, { x: spans, y: 1, z: spans });
  return shape.setTranslation(SIDE_BLOCKS / 2, 0, SIDE_BLOCKS / 2);
}

/** The blocks near the surface. The character controller is several times faster on these than on a heightfield. */
export function asVoxels(landscape: Landscape): RAPIER.ColliderDesc {
  const cells: number[] = [];
  for (let z = 0; z < SIDE_BLOCKS; z++) {
    for (let x = 0; x < SIDE_BLOCKS; x++) {
      for (let y = landscape.hillAt(x, z) - CRUST_BLOCKS; y < landscape.heightAt(x, z); y++) cells.push(x, y, z);
    }
  }
  return RAPIER.ColliderDesc.voxels(Int32Array.from(cells), { x: 1, y: 1, z: 1 });
}
