import { drawVolume, turnVolume, type Volume } from "keelstone";
import type { Block, Sketch } from "../blocks.ts";
import { type Plot, QUAY_Z, STREET_Z, type Town } from "../places.ts";
import { type Column, outline, rectangle } from "../railing.ts";
import { drawHarbour } from "./harbour.ts";
import { drawHouse } from "./house.ts";
import { TOWN_HALF_WIDTH, TOWN_SOUTH } from "./relief.ts";
import { drawLamp } from "./road.ts";
import type { Style } from "./styles.ts";

const LAMPS: readonly Column[] = [-1, 1].flatMap((side): Column[] => [
  [12 * side, -9],
  [12 * side, 10],
  [10 * side, 0],
  [15 * side, 16],
  [3 * side, 17],
  [24 * side, 10],
  [36 * side, 16],
]);
const TREES: readonly Column[] = [
  [-33, 22],
  [33, 22],
  [-18, 30],
  [17, 31],
];

const FLOWERS = ["poppy", "tallGrass", "daisy", "poppy", "tallGrass"] as const;

function pave(sketch: Sketch, from: Column, to: Column, block: Block): void {
  sketch.fill([from[0], -1, from[1]], [to[0], -1, to[1]], block);
  sketch.fill([from[0], 0, from[1]], [to[0], 0, to[1]], "air");
}

function drawStreets(sketch: Sketch, style: Style): void {
  const edge = TOWN_HALF_WIDTH;
  pave(sketch, [-1, STREET_Z], [1, TOWN_SOUTH], "path");
  pave(sketch, [-edge, STREET_Z - 3], [edge, STREET_Z + 4], style.paving);
  pave(sketch, [-edge, QUAY_Z], [edge, -9], style.paving);
  pave(sketch, [-14, -9], [14, STREET_Z], style.paving);
  for (const [x, z] of outline(rectangle([-5, -5], [5, 5]))) sketch.setBlock([x, -1, z], style.masonry);
}

/** A bed of grass in the paving, with flowers. */
function drawGarden(sketch: Sketch, from: Column, to: Column): void {
  for (const [x, z] of rectangle(from, to)) {
    sketch.setBlock([x, -1, z], "grass");
    sketch.setBlock([x, 0, z], FLOWERS[(x * x + 3 * z * z + x * z) % FLOWERS.length]);
  }
}

function drawFountain(sketch: Sketch, style: Style): void {
  for (const [x, z] of rectangle([-2, -2], [2, 2])) {
    const isRim = Math.max(Math.abs(x), Math.abs(z)) === 2;
    sketch.setBlock([x, -1, z], isRim ? style.masonry : "water");
    if (isRim) sketch.setBlock([x, 0, z], Math.abs(x) === Math.abs(z) ? style.masonry : "slab");
  }
  sketch.fill([-1, -2, -1], [1, -2, 1], "tiles");
  sketch.fill([0, -1, 0], [0, 1, 0], style.masonry);
  sketch.setBlock([0, 2, 0], "lantern");
  for (const x of [-2, 2]) for (const z of [-2, 2]) sketch.setBlock([x, 1, z], x === z ? "poppy" : "daisy");
}

/** Its origin is the middle of its counter, which faces north. */
function drawStall(color: string): Volume<Block> {
  return drawVolume((sketch) => {
    sketch.fill([-1, 0, 0], [1, 0, 0], "table");
    sketch.setBlock([-1, 1, 0], "basket");
    sketch.setBlock([1, 1, 0], "lantern");
    for (const x of [-2, 2]) for (const z of [0, 3]) sketch.fill([x, 0, z], [x, 2, z], "pole");
    for (const [x, z] of rectangle([-2, -1], [2, 3])) {
      sketch.setBlock([x, 3, z], x % 2 === 0 ? { name: "awning", color } : "awning");
    }
    sketch.setBlock([-1, 0, 3], "barrel");
    sketch.fill([1, 0, 3], [1, 1, 3], "crate");
  });
}

/** Its origin is the town's centre. */
export function drawTown({ houses, stalls }: Town, style: Style): Volume<Block> {
  return drawVolume((sketch) => {
    const build = (volume: Volume<Block>, { x, z, turn }: Plot): void =>
      sketch.paste(turnVolume(volume, turn), [x, 0, z]);
    drawStreets(sketch, style);
    drawFountain(sketch, style);
    for (const x of [-9, 5]) drawGarden(sketch, [x, 9], [x + 4, 9]);
    for (const x of [-14, 12]) drawGarden(sketch, [x, -1], [x + 2, 0]);
    drawHarbour(sketch, style);
    for (const [number, [x, z]] of TREES.entries())
      build(style.trees[number % style.trees.length], { x, z, turn: number });
    for (const [number, { plot }] of houses.entries()) build(drawHouse(plot, style, number), plot);
    for (const [number, { plot }] of stalls.entries()) build(drawStall(style.awnings[number]), plot);
    for (const [x, z] of LAMPS) drawLamp(sketch, [x, 0, z]);
  });
}
