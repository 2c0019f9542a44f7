import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../src/math/random.ts";
import { FACES } from "../src/mesh/faces.ts";
import { compileBlocks } from "../src/voxel/block-type.ts";
import { splitFill } from "../src/voxel/edit.ts";
import { Grid } from "../src/voxel/grid.ts";
import { AIR, Palette, UP_DIRECTIONS } from "../src/voxel/palette.ts";
import { Mesher } from "../src/world/mesher.ts";

const BLOCKS = compileBlocks({
  stone: { color: "#808182" },
  ice: { color: "#a0d0f0", friction: 0.05 },
  slab: { color: "#010203", boxes: [[0, 0, 0, 1, 0.5, 1]] },
  stair: {
    color: "#040506",
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0, 0.5, 0, 1, 1, 0.5],
    ],
  },
  fence: { color: "#070809", boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
  wall: { color: "#0a0b0c", boxes: [[0, 0, 0, 1, 2, 0.25]] },
  water: { color: "#2040f0", fluid: true },
  glass: { color: "#c0e0f0", draw: "translucent" },
  leaves: { color: "#308030", draw: "cutout" },
  reed: { color: "#001100", draw: "cross", solid: false },
  marker: { color: "#0d0e0f", boxes: [] },
});
const AXES = [0, 1, 2];
const ORIGIN = [0, 0, 0];

/** A chunk and its neighbours, all air. Cells are given from the low corner of the middle chunk. */
function makeWorld(centre = ORIGIN) {
  const grid = new Grid(new Palette(BLOCKS), 2 ** 25);
  const toWorld = (cell) => cell.map((part, axis) => part + 32 * centre[axis]);
  for (const place of splitFill(toWorld([-1, -1, -1]), toWorld([32, 32, 32]), AIR)) {
    grid.load(place, { states: [AIR], cells: undefined });
  }
  return {
    grid,
    entryAt: (cell) => grid.palette.entries[grid.stateAt(...toWorld(cell))],
    fill(min, max, block) {
      for (const placed of splitFill(toWorld(min), toWorld(max), grid.palette.idOf(block, "block"))) {
        grid.apply(grid.chunks.at(placed), placed.edit);
      }
    },
    set(cell, block) {
      this.fill(cell, cell, block);
    },
    mesher() {
      const mesher = new Mesher({ blocks: { frame: { grid } } });
      for (const { x, y, z } of grid.chunks.items.toSorted((a, b) => b.y - a.y))
        mesher.update([32 * x, 32 * y, 32 * z]);
      return mesher;
    },
    quads() {
      const local = (point) => point.map((part, axis) => part - 32 * centre[axis]);
      return this.mesher()
        .quads(toWorld(ORIGIN))
        .map(({ min, max, face, block, occlusion }) => {
          const { normal: axis, sign, u, v } = FACES[face] ?? { normal: "cross", sign: face };
          return { min: local(min), max: local(max), axis, sign, u, v, color: block.color, occlusion };
        });
    },
  };
}

/** Between the corners of the whole cells that a quad lies in. */
function occlusionOn({ min, max, u, v, occlusion }, at) {
  const [a, b] = [u, v].map(
    (axis) => (at[axis] - Math.floor(min[axis])) / (Math.ceil(max[axis]) - Math.floor(min[axis])),
  );
  return (occlusion[0] * (1 - a) + occlusion[1] * a) * (1 - b) + (occlusion[3] * (1 - a) + occlusion[2] * a) * b;
}

const moved = (cell, axis, by) => cell.with(axis, cell[axis] + by);
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const SIDES = FACES.map(({ normal, ...face }) => ({ axis: normal, ...face }));
const isOpaque = (entry) => entry === undefined || (entry.cube && entry.type.look.draw === "opaque");
const isCubeColor = (color) => !color.startsWith("#0");

function drawnFaces(world) {
  const faces = [];
  for (const quad of world.quads()) {
    const { min, max, u, v, axis, sign, color } = quad;
    if (!isCubeColor(color)) faces.push(`${color} ${axis} ${sign} ${min} ${max}`);
    for (let a = min[u]; isCubeColor(color) && a < max[u]; a++) {
      for (let b = min[v]; b < max[v]; b++) {
        const shades = CORNERS.map(([du, dv]) => occlusionOn(quad, min.with(u, a + du).with(v, b + dv)).toFixed(3));
        faces.push(`${color} ${axis} ${sign} ${min.with(u, a).with(v, b)} ${shades}`);
      }
    }
  }
  return faces.sort();
}

function referenceCubeFace(world, cell, color, { axis, sign, u, v }) {
  const cube = (at) => Number(isOpaque(world.entryAt(at)));
  const front = moved(cell, axis, sign);
  if (cube(front)) return [];
  const { name, fluid } = world.entryAt(cell).type;
  if ((fluid ? ["water", "leaves", "reed"] : [name]).includes(world.entryAt(front).type.name)) return [];
  const isTop = axis === 1 && sign > 0;
  if (fluid && !isTop && world.entryAt(front).boxes.length > 0 && !world.entryAt(front).cube) return [];
  // The top of a fluid is marked by the shore round it, and its other faces not at all.
  const ring = fluid ? cell : front;
  const shades = CORNERS.map(([du, dv]) => {
    if (fluid && !isTop) return "0.000";
    const [a, b] = [moved(ring, u, 2 * du - 1), moved(ring, v, 2 * dv - 1)];
    return (cube(a) && cube(b) ? 3 : cube(a) + cube(b) + cube(moved(a, v, 2 * dv - 1))).toFixed(3);
  });
  return [`${color} ${axis} ${sign} ${sign > 0 ? front : cell} ${shades}`];
}

/** A face is left out when, moved a little outwards, it lies within a box of its block or the cube next to it. */
function referenceShapeFaces(world, cell, { state, boxes: faces }, { axis, sign }) {
  const boxes = Array.from({ length: faces.length / 6 }, (_, box) =>
    [0, 3].map((end) => AXES.map((each) => cell[each] + faces[6 * box + end + each])),
  );
  const front = moved(cell, axis, sign);
  const covers = isOpaque(world.entryAt(front)) ? [...boxes, [front, front.map((part) => part + 1)]] : boxes;
  return boxes.flatMap((box) => {
    const [min, max] = box.map((corner) => corner.with(axis, box[sign > 0 ? 1 : 0][axis]));
    const outside = [min, max].map((corner) => moved(corner, axis, sign / 4096));
    const holds = ([low, high]) => outside.every((at) => AXES.every((n) => at[n] >= low[n] && at[n] <= high[n]));
    return covers.some(holds) ? [] : [`${state.color} ${axis} ${sign} ${min} ${max}`];
  });
}

function referenceFaces(world) {
  const faces = [];
  for (let index = 0; index < 32 ** 3; index++) {
    const cell = [index & 31, (index >> 5) & 31, index >> 10];
    const entry = world.entryAt(cell);
    if (entry.type.name === "reed") {
      faces.push(...[6, 7].map((sheet) => `#001100 cross ${sheet} ${cell} ${cell.map((part) => part + 1)}`));
      continue;
    }
    for (const side of entry.boxes.length > 0 ? SIDES : []) {
      if (entry.cube) faces.push(...referenceCubeFace(world, cell, entry.state.color, side));
      else faces.push(...referenceShapeFaces(world, cell, entry, side));
    }
  }
  return faces.sort();
}

/** Slabs of blocks to merge, and clumps of single ones, both drawn towards the chunk's faces, edges and corners. */
function randomWorld(seed, centre) {
  const random = new Random(seed);
  const world = makeWorld(centre);
  const coordinate = () => random.pick([-1, 0, 31, 32, random.int(0, 31), random.int(0, 31)]);
  const block = () =>
    random.pick([
      ...["air", "stone", "stone", "ice", "marker", "water", "glass", "leaves", "reed"],
      { name: "painted", color: random.pick(["#ff0000", "#10ff00"]) },
      { name: random.pick(["slab", "stair"]), up: random.pick(UP_DIRECTIONS), turn: random.int(0, 3) },
      { name: random.pick(["fence", "wall"]), turn: random.int(0, 3) },
    ]);
  for (let count = 0; count < 5; count++) {
    const [a, b] = [AXES.map(coordinate), AXES.map(coordinate)];
    const [min, max] = [Math.min, Math.max].map((end) => AXES.map((axis) => end(a[axis], b[axis])));
    world.fill(min, max, random.pick(["stone", "ice", "air", "water"]));
  }
  for (let clump = 0; clump < 20; clump++) {
    const middle = AXES.map(coordinate);
    const near = (part) => part + random.int(-2, 2);
    for (let count = 0; count < 40; count++) world.set(middle.map(near), block());
  }
  const lost = centre.map((part) => part + random.int(-1, 1));
  if (String(lost) !== String(centre)) world.grid.unload(world.grid.chunks.get(...lost));
  return world;
}

describe("the mesher", () => {
  test("draws the faces, colours and occlusion that a cell-by-cell reference does, anywhere in the world", () => {
    const centres = fc.constantFrom(ORIGIN, [-1, -1, -1], [937_500, -3, -937_500]);
    const agrees = fc.property(fc.nat(), centres, (seed, centre) => {
      const world = randomWorld(seed, centre);
      expect(drawnFaces(world)).toEqual(referenceFaces(world));
    });
    fc.assert(agrees, { seed: 1, numRuns: 12, endOnFailure: true });
  });

  test("each sunlit side of a solid chunk is one quad, and underground it has none", () => {
    const world = makeWorld();
    world.fill(ORIGIN, [31, 31, 31], "stone");
    expect(world.quads().filter(({ axis, sign }) => axis !== 1 || sign > 0)).toHaveLength(5);
    world.fill([-1, -1, -1], [32, 32, 32], "stone");
    expect(world.quads()).toHaveLength(0);
  });

  test("a sea is one sheet across chunks, in a pass of its own", () => {
    const world = makeWorld();
    world.fill([-1, -1, -1], [32, 3, 32], "stone");
    world.fill([-32, 4, -32], [63, 9, 63], "water");
    const passes = world.mesher().mesh(ORIGIN);
    expect(passes.map(({ byteLength }) => byteLength)).toEqual([16, 0, 0, 16]);
    expect(world.quads()[1]).toMatchObject({ min: [0, 10, 0], max: [32, 10, 32], color: "#2040f0" });
  });

  test("no face is drawn against unknown ground", () => {
    const world = makeWorld();
    world.fill(ORIGIN, [31, 31, 31], "stone");
    world.grid.unload(world.grid.chunks.get(1, 0, 0));
    expect(world.quads().filter(({ axis, sign }) => axis === 0 && sign > 0)).toEqual([]);
  });

  test.each(CORNERS)("a block diagonal to corner %i, %i of a floor shades that corner alone", (x, z) => {
    const world = makeWorld();
    world.set([5, 5, 5], "stone");
    world.set([4 + 2 * x, 6, 4 + 2 * z], "ice");
    const floor = world.quads().find(({ axis, sign, min }) => axis === 1 && sign > 0 && min[1] === 6);
    expect(occlusionOn(floor, [5 + x, 6, 5 + z])).toBe(1);
    expect(floor.occlusion.toSorted()).toEqual([0, 0, 0, 1]);
  });

  test("a fence at the top of a chunk reaches half a block into the next", () => {
    const world = makeWorld();
    world.set([0, 31, 0], "fence");
    expect(Math.max(...world.quads().map(({ max }) => max[1]))).toBe(32.5);
  });

  test("a slab's top is shaded by the wall beside it", () => {
    const world = makeWorld();
    world.set([5, 5, 5], "slab");
    world.fill([4, 5, 0], [4, 5, 9], "stone");
    const top = world.quads().find(({ axis, min }) => axis === 1 && min[1] === 5.5);
    expect([occlusionOn(top, [5, 5.5, 5.5]), occlusionOn(top, [6, 5.5, 5.5])]).toEqual([2, 0]);
  });

  test("a chequerboard in a thousand colours keeps every face and colour", () => {
    const world = makeWorld();
    const colorAt = ([x, , z]) => `#${(0x100000 + 32 * x + z).toString(16)}`;
    for (let index = 0; index < 32 ** 3; index++) {
      const cell = [index & 31, (index >> 5) & 31, index >> 10];
      if ((cell[0] + cell[1] + cell[2]) % 2 === 0) world.set(cell, { name: "painted", color: colorAt(cell) });
    }
    const quads = world.quads();
    const cellOf = ({ min, axis, sign }) => moved(min, axis, sign > 0 ? -1 : 0);
    expect(quads).toHaveLength(3 * 32 ** 3);
    expect(quads.filter((quad) => quad.color !== colorAt(cellOf(quad)))).toEqual([]);
  });
});
