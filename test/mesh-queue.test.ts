import { describe, expect, test } from "vitest";
import { CHUNKS_PER_BATCH, MeshQueue, NEIGHBOUR_WAIT_MS } from "../src/browser/mesh-queue.ts";
import { compileBlocks } from "../src/voxel/block-type.ts";
import { cellAt } from "../src/voxel/edit.ts";
import { Grid } from "../src/voxel/grid.ts";
import { Palette } from "../src/voxel/palette.ts";

const LATER_MS = NEIGHBOUR_WAIT_MS;

/** Ground below y = 0. `shown` lists the chunks that have meshes, in the order that they got them. */
function makeQueue() {
  const grid = new Grid(new Palette(compileBlocks({})), 0);
  const shown = new Set();
  const sink = { set: ({ x, y, z }, mesh) => shown[mesh ? "add" : "delete"](`${x} ${y} ${z}`) };
  const queue = new MeshQueue(grid, 128, sink);
  const announce = (place) => queue.changed({ min: cellAt(place, 0), max: cellAt(place, 32 ** 3 - 1) }, 0);
  queue.eye = [16, 1, 16];
  return {
    queue,
    shown,
    load: (x, y = -1, z = 0) => announce(grid.load({ x, y, z }, { states: [1], cells: undefined })),
    unload(x) {
      grid.unload(grid.chunks.get(x, -1, 0));
      announce({ x, y: -1, z: 0 });
    },
    edit: (cell) => queue.changed({ min: cell, max: cell }, 0),
    meshBatch(nowMs) {
      shown.clear();
      queue.finish(queue.takeBatch(nowMs));
      return [...shown];
    },
  };
}

describe("the queue of chunks to mesh", () => {
  test("gives the nearest first, in one bounded batch at a time", () => {
    const { queue, load, meshBatch } = makeQueue();
    for (let x = 40; x >= 0; x--) load(x);
    expect(meshBatch(LATER_MS)).toEqual(Array.from({ length: CHUNKS_PER_BATCH }, (_, x) => `${x} -1 0`));
    expect(queue.takeBatch(LATER_MS)).toHaveLength(CHUNKS_PER_BATCH);
    expect(queue.takeBatch(LATER_MS)).toEqual([]);
  });

  test("puts an edit first, together with the chunk that it borders", () => {
    const { load, edit, meshBatch } = makeQueue();
    for (let x = 0; x < 4; x++) load(x);
    edit([95, -5, 5]);
    expect(meshBatch(LATER_MS)).toEqual(["2 -1 0", "3 -1 0"]);
  });

  test("holds a chunk back until its neighbours have come", () => {
    const { load, meshBatch } = makeQueue();
    load(0);
    expect(meshBatch(0)).toEqual([]);
    for (const y of [-1, -2]) for (let at = 0; at < 9; at++) load((at % 3) - 1, y, Math.floor(at / 3) - 1);
    expect(meshBatch(0)).toContain("0 -1 0");
  });

  test("drops the results for chunks that were unloaded or replaced meanwhile", () => {
    const { queue, shown, load, unload } = makeQueue();
    for (const x of [0, 2, 4]) load(x);
    const batch = queue.takeBatch(LATER_MS);
    unload(0);
    load(2);
    queue.finish(batch);
    expect([...shown]).toEqual(["4 -1 0"]);
  });

  test("meshes again a chunk that was edited meanwhile", () => {
    const { queue, load, edit, meshBatch } = makeQueue();
    load(0);
    const batch = queue.takeBatch(LATER_MS);
    edit([5, -5, 5]);
    queue.finish(batch);
    expect(meshBatch(0)).toEqual(["0 -1 0"]);
  });

  test("measures to the nearest ground that is not drawn, and removes the mesh of a chunk that unloads", () => {
    const { queue, shown, load, unload, meshBatch } = makeQueue();
    load(0);
    expect(queue.drawnBlocks()).toBe(1);
    meshBatch(LATER_MS);
    expect(queue.drawnBlocks()).toBeCloseTo(Math.hypot(16, 1));
    unload(0);
    expect([queue.drawnBlocks(), shown.size]).toEqual([1, 0]);
  });
});
