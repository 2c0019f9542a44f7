import { drawVolume, Random, type Volume } from "keelstone";
import type { Block, Sketch } from "../blocks.ts";
import { CAVE } from "../places.ts";
import { nearestOn } from "./relief.ts";
import { columnsAround } from "./road.ts";

const FLOOR = CAVE.mouth[1];
const TUNNEL = { radius: 2.9, height: 5 };
const HALL = { radius: 10.5, height: 9 };

function arch({ radius, height }: typeof HALL, away: number): number {
  return height * Math.sqrt(Math.max(0, 1 - (away * away) / (radius * radius)));
}

function hollowOut(sketch: Sketch): void {
  const random = new Random(1);
  const [fireX, , fireZ] = CAVE.fire;
  for (const [x, z] of columnsAround(CAVE.tunnel, 15)) {
    const fromFire = Math.sqrt((x - fireX) * (x - fireX) + (z - fireZ) * (z - fireZ));
    const room = Math.max(arch(TUNNEL, nearestOn(CAVE.tunnel, x, z).away), arch(HALL, fromFire));
    const height = Math.floor(room + random.between(-0.4, 0.6));
    if (height < 2) continue;
    sketch.setBlock(
      [x, FLOOR - 1, z],
      fromFire < 1.6 ? "cobble" : fromFire < random.between(4, 5.5) ? "path" : "stone",
    );
    sketch.fill([x, FLOOR, z], [x, FLOOR + height - 1, z], "air");
    if (fromFire > HALL.radius || random.next() > 0.14) continue;
    if (height > 5) sketch.fill([x, FLOOR + height - random.int(1, 2), z], [x, FLOOR + height, z], "stone");
    else if (fromFire > 9 && z > fireZ - 3)
      sketch.setBlock([x, FLOOR, z], random.pick(["crystal", "mushroom"] as const));
  }
}

/** A frame of pit props across the tunnel, with a torch on each side. */
function drawProps(sketch: Sketch, x: number, z: number): void {
  for (const side of [x - 2, x + 2]) {
    sketch.fill([side, FLOOR, z], [side, FLOOR + 2, z], "log");
    sketch.setBlock([side, FLOOR + 2, z - 1], { name: "torch", turn: 2, properties: { onWall: true } });
  }
  sketch.fill([x - 3, FLOOR + 3, z], [x + 3, FLOOR + 3, z], { name: "log", up: "+x" });
}

function drawCamp(sketch: Sketch): void {
  const [x, y, z] = CAVE.fire;
  sketch.setBlock(CAVE.fire, "campfire");
  sketch.fill([x + 3, y, z - 1], [x + 3, y, z + 1], { name: "log", up: "+z" });
  for (const south of [-3, 0, 3]) {
    sketch.fill([x + 6, y, z + south], [x + 7, y, z + south], { name: "bed", color: "#7a3b34" });
  }
  for (const [east, south, height] of [
    [-7, 2, 2],
    [-7, 3, 1],
    [-6, 5, 1],
    [4, 7, 2],
    [3, -7, 1],
  ]) {
    sketch.fill([x + east, y, z + south], [x + east, y + height - 1, z + south], "crate");
    sketch.setBlock([x + east + 1, y, z + south], "barrel");
  }
  for (const [east, south] of [
    [0, 7],
    [-6, 0],
    [5, -5],
  ]) {
    sketch.setBlock([x + east, y, z + south], "pole");
    sketch.setBlock([x + east, y + 1, z + south], "torch");
  }
  for (const east of [-1, 1])
    sketch.setBlock([CAVE.chest[0] + east, y, CAVE.chest[2]], east < 0 ? "lantern" : "basket");
  sketch.fill([x - 4, y, z + 4], [x - 3, y, z + 4], "table");
  sketch.setBlock([x - 4, y + 1, z + 4], "lantern");
  sketch.setBlock(CAVE.chest, { name: "chest", turn: 2 });
}

/** In the world's own cells. */
export function drawCave(): Volume<Block> {
  return drawVolume((sketch) => {
    hollowOut(sketch);
    drawProps(sketch, 68, 46);
    drawProps(sketch, 64, 59);
    drawCamp(sketch);
  });
}
