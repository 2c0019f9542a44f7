import { Frustum, Matrix4, PerspectiveCamera, Scene, ShaderMaterial } from "three";
import { describe, expect, test } from "vitest";
import { cameraRoom } from "../src/browser/camera-room.ts";
import { isInSight } from "../src/browser/figures/tag.ts";
import { ChunkMeshes } from "../src/browser/ground/chunk-meshes.ts";
import { GridView } from "../src/browser/ground/grid-view.ts";
import { LookTable } from "../src/browser/ground/look-table.ts";
import { MeshLink } from "../src/browser/ground/mesh-link.ts";
import { MeshQueue, NEIGHBOUR_WAIT_MS } from "../src/browser/ground/mesh-queue.ts";
import { defineGame, flat } from "../src/index.ts";
import { createRig } from "../src/testing/index.ts";
import { compileBlocks } from "../src/voxel/block-type.ts";
import { cellAt, splitFill } from "../src/voxel/edit.ts";
import { Grid } from "../src/voxel/grid.ts";
import { AIR, Palette } from "../src/voxel/palette.ts";
import { viewOffsets } from "../src/world/view-shape.ts";

const LATER_MS = NEIGHBOUR_WAIT_MS;
const createMeshes = () =>
  new ChunkMeshes([0, 1, 2, 3].map(() => ({ material: new ShaderMaterial(), renderOrder: 0 })));

/** Ground below y = 0, with a worker that does only what it is told to. `shown` lists the chunks that got meshes. */
function makeGround() {
  const grid = new Grid(new Palette(compileBlocks({})), 0);
  const queue = new MeshQueue();
  const shown = [];
  const inbox = [];
  let deliver = () => {};
  const worker = {
    addEventListener: (_, listener) => (deliver = listener),
    postMessage: (orders) => inbox.push(...queue.receive(structuredClone(orders), 0)),
  };
  const sink = { set: ({ x, y, z }, mesh) => mesh && shown.push(`${x} ${y} ${z}`) };
  const view = new GridView(grid, 128, sink, new LookTable(), new MeshLink(worker));
  const announce = (place) => view.changed({ min: cellAt(place, 0), max: cellAt(place, 32 ** 3 - 1) });
  const read = () => {
    deliver({ data: inbox.splice(0) });
    return shown.splice(0);
  };
  view.follow([16, 1, 16]);
  return {
    view,
    read,
    load: (x, y = -1, z = 0) => announce(grid.load({ x, y, z }, { states: [1], cells: undefined })),
    unload(x) {
      grid.unload(grid.chunks.get(x, -1, 0));
      announce({ x, y: -1, z: 0 });
    },
    dig(cell) {
      for (const placed of splitFill(cell, cell, AIR)) grid.apply(grid.chunks.at(placed), placed.edit);
      view.changed({ min: cell, max: cell });
    },
    async work(nowMs) {
      await Promise.resolve();
      for (let replies = queue.step(nowMs); replies; replies = queue.step(nowMs)) inbox.push(...replies);
    },
  };
}

describe("the ground", () => {
  test("is meshed nearest first", async () => {
    const { load, work, read } = makeGround();
    for (let x = 8; x >= 0; x -= 2) load(x);
    await work(2 * LATER_MS);
    await work(3 * LATER_MS);
    expect(read().filter((place) => Number.parseInt(place, 10) < 5)).toEqual(["0 -1 0", "2 -1 0", "4 -1 0"]);
  });

  test("answers an edit at once, with the chunk that it borders, however much is waiting", async () => {
    const { load, dig, work, read } = makeGround();
    for (let x = 0; x < 4; x++) load(x);
    await work(0);
    await work(LATER_MS);
    read();
    for (let x = 0; x < 200; x++) load(x % 20, -3, Math.floor(x / 20));
    dig([95, -5, 5]);
    await Promise.resolve();
    expect(read().sort()).toEqual(["2 -1 0", "3 -1 0"]);
  });

  test("holds a chunk back until its neighbours have come", async () => {
    const { load, work, read } = makeGround();
    load(0);
    await work(0);
    expect(read()).toEqual([]);
    for (const y of [-1, -2]) for (let at = 0; at < 9; at++) load((at % 3) - 1, y, Math.floor(at / 3) - 1);
    await work(0);
    expect(read()).toEqual(["0 -1 0"]);
  });

  test("drops the mesh of a chunk that unloaded meanwhile, and measures to the nearest that is not drawn", async () => {
    const { view, load, unload, work, read } = makeGround();
    for (const x of [0, 2]) load(x);
    await work(0);
    await work(LATER_MS);
    expect(view.drawnBlocks([16, 1, 16])).toBe(1);
    unload(2);
    expect(read()).toEqual(["0 -1 0"]);
    expect(view.drawnBlocks([16, 1, 16])).toBeCloseTo(Math.hypot(16, 1));
    unload(0);
    expect(view.drawnBlocks([16, 1, 16])).toBe(1);
  });

  test("takes under 300 draw calls at a view of 256, with every pass in each chunk within 64 of the eye's height", () => {
    const meshes = createMeshes();
    const scene = new Scene().add(meshes.group);
    const camera = new PerspectiveCamera(70, 16 / 9, 0.1, 245);
    const quads = (count) => new Int32Array(4 * count);
    for (const place of viewOffsets(256))
      if (place.y < 2) meshes.set(place, [quads(1), ...[1, 2, 3].map(() => quads(place.y >= -2 ? 1 : 0))]);
    meshes.upload();
    scene.updateMatrixWorld();
    const calls = Array.from({ length: 48 }, (_, view) => {
      camera.position.set(16, 16, 16);
      camera.rotation.set(-0.3 * (view % 6), view, 0, "YXZ");
      camera.updateMatrixWorld();
      const frustum = new Frustum().setFromProjectionMatrix(
        new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
      );
      return meshes.group.children.filter((mesh) => frustum.intersectsObject(mesh)).length;
    });
    expect(Math.min(...calls)).toBeGreaterThan(50);
    expect(Math.max(...calls)).toBeLessThan(300);
  });
});

describe("among walls, plants and hulls", async () => {
  const game = defineGame({
    blocks: {
      stone: { color: "#888888" },
      glass: { color: "#c0e0f0", draw: "translucent" },
      reed: { color: "#308030", draw: "cross", solid: false },
    },
    terrain: flat({ block: "stone" }),
    view: { terrain: 32 },
  });
  const rig = await createRig(game);
  rig.world.fill([3, 0, -2], [3, 4, 2], "stone");
  rig.world.fill([-3, 0, -2], [-3, 4, 2], "glass");
  rig.world.fill([0, 0, 1], [0, 2, 3], "reed");
  const hull = rig.world.spawnHull({ at: [0, 1, -3], yaw: Math.PI });
  hull.fill([-1, 0, 0], [1, 2, 0], "stone");
  hull.drive({ velocity: [0, 0, 0] });
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  rig.step(10);
  const eye = [0.5, 1.6, 0.5];

  test("a camera stops just short of what is solid", () => {
    const rooms = [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 0, -1],
      [0, 0, 1],
    ].map((way) => cameraRoom(ann, eye, way, 5));
    expect(rooms).toEqual([2.36, 2.36, 3.36, 5].map((blocks) => expect.closeTo(blocks, 1)));
  });

  test("a tag is hidden only by what is opaque", () => {
    const heads = [
      [6, 1.6, 0.5],
      [-6, 1.6, 0.5],
      [0.5, 1.6, -6],
      [0.5, 1.6, 6],
    ];
    expect(heads.map((head) => isInSight(ann.world, eye, head))).toEqual([false, true, false, true]);
  });
});
