import { landscape, type Noise, type Terrain } from "keelstone";
import type { Block } from "../blocks.ts";
import { CAVE, PASTURE, ROAD, SEA_LEVEL, TOWNS } from "../places.ts";
import { drawCave } from "./cave.ts";
import { BIRCHES, BOULDERS, BUSHES, CACTI, CORALS, OAKS, PALMS, PINES } from "./plants.ts";
import { fromCrag, fromTown, heightAt, homeliness, isSettled, nearestOn, ramp } from "./relief.ts";
import { drawRoads } from "./road.ts";
import { SANDSTONE, TIMBERED } from "./styles.ts";
import { drawTown } from "./town.ts";

const [TREE_LINE, SNOW_LINE] = [46, 54];
/** No tree stands nearer than this to a road or a town, so that none hangs over one. */
const VERGE_BLOCKS = 6;

const grasses = (chance: number) =>
  [
    { block: "tallGrass", chance },
    { block: "poppy", chance: chance / 14 },
    { block: "daisy", chance: chance / 10 },
  ] as const;

const biomes = {
  seabed: {
    surface: "sand",
    scatter: [
      { block: "crystal", chance: 0.004 },
      { volumes: CORALS, spacing: 6, chance: 0.45 },
    ],
  },
  shore: { surface: "sand" },
  beach: { surface: "sand", scatter: [{ volumes: PALMS, spacing: 12, chance: 0.5 }] },
  verge: { surface: "grass", soil: "dirt", scatter: grasses(0.1) },
  meadow: {
    surface: "grass",
    soil: "dirt",
    scatter: [
      ...grasses(0.14),
      { volumes: BOULDERS, spacing: 34, chance: 0.4 },
      { volumes: BUSHES, spacing: 15, chance: 0.4 },
      { volumes: OAKS, spacing: 21, chance: 0.6 },
    ],
  },
  forest: {
    surface: "grass",
    soil: "dirt",
    scatter: [
      { block: "tallGrass", chance: 0.07 },
      { block: "mushroom", chance: 0.006 },
      { volumes: [...OAKS, ...BIRCHES], spacing: 8, chance: 0.85 },
    ],
  },
  pinewood: { surface: "grass", soil: "stone", scatter: [{ volumes: PINES, spacing: 8, chance: 0.65 }] },
  desert: {
    surface: "sand",
    soil: "sandstone",
    scatter: [
      { block: "shrub", chance: 0.008 },
      { volumes: CACTI, spacing: 13, chance: 0.5 },
    ],
  },
  crag: { surface: "stone" },
  snowfield: { surface: "snow", soil: "stone" },
} as const;

function isKeptClear(x: number, z: number): boolean {
  if (!isSettled(x, z)) return false;
  const isPasture = Math.abs(x - PASTURE[0]) < 20 && Math.abs(z - PASTURE[2]) < 14;
  return (
    isPasture || Math.min(fromTown(x, z), nearestOn(ROAD, x, z).away, nearestOn(CAVE.trail, x, z).away) < VERGE_BLOCKS
  );
}

function biomeAt(x: number, z: number, height: number, noise: Noise): keyof typeof biomes {
  if (height < SEA_LEVEL - 5) return "seabed";
  // A ragged edge between one biome and the next.
  const fray = noise(x, z, 7);
  const altitude = height + 2 * fray;
  if (altitude > TREE_LINE) return altitude > SNOW_LINE ? "snowfield" : "crag";
  const crag = fromCrag(x, z) + 2 * fray;
  if (crag > 0 && crag < 7 && height > 17) return "crag";
  if (crag >= 7 && crag < 15 && height > 18 && nearestOn(CAVE.trail, x, z).away < 8 + 2 * fray) return "crag";
  const home = homeliness(x, z);
  const heat = (1 - home) * noise(x, z, 520) + home * ramp(x + 14 * noise(x, z, 60), 110, 240) + 0.03 * fray;
  const isSandy = height <= SEA_LEVEL + 1 || (heat > 0.45 && altitude < 36);
  if (isKeptClear(x, z)) return isSandy ? "shore" : "verge";
  // The ferry flies along the coast, lower than a palm.
  if (height <= SEA_LEVEL + 1) return height > SEA_LEVEL && (home < 1 || z > -24) ? "beach" : "shore";
  if (isSandy) return "desert";
  if (altitude > 29 || heat < -0.5) return "pinewood";
  const damp = noise(x, z, 170) + home * 1.5 * ramp(Math.abs(x - 105), 70, 30);
  return damp > 0.3 ? "forest" : "meadow";
}

export const terrain: Terrain<Block> = landscape<Block, keyof typeof biomes>({
  top: 80,
  rock: "stone",
  sea: { block: "water", level: SEA_LEVEL },
  height: heightAt,
  biomes,
  biome: biomeAt,
  structures: () => [
    { volume: drawRoads(), at: [0, 0, 0] },
    { volume: drawCave(), at: [0, 0, 0] },
    { volume: drawTown(TOWNS[0], TIMBERED), at: TOWNS[0].centre },
    { volume: drawTown(TOWNS[1], SANDSTONE), at: TOWNS[1].centre },
  ],
});
