import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { bundlePage } from "../dist/node/bundle-page.js";
import { findGameFolder } from "../dist/node/game-folder.js";
import { readVoxParts } from "../src/formats/vox-parts.ts";
import { defineGame, flat } from "../src/index.ts";
import { checkAssets, readAssets } from "../src/node/page-assets.ts";
import { writeGallery } from "./gallery.ts";
import { png } from "./png-writer.ts";
import { scene, solidModel, voxFile } from "./vox-writer.ts";

const RED = png({ row: [255, 0, 0] });
const gameWith = (block, kind = {}) =>
  defineGame({
    blocks: { wall: { color: "#888", ...block } },
    entities: { cow: { size: [1, 1], ...kind } },
    terrain: flat({ block: "wall" }),
  });

describe("a game's assets", () => {
  test("are only the media in its assets folder", async () => {
    const secrets = [
      "server.ts",
      "plan.vox",
      "assets/rules.ts",
      "assets/world/data.mdb",
      "assets/.old/a.png",
      "assets/a.html",
    ];
    const media = { "assets/Red wall.PNG": RED, "assets/sounds/moo.ogg": "" };
    const folder = writeGallery({}, { ...media, ...Object.fromEntries(secrets.map((name) => [name, "secret"])) });
    symlinkSync(join(folder, "server.ts"), join(folder, "assets/link.png"));
    expect([...(await readAssets(findGameFolder(folder))).keys()].sort()).toEqual(["Red wall.PNG", "sounds/moo.ogg"]);
  });

  test.each([
    [{ texture: "rde.png" }, {}, 'blocks.wall.texture: assets/ has no file "rde.png". Did you mean "red.png"?'],
    [{ texture: "photo.png" }, {}, "blocks.wall.texture: assets/photo.png cannot be read: it is not a PNG file"],
    [{ texture: "half.png" }, {}, "assets/half.png cannot be read: it is cut short"],
    [{ texture: "../red.png" }, {}, "blocks.wall.texture: expected a .png file's path within assets/"],
    [{ texture: { side: "red.png" } }, {}, "blocks.wall.texture: the top face has no texture. Give top or all."],
    [{}, { model: "red.vox" }, "entities.cow.model: assets/red.vox cannot be read"],
    [{}, { model: { file: "red.glb" } }, "entities.cow.model: assets/red.glb cannot be read: it is not a binary glTF"],
  ])("that are wrong are named: %j %j", (block, kind, message) => {
    const files = {
      "red.png": RED,
      "photo.png": Buffer.from("JFIF"),
      "half.png": RED.subarray(0, 40),
      "red.vox": RED,
      "red.glb": RED,
    };
    expect(() => checkAssets(gameWith(block, kind), new Map(Object.entries(files)))).toThrow(message);
  });

  test("a .vox figure is split at the names of its limbs, each in its place", () => {
    const instances = [
      { name: "Leg 1", at: [-3, 0, 1] },
      { name: "Leg 2", at: [3, 0, 1] },
      { name: "belly", at: [0, 0, 5] },
      { at: [0, 0, 7] },
    ];
    const parts = readVoxParts(voxFile(solidModel([2, 2, 2]), scene(instances)), /^leg/i);
    expect(parts.map(({ name, at, volume }) => [name, at, volume.size])).toEqual([
      [undefined, [-1, 4, -1], [2, 4, 2]],
      ["Leg 2", [2, 0, -1], [2, 2, 2]],
      ["Leg 1", [-4, 0, -1], [2, 2, 2]],
    ]);
  });

  test("the sample's scripts are under 350 kB gzipped, beside a glTF loader that loads on demand", {
    timeout: 60_000,
  }, async () => {
    const files = await bundlePage({ folder: findGameFolder("examples/sandbox"), singlePlayer: false, seed: 1 });
    const scripts = [...files].filter(([name]) => name.endsWith(".js"));
    const withLoader = scripts.filter(([, { bytes }]) => Buffer.from(bytes).includes("KHR_materials_unlit"));
    expect(withLoader.map(([name]) => name)).toEqual([expect.stringContaining("gltf-puppet")]);
    const others = scripts.filter((script) => !withLoader.includes(script));
    expect(others.reduce((sum, [, { bytes }]) => sum + gzipSync(bytes).length, 0)).toBeLessThan(350_000);
  });
});
