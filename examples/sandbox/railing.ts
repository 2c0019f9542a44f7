import type { Sketch } from "./blocks.ts";

export type Column = readonly [x: number, z: number];

const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z): Column => [x, z]));

/** Every column between two corners, both included. */
export function rectangle([minX, minZ]: Column, [maxX, maxZ]: Column): Column[] {
  const columns: Column[] = [];
  for (let z = minZ; z <= maxZ; z++) for (let x = minX; x <= maxX; x++) columns.push([x, z]);
  return columns;
}

/** The columns at the edge of an area. Each shares a side with the next, so rails on them join up. */
export function outline(area: readonly Column[]): Column[] {
  const inside = new Set(area.map(String));
  return area.filter(([x, z]) => AROUND.some(([east, south]) => !inside.has(`${x + east},${z + south}`)));
}

/** Stands a rail in each column, joined to those beside it. */
export function buildRailing(grid: Sketch, y: number, columns: readonly Column[]): void {
  const railed = new Set(columns.map(String));
  const has = (x: number, z: number): boolean => railed.has(`${x},${z}`);
  for (const [x, z] of columns) {
    const properties = { north: has(x, z - 1), east: has(x + 1, z), south: has(x, z + 1), west: has(x - 1, z) };
    grid.setBlock([x, y, z], { name: "rail", properties });
  }
}
