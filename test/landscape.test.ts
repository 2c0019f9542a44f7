import { defineGame, drawVolume, landscape, Random, readVox, turnVolume } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { load } from "./playground.ts";
import { cellsOf } from "./schematic-writer.ts";
import { solidModel, voxFile } from "./vox-writer.ts";

const blocks = Object.fromEntries(
  ["rock", "grass", "sand", "wood", "leaf", "water"].map((name) => [name, { color: "#888" }]),
);
const PLAIN = {
  top: 64,
  rock: "rock",
  caves: false,
  height: () => 30,
  biomes: { all: { surface: "grass" } },
  biome: () => "all",
};

async function worldOf(options, from, to, seed = 1) {
  const rig = await createRig(defineGame({ blocks, terrain: landscape({ ...PLAIN, ...options }) }), { seed });
  load(rig, from, to);
  return rig.world;
}

test("each column has its biome's surface and soil at its height, under the sea where that is lower", async () => {
  const height = (x, z, noise) => 10 + 9 * noise(x, z, 20);
  const biomes = { land: { surface: "grass", soil: "wood" }, seabed: { surface: "sand" } };
  const options = {
    height,
    biomes,
    biome: (_x, _z, y) => (y < 10 ? "seabed" : "land"),
    sea: { block: "water", level: 10 },
  };
  const world = await worldOf(options, [-32, -32, 0], [31, 31, 0]);
  const heights = Array.from({ length: 64 }, (_, x) => world.surface(x - 32, 0));
  for (const [x, y] of heights.entries()) {
    const wanted = y < 10 ? ["rock", "sand", "sand", "water"] : ["rock", "wood", "grass", "air"];
    expect([-5, -4, -1, 0].map((above) => world.block([x - 32, y + above, 0]))).toEqual(wanted);
  }
  expect([Math.min(...heights) < 8, Math.max(...heights) > 12]).toEqual([true, true]);
});

test.each([-32, 29_999_968])(
  "trees at x = %d are whole across the borders of chunks, and keep to their biome",
  async (left) => {
    const tree = drawVolume((drawing) => {
      drawing.fill([-2, 2, -2], [2, 2, 2], "leaf");
      drawing.fill([0, 0, 0], [0, 1, 0], "wood");
    });
    const biomes = {
      bare: { surface: "sand" },
      wood: { surface: "grass", scatter: [{ volumes: [tree], spacing: 5 }] },
    };
    const trunksFor = async (seed) => {
      const world = await worldOf(
        { biomes, biome: (_, z) => (z < 10 ? "wood" : "bare") },
        [left, 0, -32],
        [left + 63, 63, 31],
        seed,
      );
      const columns = cellsOf([64, 1, 64]).map(([x, , z]) => [left + x, z - 32]);
      const trunks = columns.filter(([x, z]) => world.block([x, 30, z]) === "wood");
      for (const [x, z] of columns.filter(([x, z]) => x >= left + 2 && x < left + 62 && z >= -30)) {
        const isShaded = trunks.some(([east, south]) => Math.max(Math.abs(east - x), Math.abs(south - z)) <= 2);
        if (isShaded !== (world.block([x, 32, z]) === "leaf")) expect.unreachable(`the leaves at ${x}, ${z}`);
      }
      expect(trunks.filter(([, z]) => z >= 10)).toEqual([]);
      expect(trunks.length).toBeGreaterThan(90);
      return trunks;
    };
    expect(await trunksFor(1)).not.toEqual(await trunksFor(2));
  },
);

test("a structure is the same as that volume pasted into the world", async () => {
  const random = new Random(3);
  const ruin = drawVolume((drawing) => {
    for (let box = 0; box < 40; box++) {
      const from = [random.int(-20, 20), random.int(-20, 20), random.int(-20, 20)];
      drawing.fill(
        from,
        from.map((part) => part + random.int(-4, 4)),
        random.pick(["air", "wood", { name: "leaf", turn: 1 }]),
      );
    }
    drawing.paste(readVox(voxFile(solidModel([2, 2, 2]))), [1, 5, 1]);
  });
  const [volume, at, from, to] = [turnVolume(ruin, 3), [3, 30, -5], [-32, 0, -32], [31, 63, 31]];
  const [generated, pasted] = [
    await worldOf({ structures: () => [{ volume, at }] }, from, to),
    await worldOf({}, from, to),
  ];
  pasted.paste(volume, at);
  const isDifferent = ([x, y, z]) => {
    const [one, other] = [generated, pasted].map((world) => world.blockState([x - 24, y + 4, z - 32]));
    return one.name !== other.name || one.turn !== other.turn;
  };
  expect(cellsOf([54, 54, 54]).filter(isDifferent)).toEqual([]);
  expect(generated.block([3 - 2, 35, -5 + 2])).toBe("painted");
});

test("a hull made of a drawn volume has the drawing's cells", async () => {
  const world = await worldOf({}, [0, 0, 0], [0, 0, 0]);
  const hull = world.spawnHull({
    at: [0, 50, 0],
    volume: drawVolume((raft) => raft.fill([2, -1, 0], [6, -1, 0], "wood")),
  });
  expect([1, 2, 6, 7].map((x) => hull.block([x, -1, 0]))).toEqual(["air", "wood", "wood", "air"]);
});

test("caves keep ten blocks under the ground", async () => {
  const world = await worldOf({ caves: true }, [-64, 0, 0], [63, 31, 63]);
  const hollow = cellsOf([32, 30, 16]).filter(([x, y, z]) => world.block([4 * x - 64, y, 4 * z]) === "air");
  expect(hollow.length).toBeGreaterThan(20);
  expect(Math.max(...hollow.map(([, y]) => y))).toBeLessThan(20);
});

test("mistakes are named", async () => {
  const scattering = (entry) => ({ biomes: { all: { surface: "grass", scatter: [entry] } } });
  const open = (options) => worldOf(options, [0, 0, 0], [0, 0, 0]);
  await expect(open(scattering({ block: "laef" }))).rejects.toThrow(/no block "laef". Did you mean "leaf"/);
  await expect(open(scattering({ chance: 0.5 }))).rejects.toThrow(/biomes.all.scatter\[0\]: give either a block or/);
  await expect(open({ biome: () => "al" })).rejects.toThrow(/no biome "al"/);
  await expect(open({ height: () => Number.NaN })).rejects.toThrow(/landscape.height/);
  expect(() => drawVolume((drawing) => drawing.fill([0, 0, 0], [999, 999, 999], "rock"))).toThrow(/at most 4194304/);
});
