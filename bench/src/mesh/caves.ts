import { Random, type Terrain } from "keelstone";
import { type Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { CHUNK_BLOCKS } from "../workloads/landscape-world.ts";

export const BLOCKS = {
  stone: { color: "#888888" },
  dirt: { color: "#795548" },
  grass: { color: "#4caf50" },
  brick: { color: "#b5533c" },
};
const SOIL_BLOCKS = 4;
/** Tunnels run where two sums of waves are both near zero. */
const TUNNEL_WIDTH = 0.42;

/** The landscape, repeated without end, with tunnels through all of its ground. */
export function cavedTerrain(landscape: Landscape, seed: number): Terrain<keyof typeof BLOCKS | "air"> {
  const random = new Random(seed + 2);
  const [first, second] = [0, 1].map(() => {
    const waves = Array.from({ length: 4 }, () =>
      [0, 1, 2, 3].map((part) => random.between(-1, 1) * (part < 3 ? 0.16 : Math.PI)),
    );
    return (x: number, y: number, z: number): number =>
      waves.reduce((sum, wave) => sum + Math.sin(wave[0] * x + wave[1] * y + wave[2] * z + wave[3]), 0);
  });
  const fold = (at: number): number => (at & SIDE_BLOCKS ? ~at : at) & (SIDE_BLOCKS - 1);
  return {
    top: landscape.top,
    surface: (x, z) => landscape.heightAt(fold(x), fold(z)),
    generate(chunk) {
      const [left, bottom, back] = chunk.origin;
      if (bottom < -CHUNK_BLOCKS) return chunk.fill("stone");
      for (let z = back; z < back + CHUNK_BLOCKS; z++) {
        for (let x = left; x < left + CHUNK_BLOCKS; x++) {
          const hill = landscape.hillAt(fold(x), fold(z));
          chunk.column(x, z, bottom, hill - SOIL_BLOCKS, "stone");
          chunk.column(x, z, hill - SOIL_BLOCKS, hill - 1, "dirt");
          chunk.column(x, z, hill - 1, hill, "grass");
          chunk.column(x, z, hill, landscape.heightAt(fold(x), fold(z)), "brick");
          for (let y = bottom; y < Math.min(hill, bottom + CHUNK_BLOCKS); y++)
            if (Math.abs(first(x, y, z)) < TUNNEL_WIDTH && Math.abs(second(x, y, z)) < TUNNEL_WIDTH)
              chunk.column(x, z, y, y + 1, "air");
        }
      }
    },
  };
}
