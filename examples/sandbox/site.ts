import type { ReadonlyVec3, Vec3, World } from "keelstone";
import { type Sandbox, SEA_LEVEL } from "./game.ts";
import { type Column, rectangle } from "./railing.ts";

/** From the spawn point. The tower is behind it, because `--import` levels the ground in front. */
export const TOWER_OFFSET: Column = [10, 10];
export const MOORING_OFFSET: Column = [-16, -24];

const SEARCH_STEP_BLOCKS = 4;
const SEARCH_RINGS = 500;
const HEADROOM_BLOCKS = 8;
const MOORING_DEPTH_BLOCKS = 3;
const AROUND_BOAT = rectangle([-1, -2], [1, 1]).map(([x, z]): Column => [5 * x, 6 * z]);
/** Open water this far ahead gives the first view its sea, and the boat somewhere to go. */
const OFFING: readonly Column[] = [
  [0, -30],
  [15, -45],
  [-16, -60],
  [0, -75],
];

function isGoodSite(world: World<Sandbox>, x: number, z: number): boolean {
  const heightAt = ([east, south]: Column): number => world.surface(x + east, z + south);
  const height = heightAt([0, 0]);
  const [boatX, boatZ] = MOORING_OFFSET;
  return (
    height >= SEA_LEVEL + 3 &&
    Math.abs(heightAt(TOWER_OFFSET) - height) <= 2 &&
    heightAt([0, -6]) <= height &&
    AROUND_BOAT.every(([east, south]) => heightAt([boatX + east, boatZ + south]) <= SEA_LEVEL - MOORING_DEPTH_BLOCKS) &&
    OFFING.every((column) => heightAt(column) < SEA_LEVEL)
  );
}

/** The cell to stand in on the shore nearest the origin that looks out to sea, towards -z. */
export function findSite(world: World<Sandbox>): Vec3 {
  for (let ring = 0; ring < SEARCH_RINGS; ring++) {
    for (let along = -ring; along <= ring; along++) {
      for (const steps of [
        [along, -ring],
        [along, ring],
        [-ring, along],
        [ring, along],
      ]) {
        const [x, z] = steps.map((step) => step * SEARCH_STEP_BLOCKS + 0);
        if (isGoodSite(world, x, z)) return [x, world.surface(x, z), z];
      }
    }
  }
  return [0, Math.max(world.surface(0, 0), SEA_LEVEL + 1), 0];
}

/** A level way from the site to the tower, because a cave may open anywhere between them. */
export function pavePath(world: World<Sandbox>, [x, y, z]: ReadonlyVec3): void {
  const [east, south] = TOWER_OFFSET;
  for (const [across, along] of [
    ...rectangle([-1, -1], [1, south + 1]),
    ...rectangle([2, south - 1], [east, south + 1]),
  ]) {
    world.setBlock([x + across, y - 1, z + along], "stone");
    world.fill([x + across, y, z + along], [x + across, y + HEADROOM_BLOCKS, z + along], "air");
  }
}
