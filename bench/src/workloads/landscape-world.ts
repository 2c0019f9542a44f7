import { defineGame, type Game, type GameDefinition, type Names, type ReadonlyVec3, type Terrain } from "keelstone";
import { createRig, type Rig, type RigOptions } from "keelstone/testing";
import { HEIGHT_BLOCKS, type Landscape, SIDE_BLOCKS } from "./landscape.ts";
import { WALKER } from "./walker.ts";

export const CHUNK_BLOCKS = 32;
const SOIL_BLOCKS = 4;

/** For weighing a world. A real store is not on the heap, and a recording has a limit of its own. */
export const KEEPING_NOTHING: RigOptions = {
  store: { read: (keys) => keys.map(() => undefined), keys: () => [], write() {} },
  recording: false,
};

/** Our engine with a landscape as its terrain, and nothing loaded. Its kinds are `walker` and `pusher`. */
export function createUnloadedWorld(landscape: Landscape, options?: RigOptions): Promise<Rig> {
  return createRig(landscapeGame(landscape), options);
}

export function landscapeGame(
  landscape: Landscape,
  more: Pick<GameDefinition, "actions" | "limits" | "view" | "with"> = {},
): Game<Names> {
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
    ...(more as object),
  });
  return game as unknown as Game<Names>;
}

export async function createWorld(landscape: Landscape, options?: RigOptions): Promise<Rig> {
  const rig = await createUnloadedWorld(landscape, options);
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
