import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Random, type Vec3 } from "keelstone";

const PUBLIC_MAPS = ["Simple", "Complex", "DA1", "A1"];
const MAX_SIDE = 1024;
const MAX_CELLS = 2 ** 28;

export interface Scenario {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly published: number | undefined;
}

export interface VoxelMap {
  readonly name: string;
  readonly size: Vec3;
  readonly solid: readonly Vec3[];
  readonly scenarios: readonly Scenario[];
}

/** The numbers on each line that is not blank, with where the line is. */
function readRows(file: string): { numbers: number[]; place: string }[] {
  return readFileSync(file, "utf8")
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.trim(), place: `${file}:${index + 1}` }))
    .filter(({ line }) => line !== "")
    .map(({ line, place }) => ({ numbers: line.split(/\s+/).map(Number), place }));
}

function cellIn(size: Vec3, numbers: number[], place: string): Vec3 {
  if (numbers.length === 3 && numbers.every((part, axis) => Number.isInteger(part) && part >= 0 && part < size[axis]))
    return numbers as Vec3;
  throw new Error(`${place}: expected the x, y and z of a cell within ${size.join(" × ")}, got "${numbers.join(" ")}"`);
}

/** Reads a map in the Moving AI Lab's format, and the first of the scenarios in `FILE.3dscen`. */
export function readMap(file: string, count: number): VoxelMap {
  const [head, ...cells] = readRows(file);
  const size = (head?.numbers.slice(1) ?? []) as Vec3;
  const isSize = size.length === 3 && size.every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SIDE);
  if (!isSize || size[0] * size[1] * size[2] > MAX_CELLS)
    throw new Error(`${file}: expected "voxel X Y Z" first, with sides up to ${MAX_SIDE} and up to ${MAX_CELLS} cells`);
  const scenarios = readRows(`${file}.3dscen`)
    .slice(2, 2 + count)
    .map(({ numbers, place }) => ({
      from: cellIn(size, numbers.slice(0, 3), place),
      to: cellIn(size, numbers.slice(3, 6), place),
      published: numbers[6] > 0 ? numbers[6] : undefined,
    }));
  if (scenarios.length === 0) throw new Error(`${file}.3dscen: expected scenarios after its two lines of heading`);
  return {
    name: basename(file),
    size,
    solid: cells.map(({ numbers, place }) => cellIn(size, numbers, place)),
    scenarios,
  };
}

/** The files of the public maps, if KEELSTONE_TEST_DATA has them all. */
export function findPublicMaps(): string[] | undefined {
  const folder = process.env.KEELSTONE_TEST_DATA;
  const files = PUBLIC_MAPS.map((name) => join(folder ?? "", "paths", `${name}.3dmap`));
  return folder && files.every((file) => existsSync(file)) ? files : undefined;
}

/** Plates that float at random in a cube, with flights between free cells. */
export function generateMap(seed: number, side: number, plates: number, count: number): VoxelMap {
  const random = new Random(seed + side);
  const anywhere = (): Vec3 => [random.int(0, side - 1), random.int(0, side - 1), random.int(0, side - 1)];
  const solid = new Map<string, Vec3>();
  for (let plate = 0; plate < plates; plate++) {
    const corner = anywhere();
    const across = random.int(0, 2);
    const along = (across + 1) % 3;
    const [width, length] = [across, along].map((axis) => Math.min(random.int(4, side / 4), side - corner[axis]));
    for (let at = 0; at < width * length; at++) {
      const cell: Vec3 = [...corner];
      cell[across] += at % width;
      cell[along] += Math.floor(at / width);
      solid.set(cell.join(), cell);
    }
  }
  const scenarios: Scenario[] = [];
  while (scenarios.length < count) {
    const [from, to] = [anywhere(), anywhere()];
    if (!solid.has(from.join()) && !solid.has(to.join())) scenarios.push({ from, to, published: undefined });
  }
  return { name: `the generated map of ${side}³`, size: [side, side, side], solid: [...solid.values()], scenarios };
}
