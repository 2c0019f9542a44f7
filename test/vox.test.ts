import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { measureVolume, readVox } from "keelstone";
import { describe, expect, test } from "vitest";
import { describeWith } from "./needs.ts";
import {
  chunk,
  groupNode,
  ints,
  layer,
  model,
  palette,
  scene,
  shapeNode,
  solidModel,
  transformNode,
  voxFile,
} from "./vox-writer.ts";

const COLORS = ["#ff0000", "#00ff00", "#0000ff", "#010203"];
const [RED, GREEN, BLUE] = COLORS;
const dot = (colorIndex = 1) => model([1, 1, 1], [[0, 0, 0, colorIndex]]);
const read = (...chunks) => readVox(voxFile(chunks, palette(COLORS)));
const range = (length) => Array.from({ length }, (_, index) => index);

/** `{ "x,y,z": color }`. */
function cellsOf({ cells, materials }) {
  const entries = range(cells.length / 4).map((cell) => [
    cells.subarray(4 * cell, 4 * cell + 3).join(),
    materials[cells[4 * cell + 3]].color,
  ]);
  const byPosition = Object.fromEntries(entries);
  expect(Object.keys(byPosition), "no cell is listed twice").toHaveLength(entries.length);
  return byPosition;
}

const ROTATIONS = range(128).filter(
  (byte) => (byte & 3) < 3 && ((byte >> 2) & 3) < 3 && (byte & 3) !== ((byte >> 2) & 3),
);

function matrixOf(rotation) {
  const columns = [rotation & 3, (rotation >> 2) & 3];
  columns.push([0, 1, 2].find((column) => !columns.includes(column)));
  return columns.map((column, row) => [0, 1, 2].map((at) => (at !== column ? 0 : rotation & (16 << row) ? -1 : 1)));
}

/** Moves each voxel's centre by matrices, one step at a time from the innermost transform out. */
function referenceCells(instances) {
  const placed = instances.flatMap(({ size, voxels, steps }) =>
    voxels.map((voxel) => {
      let point = size.map((side, axis) => voxel[axis] + 0.5 - Math.floor(side / 2));
      for (const { rotation, at } of steps) {
        point = matrixOf(rotation).map((row, axis) => row.reduce((sum, entry, k) => sum + entry * point[k], at[axis]));
      }
      return { cell: [point[0], point[2], -point[1]].map(Math.floor), color: COLORS[voxel[3] - 1] };
    }),
  );
  const low = [0, 1, 2].map((axis) => Math.min(...placed.map(({ cell }) => cell[axis])));
  return Object.fromEntries(placed.map(({ cell, color }) => [cell.map((at, axis) => at - low[axis]).join(), color]));
}

/** Each group lists the next twice, so the shape at the bottom is placed 2^levels times. */
function doubling(levels, firstId = 0) {
  const groups = range(levels).map((level) => groupNode(firstId + level, [firstId + level + 1, firstId + level + 1]));
  return [groups, shapeNode(firstId + levels, [0])];
}

function chain(length, frame = {}) {
  return [range(length).map((id) => transformNode(id, id + 1, { frames: [frame] })), shapeNode(length, [0])];
}

describe("placing", () => {
  test("the file's z becomes up and its y becomes -z", () => {
    const volume = read(
      model(
        [9, 9, 9],
        [
          [1, 1, 1, 4],
          [2, 1, 1, 1],
          [1, 3, 1, 2],
          [1, 1, 4, 3],
        ],
      ),
    );
    expect(volume.size).toEqual([2, 4, 3]);
    expect(cellsOf(volume)).toEqual({ "0,0,2": "#010203", "1,0,2": RED, "0,0,0": GREEN, "0,3,2": BLUE });
  });

  test("all 48 orientations turn a model with odd and even sides about its pivot", () => {
    expect(ROTATIONS).toHaveLength(48);
    const shape = {
      size: [3, 4, 7],
      voxels: [
        [0, 0, 0, 1],
        [2, 0, 0, 2],
        [0, 3, 0, 3],
        [1, 2, 6, 4],
      ],
    };
    const marker = { size: [1, 1, 1], voxels: [[0, 0, 0, 1]], steps: [] };
    for (const rotation of ROTATIONS) {
      const step = { rotation, at: [11, -20, 9] };
      const volume = read(model(shape.size, shape.voxels), dot(), scene([step, { model: 1 }]));
      expect(cellsOf(volume), `rotation ${rotation}`).toEqual(referenceCells([{ ...shape, steps: [step] }, marker]));
    }
  });

  test("nested, overlapping instances land where matrices put them", () => {
    const triple = (min, max) => fc.tuple(...range(3).map(() => fc.integer({ min, max })));
    const step = fc.record({ rotation: fc.constantFrom(...ROTATIONS), at: triple(-4, 4) });
    const instance = triple(1, 6).chain((size) => {
      const voxel = fc.tuple(...size.map((side) => fc.nat(side - 1)), fc.integer({ min: 1, max: 4 }));
      const voxels = fc.array(voxel, { minLength: 1, maxLength: 40, size: "max" });
      return fc.record({ size: fc.constant(size), voxels, steps: fc.array(step, { maxLength: 4 }) });
    });
    fc.assert(
      fc.property(fc.array(instance, { minLength: 1 }), (instances) => {
        const shapeId = (index) => 10 * (index + 1);
        const chunks = instances.map(({ size, voxels, steps }, index) => [
          model(size, voxels),
          shapeNode(shapeId(index), [index]),
          steps.map(({ rotation, at }, level) =>
            transformNode(shapeId(index) + level + 1, shapeId(index) + level, {
              frames: [{ _r: rotation, _t: at.join(" ") }],
            }),
          ),
        ]);
        const tops = instances.map(({ steps }, index) => shapeId(index) + steps.length);
        expect(cellsOf(read(chunks, groupNode(0, tops)))).toEqual(referenceCells(instances));
      }),
    );
  });

  test("the later instance wins an overlap, and the covered colour is not a material", () => {
    const volume = read(dot(1), dot(2), scene([{ model: 1 }, { model: 0 }]));
    expect(cellsOf(volume)).toEqual({ "0,0,0": RED });
    expect(volume.materials).toEqual([{ color: RED }]);
  });

  test("large overlapping models keep each cell once", () => {
    const volume = read(solidModel([64, 64, 64]), scene([{}, { at: [33, 0, 0] }]));
    expect(measureVolume(volume)).toEqual({ blocks: 97 * 64 * 64, size: [97, 64, 64], centre: [48.5, 32, 32] });
  });

  test("instances millions of blocks apart are read", () => {
    const far = 1 << 24;
    const volume = read(dot(), scene([{ at: [-far, -far, -far] }, { at: [far, far, far] }]));
    expect(cellsOf(volume)).toEqual({ [`0,0,${2 * far}`]: RED, [`${2 * far},${2 * far},0`]: RED });
  });

  test("a model that no shape places is left out", () => {
    expect(cellsOf(read(dot(1), dot(2), scene([{ model: 1 }])))).toEqual({ "0,0,0": GREEN });
  });

  test("unknown chunks, their children and bytes after MAIN are skipped", () => {
    const file = voxFile(chunk("WHAT", [ints(1, 2, 3)], dot(2)), dot(1), chunk("MATL", [ints(-1)]), palette(COLORS));
    expect(cellsOf(readVox(Buffer.concat([file, Buffer.from("\r\n")])))).toEqual({ "0,0,0": RED });
  });

  test("a file whose MAIN has no length is read to its end", () => {
    const file = voxFile(dot(), palette(COLORS)).fill(0, 16, 20);
    expect(cellsOf(readVox(file))).toEqual({ "0,0,0": RED });
  });

  test("bytes may be an unaligned view of a larger buffer", () => {
    const file = voxFile(dot(), palette(COLORS));
    expect(cellsOf(readVox(Uint8Array.from([7, ...file, 7]).subarray(1, -1)))).toEqual({ "0,0,0": RED });
  });
});

describe("hiding", () => {
  const readWithHidden = (part) =>
    read(
      [dot(1), dot(2), transformNode(0, 1), groupNode(1, [2, 3]), shapeNode(2, [0])],
      transformNode(3, 4, { layer: 1, hidden: part === "group's transform" }),
      groupNode(4, [5], { hidden: part === "group" }),
      transformNode(5, 6, { layer: 2, hidden: part === "transform" }),
      shapeNode(6, [1], { hidden: part === "shape" }),
      [layer(1, { hidden: part === "group's layer" }), layer(2, { hidden: part === "layer" })],
      layer(3, { hidden: true }),
    );

  test.each(["shape", "transform", "layer", "group", "group's transform", "group's layer"])(
    "an instance is left out when its %s is hidden",
    (part) => expect(cellsOf(readWithHidden(part))).toEqual({ "0,0,0": RED }),
  );

  test("an instance stays when only another layer is hidden", () => {
    expect(cellsOf(readWithHidden("nothing"))).toEqual({ "0,0,0": GREEN });
  });

  test("a scene with nothing visible is an empty volume", () => {
    const volume = read(dot(), scene([{ hidden: true }]));
    expect(volume).toEqual({ size: [0, 0, 0], materials: [], cells: new Int32Array(0) });
    expect(measureVolume(volume)).toEqual({ blocks: 0, size: [0, 0, 0], centre: [0, 0, 0] });
  });

  test("hidden and empty instances do not count towards the limits", () => {
    expect(read(dot(), transformNode(0, 1, { hidden: true }), doubling(100, 1)).cells).toHaveLength(0);
    expect(read(model([0, 0, 0], []), doubling(100)).cells).toHaveLength(0);
  });
});

describe("animation", () => {
  test("a transform takes its earliest keyframe, wherever that is listed", () => {
    const frames = [
      { _f: 10, _t: "9 0 0" },
      { _f: 2, _t: "3 0 0" },
      { _f: 5, _t: "6 0 0" },
    ];
    expect(read(dot(), scene([{}, { frames }])).size).toEqual([4, 1, 1]);
  });

  test("a shape shows only the model of its earliest frame", () => {
    const shape = shapeNode(0, [
      { model: 0, _f: 4 },
      { model: 1, _f: 0 },
      { model: 2, _f: 8 },
    ]);
    expect(cellsOf(read(dot(1), dot(2), dot(3), shape))).toEqual({ "0,0,0": GREEN });
  });

  test("a PACK of models with no scene graph gives its first model", () => {
    expect(cellsOf(read(chunk("PACK", [ints(2)]), dot(3), solidModel([2, 2, 2])))).toEqual({ "0,0,0": BLUE });
  });
});

describe("colours", () => {
  test.each([
    [1, "#ffffff"],
    [2, "#ffffcc"],
    [7, "#ffccff"],
    [37, "#ccffff"],
    [215, "#000033"],
    [216, "#ee0000"],
    [226, "#00ee00"],
    [236, "#0000ee"],
    [246, "#eeeeee"],
    [255, "#111111"],
  ])("without a palette, index %i is %s", (index, color) => {
    expect(readVox(voxFile(dot(index))).materials).toEqual([{ color }]);
  });

  test("index 255 is the palette's 255th entry", () => {
    const colors = range(256).map((index) => `#0000${index.toString(16).padStart(2, "0")}`);
    expect(readVox(voxFile(dot(255), palette(colors))).materials).toEqual([{ color: "#0000fe" }]);
  });

  test("index 0 is empty", () => {
    expect(
      cellsOf(
        read(
          model(
            [2, 1, 1],
            [
              [0, 0, 0, 0],
              [1, 0, 0, 2],
            ],
          ),
        ),
      ),
    ).toEqual({ "0,0,0": GREEN });
  });

  test("indices with one colour share a material", () => {
    const file = voxFile(
      model(
        [2, 1, 1],
        [
          [0, 0, 0, 1],
          [1, 0, 0, 2],
        ],
      ),
      palette([BLUE, BLUE]),
    );
    expect(readVox(file).materials).toEqual([{ color: BLUE }]);
  });

  test("reordering the editor's swatches with IMAP changes no colour", () => {
    expect(cellsOf(read(dot(1), chunk("IMAP", [Uint8Array.from(range(256).reverse())])))).toEqual({ "0,0,0": RED });
  });
});

describe("bad files", () => {
  const size = chunk("SIZE", [ints(1, 1, 1)]);
  const withFrame = (frame) => voxFile(dot(), chain(1, frame));
  const sample = voxFile(solidModel([2, 2, 1]), scene([{ at: [1, 2, 3], rotation: 17, layer: 0 }, {}]), layer(0));

  test.each([
    ["no bytes", Buffer.alloc(0), /is empty/],
    ["a PNG header", Buffer.from("89504e470d0a1a0a", "hex"), /PNG image/],
    ["gzip compression", gzipSync(sample), /gzip.*Decompress/],
    ["a Git LFS pointer", Buffer.from("version https://git-lfs.github.com/spec/v1\n"), /git lfs pull/],
    ["HTML", Buffer.from("<!DOCTYPE html>"), /web page/],
    ["other text", Buffer.from("hello"), /does not start with "VOX "/],
    ["no MAIN", Buffer.concat([Buffer.from("VOX "), ints(150), size]), /not MAIN/],
    ["no models", voxFile(palette(COLORS)), /no models/],
    ["a chunk longer than the file", voxFile(Buffer.from("SIZE"), ints(-1, 0)), /chunk at byte 20 runs past/],
    ["voxels without a size", voxFile(dot()[1]), /no SIZE/],
    ["a size without voxels", voxFile(size, dot()), /no XYZI/],
    ["a negative size", voxFile(model([1, -1, 1], [])), /size is 1 x -1 x 1/],
    ["an absurd size", voxFile(model([2e9, 1, 1], [])), /size is 2000000000 x/],
    ["a voxel outside its model", voxFile(model([2, 2, 2], [[0, 2, 1, 1]])), /\(0, 2, 1\) is outside its 2 x 2 x 2/],
    ["an absurd voxel count", voxFile(size, chunk("XYZI", [ints(2e9, 0)])), /2000000000 voxels, but has room for 1/],
    ["a negative voxel count", voxFile(size, chunk("XYZI", [ints(-1)])), /declares -1 voxels/],
    ["an absurd child count", voxFile(dot(), chunk("nGRP", [ints(0, 0, 2e9)])), /2000000000 children/],
    ["an absurd attribute count", voxFile(dot(), chunk("nGRP", [ints(0, 2e9)])), /2000000000 attributes/],
    ["an absurd string length", voxFile(dot(), chunk("LAYR", [ints(0, 1, 2e9, 0)])), /2000000000 bytes of text/],
    ["a million empty chunks", voxFile(Buffer.alloc(12 * 1_000_001)), /too many chunks/],
    ["a short palette", voxFile(dot(), chunk("RGBA", [ints(0)])), /RGBA chunk at byte 64: it ends before/],
    ["a cycle", voxFile(dot(), transformNode(0, 1), groupNode(1, [0])), /cycle through node 0/],
    ["no root", voxFile(dot(), shapeNode(1, [0])), /node 0, the root, is missing/],
    ["a missing node", voxFile(dot(), transformNode(0, 7)), /node 7, a child of 0, is missing/],
    ["a missing model", voxFile(dot(), shapeNode(0, [1])), /model 1, which node 0 places, is missing/],
    ["a repeated node id", voxFile(dot(), shapeNode(0, [0]), shapeNode(0, [0])), /node 0 is defined twice/],
    ["a short translation", withFrame({ _t: "1 2" }), /_t should be 3 whole numbers, but is "1 2"/],
    ["a fractional translation", withFrame({ _t: "1 2 0.5" }), /_t should be 3 whole numbers/],
    ["a blank rotation", withFrame({ _r: "" }), /_r should be a whole number/],
    ["a huge translation", withFrame({ _t: "0 -2147483648 0" }), /translation .* is too far/],
    ["translations that add up too far", voxFile(dot(), chain(2, { _t: "9000000 0 0" })), /too far away/],
    ["deep nesting", voxFile(dot(), chain(20_000)), /nested too deeply/],
    ["exponential instancing", voxFile(dot(), doubling(200)), /too many voxels/],
    ["millions of tiny instances", voxFile(dot(), doubling(23)), /too many instances/],
  ])("a file with %s is refused by its cause", (_, bytes, cause) => {
    expect(() => readVox(bytes)).toThrow(cause);
  });

  test("every rotation value outside the 48 is refused", () => {
    for (const rotation of [-1, 2 ** 32 + 4, ...range(256).filter((byte) => !ROTATIONS.includes(byte))]) {
      expect(() => readVox(withFrame({ _r: rotation }))).toThrow(`rotation ${rotation} is not one of the 48`);
    }
  });

  test("nesting is read up to the limit, which also holds for nodes reached twice", () => {
    expect(read(dot(), chain(1023)).size).toEqual([1, 1, 1]);
    const links = range(2000).map((index) => transformNode(index + 2, index + 1));
    const shallowFirst = groupNode(
      0,
      range(2001).map((index) => index + 1),
    );
    expect(() => read(dot(), shallowFirst, shapeNode(1, [0]), links)).toThrow(/nested too deeply/);
  });

  test("a file cut at any length is reported as truncated", () => {
    for (let length = 1; length < sample.length; length++) {
      expect(() => readVox(sample.subarray(0, length)), `${length} bytes`).toThrow(/is truncated/);
    }
  });

  test("damage to any bytes gives a volume or a FormatError", () => {
    const outcome = (bytes) => {
      try {
        return readVox(bytes).cells.constructor.name;
      } catch (error) {
        return error.name;
      }
    };
    const edits = fc.array(fc.tuple(fc.nat(sample.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.property(edits, (changes) => {
      const bytes = Uint8Array.from(sample);
      for (const [offset, value] of changes) bytes[offset] = value;
      expect(["Int32Array", "FormatError"]).toContain(outcome(bytes));
    });
    fc.assert(property, { numRuns: 5000 });
  });

  test("a path or an ArrayBuffer in place of bytes is refused with the mend", () => {
    expect(() => readVox("ship.vox")).toThrow(/Uint8Array/);
    expect(() => readVox(new ArrayBuffer(32))).toThrow(/new Uint8Array\(buffer\)/);
  });
});

const publicFolder = join(process.env.KEELSTONE_TEST_DATA ?? "", "vox");

describeWith(
  process.env.KEELSTONE_TEST_DATA && existsSync(join(publicFolder, "expected.json")),
  "public .vox files",
  "Set KEELSTONE_TEST_DATA to the folder that holds vox/expected.json and the files that it lists.",
  () => {
    const { files } = JSON.parse(readFileSync(join(publicFolder, "expected.json"), "utf8"));

    test.each(Object.keys(files))("%s measures as an independent reader found", (name) => {
      const { solidCells, size, coordSum } = files[name].sceneVisible;
      const [x, y, z] = coordSum.map((sum) => sum / solidCells + 0.5);
      expect(measureVolume(readVox(readFileSync(join(publicFolder, name))))).toEqual({
        blocks: solidCells,
        size: [size[0], size[2], size[1]],
        centre: [x, z, size[1] - y].map((coordinate) => expect.closeTo(coordinate, 9)),
      });
    });
  },
);
