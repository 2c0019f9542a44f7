import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gunzipSync, gzipSync } from "node:zlib";
import { encode, Int, Short } from "@enginehub/nbt-ts";
import { defineGame, flat, measureVolume, Random, turnVolume } from "keelstone";
import { readSchematic, readVolume } from "keelstone/formats";
import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { describeWith } from "./needs.ts";
import { cellsOf, litematicTags, mceditTags, nbtFile, spongeTags, structureTags } from "./schematic-writer.ts";
import { solidModel, voxFile } from "./vox-writer.ts";

const read = (tags, options) => readSchematic(nbtFile(tags), options);
const row = (...blocks) => spongeTags(2, [blocks.length, 1, 1], blocks);

/** Each cell's name and properties as the file has them, by its place from the point that it was saved around. */
function statesIn(tags, options = {}) {
  const text = ({ name, properties }) => {
    const pairs = Object.entries(properties).map((pair) => pair.join("="));
    return pairs.length > 0 ? `${name}[${pairs}]` : name;
  };
  const { cells, materials, savedOrigin } = read(tags, { blocks: { "*": text }, ...options });
  const found = {};
  for (let at = 0; at < cells.length; at += 4) {
    found[savedOrigin.map((part, axis) => cells[at + axis] - part)] = materials[cells[at + 3]].block.name;
  }
  return found;
}

function placed(size, blocks, corner = [0, 0, 0]) {
  const all = cellsOf(size).map((cell, at) => [cell.map((part, axis) => part + corner[axis]), blocks[at]]);
  return Object.fromEntries(all.filter(([, block]) => block !== "air"));
}

describe("formats", () => {
  test.each([3, 20, 300])("each gives back a random box of %i kinds of block, at its offset", (kinds) => {
    const random = new Random(kinds);
    const size = [9, 7, 11];
    const offset = [-4, 2, 30];
    const blocks = cellsOf(size).map(() => (random.next() < 0.2 ? "air" : `mod:b[n=${random.int(1, kinds)}]`));
    for (const version of [1, 2, 3]) {
      expect(statesIn(spongeTags(version, size, blocks, offset))).toEqual(placed(size, blocks, offset));
    }
    expect(statesIn(litematicTags([{ position: offset, size, blocks }]))).toEqual(placed(size, blocks, offset));
    expect(statesIn(structureTags(size, blocks))).toEqual(placed(size, blocks));
  });

  test("a litematic's regions are placed by their positions, backwards for a negative size, and the later block wins", () => {
    const regions = [
      { position: [0, 0, 0], size: [3, 1, 1], blocks: ["stone", "stone", "stone"] },
      { position: [3, 0, 0], size: [-3, -1, 1], blocks: ["air", "dirt", "sand"] },
      { position: [-20, 5, 7], size: [1, -2, -2], blocks: ["ice", "air", "air", "clay"] },
      { position: [9, 9, 9], size: [0, 4, 4], blocks: [] },
    ];
    const wanted = {
      "0,0,0": "stone",
      "1,0,0": "stone",
      "2,0,0": "dirt",
      "3,0,0": "sand",
      "-20,4,6": "ice",
      "-20,5,7": "clay",
    };
    expect(statesIn(litematicTags(regions))).toEqual(wanted);
    expect(read(litematicTags(regions)).names.get("stone")).toBe(2);
    expect(statesIn(litematicTags(regions), { blocks: { "*": "any", air: "air" } })["1,0,0"]).toBe("any");
  });

  test("a structure's palette can be chosen", () => {
    const ship = structureTags([1, 1, 1], ["oak_log"], [(state) => state, (state) => state.replace("oak", "birch")]);
    expect([statesIn(ship), statesIn(ship, { palette: 1 })]).toEqual([
      { "0,0,0": "oak_log" },
      { "0,0,0": "birch_log" },
    ]);
    expect(() => read(ship, { palette: 2 })).toThrow(/readSchematic.palette.*0 to 1/);
  });

  test("a side above 32,767 is not taken for a negative one", () => {
    const tags = { ...mceditTags([1, 1, 1], Array(40_000).fill(1)), Width: new Short(40_000 - 65_536) };
    expect(read(tags).size).toEqual([40_000, 1, 1]);
  });

  test("gzip, padded gzip, zlib and plain NBT give the same volume, and readVolume takes .vox too", () => {
    const plain = encode("Schematic", row("stone", "air", "glass"));
    const inTwo = Buffer.concat([gzipSync(plain.subarray(0, 20)), gzipSync(plain.subarray(20))]);
    const padded = [Buffer.alloc(1), Buffer.alloc(512), Buffer.from("\r\n")].map((end) =>
      Buffer.concat([gzipSync(plain), end]),
    );
    for (const bytes of [gzipSync(plain), deflateSync(plain), inTwo, ...padded])
      expect(readVolume(bytes)).toEqual(readSchematic(plain));
    expect(readVolume(voxFile(solidModel([1, 2, 3]))).size).toEqual([1, 3, 2]);
  });
});

describe("numbered blocks", () => {
  test.each([undefined, [5, 0, 0]])("AddBlocks is read as its writer laid it out (offset %j)", (offset) => {
    const tags = {
      ...mceditTags([3, 1, 1], [[300, 2], 1, 4095], offset),
      SchematicaMapping: { "mod:gear": new Short(4095) },
    };
    expect(statesIn(tags)).toEqual(placed([3, 1, 1], ["id:300[data=2]", "stone", "mod:gear[data=0]"], offset));
    expect(read(tags).unknown).toEqual(["id:300", "mod:gear"]);
  });

  test.each([
    [[1, 3], "diorite"],
    [[17, 6], "birch_log[axis=x]"],
    [[35, 14], "red_wool"],
    [[43, 4], "brick_slab[type=double]"],
    [[50, 3], "wall_torch[facing=south,face=wall]"],
    [[65, 4], "ladder[facing=west]"],
    [[80, 0], "snow_block"],
    [[96, 13], "oak_trapdoor[facing=south,open=true,half=top]"],
    [[126, 13], "dark_oak_slab[type=top]"],
    [[156, 6], "quartz_stairs[facing=south,half=top,shape=straight]"],
    [[173, 0], "coal_block"],
    [[208, 0], "dirt_path"],
    [[252, 11], "blue_concrete_powder"],
  ])("%j is %s", (block, state) => {
    expect(statesIn(mceditTags([1, 1, 1], [block]))).toEqual({ "0,0,0": state });
  });

  test("every id that Minecraft used has a known name, with any data", () => {
    const blocks = cellsOf([16, 256, 1]).map(([data, id]) => [id, data]);
    expect(read(mceditTags([16, 256, 1], blocks)).unknown).toEqual(["id:253", "id:254"]);
  });

  test("fences join, stairs turn corners, and halves agree, though the file does not say so", () => {
    expect(statesIn(mceditTags([3, 1, 2], [1, 85, 0, 0, 85, 9]))["1,0,0"]).toBe(
      "oak_fence[north=false,east=false,south=true,west=true]",
    );
    const [north, west] = [3, 1].map((data) => [53, data]);
    expect(Object.values(statesIn(mceditTags([1, 1, 2], [west, north])))[1]).toContain("shape=outer_left");
    expect(Object.values(statesIn(mceditTags([1, 1, 2], [north, west])))[0]).toContain("shape=inner_left");
    const halves = [
      [64, 1],
      [64, 9],
      [175, 4],
      [175, 10],
    ];
    expect(Object.values(statesIn(mceditTags([1, 4, 1], halves)))).toEqual([
      "oak_door[facing=south,open=false,hinge=right,half=lower]",
      "oak_door[facing=south,open=false,hinge=right,half=upper]",
      "rose_bush[half=lower]",
      "rose_bush[half=upper]",
    ]);
  });
});

describe("in a world", () => {
  const stair = {
    color: "#a84",
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0, 0.5, 0, 1, 1, 0.5],
    ],
  };
  const game = defineGame({ blocks: { rock: { color: "#888" }, stair }, terrain: flat({ block: "rock" }) });

  /** Which eighths of a cell have a block near their outer corner: the upper four and then the lower, as NW NE SW SE. */
  async function cornersOf(volume) {
    const { world } = await createRig(game);
    world.paste(volume, [0, 5, 0]);
    const corners = [5.9, 5.1].map((y) =>
      cellsOf([2, 1, 2]).map(([x, , z]) => {
        const min = [0.04 + 0.9 * x, y, 0.04 + 0.9 * z];
        return world.queryBox({ min, max: min.map((part) => part + 0.02), mask: ["blocks"] }).blocks.length;
      }),
    );
    return corners.map((layer) => layer.join("")).join(" ");
  }

  test.each([
    ["oak_slab[type=bottom]", "0000 1111"],
    ["oak_slab[type=top]", "1111 0000"],
    ["oak_slab[type=double]", "1111 1111"],
    ["oak_stairs[facing=east,half=bottom]", "0101 1111"],
    ["oak_stairs[facing=south,half=top]", "1111 0011"],
    ["oak_stairs[facing=east,half=bottom,shape=outer_left]", "0100 1111"],
    ["oak_stairs[facing=east,half=top,shape=outer_left]", "1111 0100"],
    ["oak_stairs[facing=west,half=top,shape=inner_right]", "1111 1110"],
    ["oak_trapdoor[facing=east,open=true,half=top]", "1010 1010"],
    ["oak_door[facing=north,open=false]", "0011 0011"],
    ["oak_door[facing=north,open=true,hinge=right]", "0101 0101"],
  ])("without a map, %s fills the corners %s", async (state, corners) => {
    expect(await cornersOf(read(row(state)))).toBe(corners);
  });

  test("a mapped block takes the facing, and turns with its volume", async () => {
    const volume = read(row("oak_stairs[facing=east,half=top]"), { blocks: { "*_stairs": "stair" } });
    expect([await cornersOf(volume), await cornersOf(turnVolume(volume, 1))]).toEqual(["1111 0101", "1111 1100"]);
  });

  test("an exact name beats a pattern, null leaves a cell out, and what is left is kept and listed if unknown", () => {
    const tags = row(
      "oak_slab",
      "stone_slab",
      "stone_slab[type=double]",
      "dirt",
      "mod:oak_gizmo",
      "mod:mapped",
      "stoen",
    );
    const blocks = {
      "*_slab": "stair",
      "minecraft:oak_slab": "rock",
      dirt: null,
      "mod:mapped": "rock",
      stoen: () => undefined,
    };
    const { materials, cells, unknown } = read(tags, { blocks });
    const made = cells.filter((_, at) => at % 4 === 3);
    expect([...made].map((index) => materials[index].block?.name)).toEqual([
      "rock",
      "stair",
      undefined,
      undefined,
      "rock",
      undefined,
    ]);
    expect(unknown).toEqual(["mod:oak_gizmo", "stoen"]);
    expect(materials[made[3]].color).toBe(read(row("oak_planks")).materials[0].color);
  });

  test("in a game with no water or ladders of its own, a player swims, climbs, and walks through plants", async () => {
    const rig = await createRig(game, { roundTripMs: 100 });
    const ann = await rig.join("ann", { at: [0.5, 0, 3.5] });
    const layer = ["stone", "ladder[facing=south]", "poppy", "water"];
    rig.world.paste(read(spongeTags(3, [1, 4, 4], [...layer, ...layer, ...layer, ...layer])), [0, 0, 0]);
    await rig.restart();
    rig.step(10);
    const player = rig.world.player(ann.id);
    expect([player.inFluid, ann.player.inFluid]).toEqual([true, true]);
    expect(ann.world.blockState([0, 0, 1])).toEqual(rig.world.blockState([0, 0, 1]));
    ann.press("forward");
    rig.until(() => player.position[1] >= 4, 300);
    expect(game.placeable).toEqual(["rock", "stair"]);
  });

  test("a schematic becomes a hull", async () => {
    const { world } = await createRig(game);
    const ship = world.spawnHull({ at: [0, 9, 0], volume: read(row("glass", "oak_fence[east=true]", "oak_planks")) });
    expect([-1, 0, 1].map((x) => ship.block([x, 0, 0]))).toEqual(["paintedGlass", "paintedShape", "painted"]);
  });
});

describe("bad files", () => {
  const good = nbtFile(row("stone", "dirt"));
  const raw = (hex) => Buffer.from(`0a0000${hex}`, "hex");
  const huge = { Width: new Short(-1), Height: new Short(-1), Length: new Short(-1) };

  test.each([
    ["nothing", Buffer.alloc(0), /empty/],
    ["a zip archive", Buffer.from("PK\x03\x04...."), /zip archive/],
    ["a level", nbtFile({ Data: {} }), /NBT data of another kind/],
    ["Bedrock's byte order", raw("030e00666f726d61745f76657273696f6e01000000"), /little-endian/],
    ["half a file", good.subarray(0, good.length >> 1), /truncated/],
    ["a wrong checksum", Buffer.concat([good.subarray(0, -8), Buffer.alloc(8, 1)]), /checksum/],
    ["an array of 2^31 longs", raw("0c0001617fffffff"), /truncated/],
    ["an array of negative length", raw("07000161fffffff8"), /truncated/],
    ["a list of 2^31 compounds", raw("090001610a7fffffff"), /limit of 2097152 tags/],
    ["tags 10,000 deep", raw("0a0000".repeat(10_000)), /deeper than the limit of 512/],
    ["a size beyond its data", nbtFile({ ...row("stone"), ...huge }), /BlockData does not hold 65535 x 65535 x 65535/],
    ["data beyond its size", nbtFile({ ...row("stone", "dirt"), Width: new Short(1) }), /does not hold 1 x 1 x 1/],
    ["a block outside its palette", nbtFile({ ...row("stone"), BlockData: Buffer.of(9) }), /9 is not in its palette/],
    ["a missing field", nbtFile({ ...row("stone"), Palette: undefined }), /Palette is missing/],
    ["a later version", nbtFile({ ...row("stone"), Version: new Int(4) }), /version 4/],
    ["an escape code in a name", nbtFile(row("\x1b[2Jstone")), /"minecraft:\\u001b\[2Jstone" is not a block's name/],
    [
      "a block outside its structure",
      nbtFile({ ...structureTags([2, 1, 1], ["stone", "stone"]), size: [1, 1, 1].map((side) => new Int(side)) }),
      /blocks\[1\].pos is outside/,
    ],
  ])("a file with %s is refused with the cause", (_, bytes, cause) => {
    expect(() => readSchematic(bytes)).toThrow(
      expect.objectContaining({ name: "FormatError", message: expect.stringMatching(cause) }),
    );
  });

  test("a file that would inflate to 16 GiB is refused at the limit", () => {
    const zeros = gzipSync(Buffer.alloc(16 << 20));
    expect(() => readSchematic(Buffer.concat(Array(1024).fill(zeros)))).toThrow(/inflates past the limit of 128 MiB/);
  });

  test("damage at random gives a volume or a FormatError, and a damaged gzip file never gives another volume", () => {
    const random = new Random(8);
    const size = [3, 2, 2];
    const blocks = cellsOf(size).map(() => random.pick(["air", "stone", "oak_stairs[facing=east,half=top]", "water"]));
    const files = [
      ...[spongeTags(2, size, blocks), spongeTags(3, size, blocks), structureTags(size, blocks)],
      litematicTags([{ position: [0, 0, 0], size, blocks }]),
      mceditTags(
        size,
        cellsOf(size).map(() => [random.int(0, 300), random.int(0, 15)]),
      ),
    ].map((tags) => nbtFile(tags));
    const attempt = (bytes) => {
      const damaged = Buffer.from(bytes);
      for (let hits = random.int(1, 3); hits > 0; hits--) {
        damaged[random.int(0, bytes.length - 1)] = random.pick([0, 1, 10, 127, 255, random.int(0, 255)]);
      }
      try {
        return readSchematic(damaged);
      } catch (error) {
        if (error.name !== "FormatError") throw error;
      }
    };
    let survivors = 0;
    for (let round = 0; round < 500 * Number(process.env.KEELSTONE_TEST_SCALE ?? 1); round++) {
      const file = files[round % files.length];
      expect([undefined, readSchematic(file)]).toContainEqual(attempt(file));
      const volume = attempt(gunzipSync(file));
      if (volume === undefined) continue;
      survivors++;
      expect(
        volume.cells.every((part, at) => part >= 0 && part < (volume.size[at % 4] ?? volume.materials.length)),
      ).toBe(true);
    }
    expect(survivors).toBeGreaterThan(30);
  });
});

const folder = join(process.env.KEELSTONE_TEST_DATA ?? "", "schematics");
const hasData = existsSync(join(folder, "expected.json"));

describeWith(hasData, "real schematics", "Set KEELSTONE_TEST_DATA to a folder with schematics/expected.json.", () => {
  const { files } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

  test.each(Object.entries(files))("%s agrees with other readers, and all its names are known", (file, wanted) => {
    const volume = readSchematic(readFileSync(join(folder, file)));
    const { blocks, size, centre } = measureVolume(volume);
    const sums = centre.map((mean) => Math.round((mean - 0.5) * blocks));
    expect([blocks, size, sums]).toEqual([wanted.nonAir, wanted.tightSize, wanted.coordSum]);
    expect([volume.format, volume.unknown]).toEqual([wanted.format.split(" ")[0], []]);
    if (wanted.byName) expect(Object.fromEntries(volume.names)).toEqual(wanted.byName);
  });
});
