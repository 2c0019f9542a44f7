import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./scratch.ts";

/** Writes a game on flat green ground, for the length of a test. `files` are by their paths in its folder. */
export function writeGallery({ blocks = {}, entities = {} }, files) {
  const scratch = scratchFolder();
  const folder = scratch.path("gallery");
  const definition = { blocks: { lawn: { color: "#30c030" }, ...blocks }, entities, view: { terrain: 32 } };
  const sources = {
    "game.ts": `import { defineGame, flat } from "keelstone";
      export default defineGame({ ...${JSON.stringify(definition)}, terrain: flat({ block: "lawn" }), day: { seconds: Infinity } });`,
    "client.ts": "export default (context) => void Object.assign(window, context);",
  };
  for (const [name, content] of Object.entries({ ...sources, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  onTestFinished(scratch.remove);
  return folder;
}

/** A glTF file of one red, skinned sheet, 2 wide and 2 tall. Its clip "Nap" moves the bone, and so the sheet, far down. */
export function skinnedSheet() {
  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const arrays = [
    [
      floats(-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0),
      { type: "VEC3", count: 6, min: [-1, 0, 0], max: [1, 2, 0] },
    ],
    [Buffer.alloc(24), { type: "VEC4", count: 6, componentType: 5121 }],
    [floats(...Array(6).fill([1, 0, 0, 0]).flat()), { type: "VEC4", count: 6 }],
    [floats(0, 0.1), { type: "SCALAR", count: 2, min: [0], max: [0.1] }],
    [floats(0, 0, 0, 0, -9, 0), { type: "VEC3", count: 2 }],
  ];
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: "bone" }],
    skins: [{ joints: [1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    animations: [
      {
        name: "Nap",
        samplers: [{ input: 3, output: 4 }],
        channels: [{ sampler: 0, target: { node: 1, path: "translation" } }],
      },
    ],
    buffers: arrays.map(([bytes]) => ({
      byteLength: bytes.length,
      uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
    })),
    bufferViews: arrays.map(([bytes], buffer) => ({ buffer, byteLength: bytes.length })),
    accessors: arrays.map(([, accessor], bufferView) => ({ bufferView, componentType: 5126, ...accessor })),
  });
}
