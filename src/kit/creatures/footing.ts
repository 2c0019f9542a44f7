import type { ReadonlyVec3, Vec3 } from "../../index.ts";
import type { KitHull, KitWorld } from "../names.ts";

export interface Build {
  readonly size: readonly [width: number, height: number];
  readonly flies: boolean;
}

export interface Ground {
  /** The hull in whose frame to look. */
  readonly on?: KitHull | undefined;
  /** How far up and down to look. */
  readonly rise: number;
  /** The blocks that it may stand on. Any solid one by default. */
  readonly blocks?: readonly string[] | undefined;
}

/** Round a column, nearest first. */
const AROUND = [0, 1, 2, 4].flatMap((ring) =>
  ring === 0 ? [[0, 0]] : [1, 0, -1].flatMap((x) => [1, 0, -1].flatMap((z) => (x || z ? [[x * ring, z * ring]] : []))),
);
const MASK = ["blocks", "fluids"] as const;

/** The place in a column, nearest in height, where a body is free, dry and on loaded ground. It stands unless it flies. */
export function footingAt(world: KitWorld, build: Build, [x, y, z]: ReadonlyVec3, ground: Ground): Vec3 | undefined {
  const { on, rise, blocks } = ground;
  const grid = on ?? world;
  const isSolid = (block: string | undefined): boolean => world.game.blocks.get(block ?? "")?.solid === true;
  const [cellX, cellY, cellZ] = [Math.floor(x), Math.round(y), Math.floor(z)];
  const [half, height] = [build.size[0] / 2, build.size[1]];
  for (let tried = 0; tried <= 2 * rise; tried++) {
    const feet = cellY + (tried & 1 ? (tried + 1) / 2 : -tried / 2);
    if (isSolid(grid.block([cellX, feet, cellZ]))) continue;
    const below = grid.block([cellX, feet - 1, cellZ]);
    if (!build.flies && !(isSolid(below) && (blocks?.includes(below as string) ?? true))) continue;
    const min = [cellX + 0.5 - half, feet, cellZ + 0.5 - half] as const;
    const found = world.queryBox({ on, min, max: [min[0] + 2 * half, feet + height, min[2] + 2 * half], mask: MASK });
    const isInTheWay = found.blocks.some(({ block }) => isSolid(block) || world.game.blocks.get(block)?.fluid);
    if (!found.unloaded && !isInTheWay) return [cellX + 0.5, feet, cellZ + 0.5];
  }
  return undefined;
}

/** The same within four blocks to each side. */
export function footingNear(world: KitWorld, build: Build, [x, y, z]: ReadonlyVec3, ground: Ground): Vec3 | undefined {
  for (const [right, back] of AROUND) {
    const found = footingAt(world, build, [x + right, y, z + back], ground);
    if (found) return found;
  }
  return undefined;
}

export function buildOf({ size, movement }: { size: Build["size"]; movement: { flies: boolean } }): Build {
  return { size, flies: movement.flies };
}
