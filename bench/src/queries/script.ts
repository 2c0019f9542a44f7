import { Random, TICKS_PER_SECOND } from "keelstone";
import { type Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { eyeRays, type RayBatch } from "../workloads/ray-batch.ts";
import { WALKER } from "../workloads/walker.ts";

export const ENTITY_COUNT = 10_000;
export const RAYS_PER_TICK = 1000;
export const SPHERES_PER_TICK = 1000;
export const RADIUS_BLOCKS = 8;
const SCRIPT_TICKS = 64;
/** Positions lie on this grid, so that the engine has nothing to round and both sides hold the same boxes. */
const STEPS_PER_BLOCK = 4096;

export interface ScriptedTick {
  /** The x, y and z of each entity's feet. */
  readonly positions: Float64Array;
  readonly rays: RayBatch;
  /** The x, y and z of each sphere's centre, which is at eye height anywhere on the landscape. */
  readonly centres: Float64Array;
}

/** Ticks that can be played in a loop: each entity walks a straight line over the ground, and walks it back. */
export function writeScript(landscape: Landscape, seed: number): ScriptedTick[] {
  const random = new Random(seed + 1);
  const anywhere = (): number => random.between(0, SIDE_BLOCKS);
  const lines = Array.from({ length: ENTITY_COUNT }, () => ({
    x: anywhere(),
    z: anywhere(),
    heading: random.between(-Math.PI, Math.PI),
  }));
  return Array.from({ length: SCRIPT_TICKS }, (_, tick) => {
    const walkedBlocks = (Math.min(tick, SCRIPT_TICKS - tick) * WALKER.speed) / TICKS_PER_SECOND;
    const positions = new Float64Array(3 * ENTITY_COUNT);
    for (const [entity, line] of lines.entries()) {
      const x = onGrid(line.x + walkedBlocks * Math.cos(line.heading));
      const z = onGrid(line.z + walkedBlocks * Math.sin(line.heading));
      positions.set([x, landscape.heightAt(x, z), z], 3 * entity);
    }
    const centres = new Float64Array(3 * SPHERES_PER_TICK);
    for (let sphere = 0; sphere < SPHERES_PER_TICK; sphere++) {
      const [x, z] = [anywhere(), anywhere()];
      centres.set([x, landscape.heightAt(x, z) + WALKER.eyeHeight, z], 3 * sphere);
    }
    return { positions, rays: eyeRays(landscape, random, RAYS_PER_TICK), centres };
  });
}

/** Also folds a coordinate back in at the rim. */
function onGrid(blocks: number): number {
  const last = SIDE_BLOCKS - 1 / STEPS_PER_BLOCK;
  return Math.floor((last - Math.abs(last - Math.abs(blocks))) * STEPS_PER_BLOCK) / STEPS_PER_BLOCK;
}
