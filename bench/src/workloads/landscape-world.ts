import { defineGame, type Game, type Names, type ReadonlyVec3, type Terrain } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { HEIGHT_BLOCKS, type Landscape, SIDE_BLOCKS } from "./landscape.ts";
import { WALKER } from "./walker.ts";

export const CHUNK_BLOCKS = 32;
const SOIL_BLOCKS = 4;

/** Our engine with a landscape as its terrain, and nothing loaded. Its kinds are `walker` and `pusher`. */
export function createUnloadedWorld(landscape: Landscape): Promise<Rig> {
  const size = [WALKER.width, WALKER.height] as const;
  const game = defineGame({
    blocks: {
      stone: { color: "#888888" },
      dirt: { color: "#795548" },
      grass: { color: "#4caf50" },
      brick: { color: "#b5533c" },
    },
    entities: { walker: { size, movement: { pushes: false } }, pusher: { size } },
    terrain: terrainOf(landscape),
  });
  return createRig(game as unknown as Game<Names>);
}

export async function createWorld(landscape: Landscape): Promise<Rig> {
  const rig = await createUnloadedWorld(landscape);
  load(rig, [0, 0, 0], [SIDE_BLOCKS - 1, HEIGHT_BLOCKS - 1, SIDE_BLOCKS - 1]);
  return rig;
}

export function load(rig: Rig, from: ReadonlyVec3, to: ReadonlyVec3): void {
  rig.world.keepLoaded(from.join(), from, to);
  rig.until(() => rig.world.isLoaded(from, to));
}

function terrainOf(landscape: Landscape): Terrain<"stone" | "dirt" | "grass" | "brick"> {
  return {
    top: landscape.top,
    surface: (x, z) => landscape.heightAt(x, z),
    generate(chunk) {
      const [left, bottom, back] = chunk.origin;
      if (bottom < 0) return chunk.fill("stone");
      for (let z = back; z < back + CHUNK_BLOCKS; z++) {
        for (let x = left; x < left + CHUNK_BLOCKS; x++) {
          const hill = landscape.hillAt(x, z);
          chunk.column(x, z, 0, hill - SOIL_BLOCKS, "stone");
          chunk.column(x, z, hill - SOIL_BLOCKS, hill - 1, "dirt");
          chunk.column(x, z, hill - 1, hill, "grass");
          chunk.column(x, z, hill, landscape.heightAt(x, z), "brick");
        }
      }
    },
  };
}
