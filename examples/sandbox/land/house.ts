import { drawVolume, type Volume } from "keelstone";
import type { Block, Sketch } from "../blocks.ts";
import type { HousePlot } from "../places.ts";
import { outline, rectangle } from "../railing.ts";
import type { Style } from "./styles.ts";

const STOREY_BLOCKS = 4;

function drawWalls(sketch: Sketch, { wing, depth, storeys }: HousePlot, style: Style): void {
  const back = depth - 1;
  sketch.fill([-wing, 0, 0], [wing, storeys * STOREY_BLOCKS - 1, back], "air");
  for (let floor = 0; floor <= storeys * STOREY_BLOCKS; floor += STOREY_BLOCKS) {
    sketch.fill([1 - wing, floor - 1, 1], [wing - 1, floor - 1, back - 1], "planks");
  }
  for (const [x, z] of outline(rectangle([-wing, 0], [wing, back]))) {
    const isSide = Math.abs(x) === wing;
    const isCorner = isSide && (z === 0 || z === back);
    const hasWindow = isSide ? z === 2 || z === back - 2 : Math.abs(x) % 2 === 0;
    for (let floor = 0; floor < storeys * STOREY_BLOCKS; floor += STOREY_BLOCKS) {
      sketch.fill([x, floor, z], [x, floor + 2, z], isCorner ? style.frame : style.wall);
      sketch.setBlock([x, floor + 3, z], isCorner ? style.frame : { name: style.frame, up: isSide ? "+z" : "+x" });
      if (hasWindow && !isCorner) sketch.setBlock([x, floor + 1, z], { name: "window", turn: isSide ? 1 : 0 });
    }
    sketch.fill([x, -1, z], [x, isCorner ? -1 : 0, z], style.masonry);
  }
  sketch.fill([-1, 0, 0], [1, 2, 0], style.frame);
  sketch.fill([0, 0, 0], [0, 1, 0], "air");
  sketch.setBlock([1, 2, -1], { name: "sconce", turn: 2 });
}

/** Its gable faces the street. */
function drawPitchedRoof(sketch: Sketch, { wing, depth, storeys }: HousePlot, style: Style, color: string): void {
  const eaves = storeys * STOREY_BLOCKS - 1;
  for (let x = -wing - 1; x <= wing + 1; x++) {
    const y = eaves + wing + 1 - Math.abs(x);
    if (Math.abs(x) <= wing) {
      sketch.fill([x, eaves + 1, 0], [x, y, depth - 1], x === 0 ? style.frame : style.wall);
    }
    if (x === 0) sketch.fill([x, y, -1], [x, y, depth], { name: "roof", color, properties: { ridge: true } });
    else sketch.fill([x, y, -1], [x, y, depth], { name: "roof", color, turn: x < 0 ? 3 : 1 });
  }
  sketch.fill([2, eaves + 1, depth - 3], [2, eaves + wing + 2, depth - 3], "brick");
}

function drawFlatRoof(sketch: Sketch, { wing, depth, storeys }: HousePlot, style: Style, color: string): void {
  const y = storeys * STOREY_BLOCKS;
  sketch.fill([1 - wing, y - 1, 1], [wing - 1, y - 1, depth - 2], style.paving);
  for (const [x, z] of outline(rectangle([-wing, 0], [wing, depth - 1]))) {
    if ((x + wing + z) % 2 === 0) sketch.setBlock([x, y, z], style.wall);
  }
  for (let x = -2; x <= 2; x++) sketch.setBlock([x, 3, -1], x % 2 === 0 ? { name: "awning", color } : "awning");
  if (storeys === 1) return;
  const radius = wing - 0.6;
  for (const [x, z] of rectangle([-wing, -wing], [wing, wing])) {
    const room = radius * radius - x * x - z * z - 1;
    const middle = (depth >> 1) + z;
    if (room > 0)
      sketch.fill([x, y, middle], [x, y + 1 + Math.floor(Math.sqrt(room)), middle], { name: "dome", color });
  }
}

function furnish(sketch: Sketch, { wing, depth, storeys }: HousePlot, color: string): void {
  const [side, back] = [wing - 1, depth - 2];
  for (let floor = 0; floor < storeys * STOREY_BLOCKS; floor += STOREY_BLOCKS) {
    sketch.fill([-side, floor, back - 1], [-side, floor, back], { name: "bed", color });
    sketch.fill([0, floor, back], [0, floor + 1, back], "bookshelf");
    sketch.setBlock([side, floor, 1], "table");
    sketch.setBlock([side, floor + 1, 1], "lantern");
    sketch.setBlock([-side, floor, 1], "barrel");
    sketch.setBlock([-side, floor + 1, 1], "basket");
    sketch.setBlock([-1, floor + 2, back], { name: "sconce", turn: 2 });
  }
  sketch.fill([-1, -1, 2], [1, -1, back - 2], { name: "cloth", color });
  if (storeys > 1)
    sketch.fill([side, 0, back], [side, (storeys - 1) * STOREY_BLOCKS - 1, back], { name: "ladder", turn: 2 });
}

/** Its origin is its doorway, which faces north. `number` picks its colours. */
export function drawHouse(plot: HousePlot, style: Style, number: number): Volume<Block> {
  return drawVolume((sketch) => {
    const cloth = style.awnings[number % style.awnings.length];
    drawWalls(sketch, plot, style);
    if (style.roofs.length > 0) drawPitchedRoof(sketch, plot, style, style.roofs[number % style.roofs.length]);
    else drawFlatRoof(sketch, plot, style, cloth);
    furnish(sketch, plot, cloth);
  });
}
