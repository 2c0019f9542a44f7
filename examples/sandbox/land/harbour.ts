import type { Sketch } from "../blocks.ts";
import { DOCK_HEIGHT, GANGWAY_Z, LIGHTHOUSE, MOORING_X, QUAY_Z, TOWN_LEVEL } from "../places.ts";
import { buildRailing, type Column, outline, rectangle } from "../railing.ts";
import { TOWN_HALF_WIDTH } from "./relief.ts";
import { drawLamp } from "./road.ts";
import type { Style } from "./styles.ts";

// Cells are counted from the town's centre, at street level.

/** The floor of the lighthouse's gallery, above the street. */
export const GALLERY_BLOCKS = 24;

const SEABED = -9;
const DOCK = DOCK_HEIGHT - TOWN_LEVEL;
const PIER = { x: -7, end: QUAY_Z - 16 };

function drawPier(sketch: Sketch): void {
  const { x, end } = PIER;
  for (const step of [1, 2])
    sketch.fill([x - 1, -step, QUAY_Z - step], [x + 1, -step, QUAY_Z - step], { name: "stair", turn: 2 });
  sketch.fill([x - 1, -3, QUAY_Z - 1], [x + 1, -3, end], "planks");
  for (let z = end; z < QUAY_Z - 3; z += 4) sketch.fill([x + 2, SEABED, z], [x + 2, -2, z], "log");
  sketch.setBlock([x + 2, -1, end], "lantern");
  sketch.fill([x, -6, end - 1], [x, -3, end - 1], { name: "ladder", turn: 2 });
  sketch.fill([x, SEABED, end], [x, -4, end], "log");
}

/** A flight of steps on arches, out over the water to a platform and a gangway. */
function drawMooring(sketch: Sketch, style: Style): void {
  const x = MOORING_X;
  const top = QUAY_Z - DOCK;
  for (let step = 0; step < DOCK; step++) {
    const z = QUAY_Z - step;
    const underside = [SEABED, SEABED, SEABED, SEABED, -1, 0, -1, SEABED, 3, 4, 4, 3][step];
    sketch.fill([x - 2, underside, z], [x + 2, step, z], style.masonry);
    sketch.fill([x - 1, step, z], [x + 1, step, z], style.step);
    for (const side of [x - 2, x + 2]) sketch.setBlock([side, step + 1, z], style.step);
  }
  sketch.fill([x - 2, SEABED, top], [x + 2, DOCK - 2, top - 4], style.masonry);
  sketch.fill([x, DOCK - 2, top - 5], [x, DOCK - 2, GANGWAY_Z + 2], { name: "timber", up: "+z" });
  const floor = [...rectangle([x - 3, top - 5], [x + 3, top]), ...rectangle([x - 2, GANGWAY_Z], [x + 2, top - 6])];
  const isWay = ([east, south]: Column): boolean => Math.abs(east - x) < 2 && (south === top || south === GANGWAY_Z);
  for (const [east, south] of floor) sketch.setBlock([east, DOCK - 1, south], "planks");
  buildRailing(
    sketch,
    DOCK,
    outline(floor).filter((column) => !isWay(column)),
  );
  for (const side of [x - 3, x + 3]) drawLamp(sketch, [side, DOCK, top]);
}

/** Hollow, with room for the lift. Its door is on the south. */
function drawLighthouse(sketch: Sketch): void {
  const [x, , z] = LIGHTHOUSE;
  const disc = (radius: number): Column[] =>
    rectangle([x - 5, z - 5], [x + 5, z + 5]).filter(
      ([east, south]) => (east - x) * (east - x) + (south - z) * (south - z) <= radius * radius,
    );
  const top = GALLERY_BLOCKS;
  for (const [east, south] of [...disc(5.4), ...rectangle([x - 2, z], [x + 2, QUAY_Z])]) {
    sketch.fill([east, SEABED, south], [east, -1, south], "masonry");
  }
  for (let y = 0; y < top - 1; y++) {
    for (const [east, south] of disc(y < 8 ? 3.7 : 2.9)) sketch.setBlock([east, y, south], y & 4 ? "brick" : "plaster");
  }
  for (const [east, south] of disc(4.5)) sketch.setBlock([east, top - 1, south], "masonry");
  buildRailing(sketch, top, outline(disc(4.5)));
  sketch.fill([x - 1, -1, z - 1], [x + 1, top, z + 1], "air");
  sketch.fill([x, 0, z + 2], [x, 2, z + 3], "air");
  for (const [east, south] of [-2, 2].flatMap((east) => [
    [x + east, z - 2],
    [x + east, z + 2],
  ])) {
    sketch.fill([east, top, south], [east, top + 5, south], "pole");
  }
  sketch.fill([x - 2, top + 3, z - 2], [x + 2, top + 3, z + 2], "masonry");
  sketch.fill([x - 1, top + 4, z - 1], [x + 1, top + 5, z + 1], "beacon");
  for (const [rise, radius] of [3.2, 2.3, 1.2, 0].entries()) {
    for (const [east, south] of disc(radius))
      sketch.setBlock([east, top + 6 + rise, south], { name: "dome", color: "#b8503a" });
  }
  for (let y = 3; y < top - 2; y += 6) sketch.setBlock([x, y, z - 2], "beacon");
}

export function drawHarbour(sketch: Sketch, style: Style): void {
  sketch.fill([-TOWN_HALF_WIDTH, SEABED, QUAY_Z], [TOWN_HALF_WIDTH, -1, QUAY_Z], style.masonry);
  for (const x of [-35, -19, -11, -3, 11, 23, 35]) drawLamp(sketch, [x, 0, QUAY_Z]);
  for (const x of [-16, 7, 27]) {
    sketch.fill([x, 0, QUAY_Z + 1], [x + 1, 0, QUAY_Z + 1], "crate");
    sketch.setBlock([x, 1, QUAY_Z + 1], "crate");
    sketch.setBlock([x + 2, 0, QUAY_Z + 1], "barrel");
  }
  sketch.fill([3, -6, QUAY_Z - 1], [3, -1, QUAY_Z - 1], { name: "ladder", turn: 2 });
  drawPier(sketch);
  drawMooring(sketch, style);
  if (style.hasLighthouse) drawLighthouse(sketch);
}
