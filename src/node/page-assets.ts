import { existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { readVoxParts } from "../formats/vox-parts.ts";
import { ASSETS_FOLDER } from "../schema/asset-name.ts";
import { describeUnknown, fail } from "../schema/checks.ts";
import { textureNames } from "../voxel/block-look.ts";
import type { Game } from "../world/game.ts";
import { LIMB_NAME } from "../world/kind-model.ts";
import type { GameFolder } from "./game-folder.ts";

/** They are all held in memory. */
const MAX_ASSET_BYTES = 256 * 2 ** 20;
const MAX_DEPTH = 16;

/** Only these are served. None is source code or a part of a saved world, and none can run a script. */
export const ASSET_TYPES: Record<string, string | undefined> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
  ".vox": "application/octet-stream",
  ".glb": "model/gltf-binary",
  ".gltf": "model/gltf+json",
  ".bin": "application/octet-stream",
  ".wav": "audio/wav",
  ".ogg": "audio/ogg",
  ".opus": "audio/ogg",
  ".mp3": "audio/mpeg",
  ".m4a": "audio/mp4",
  ".flac": "audio/flac",
  ".woff2": "font/woff2",
};

const isServed = (path: string): boolean => ASSET_TYPES[extname(path).toLowerCase()] !== undefined;

/** The files of a game's assets folder, by their paths within it. */
export async function readAssets(folder: GameFolder): Promise<Map<string, Buffer>> {
  const assets = new Map<string, Buffer>();
  let totalBytes = 0;
  async function read(path: string, parts: readonly string[]): Promise<void> {
    if (!existsSync(path)) return;
    const found = await stat(path);
    if (found.isDirectory()) {
      if (parts.length > MAX_DEPTH) fail(path, `folders are nested past the limit of ${MAX_DEPTH}. Does a link loop?`);
      for (const name of await readdir(path)) if (!name.startsWith(".")) await read(join(path, name), [...parts, name]);
    } else if (found.isFile() && isServed(path) && isServed(await realpath(path))) {
      totalBytes += found.size;
      if (totalBytes > MAX_ASSET_BYTES) fail(path, `the assets are over their limit of ${MAX_ASSET_BYTES >> 20} MiB`);
      assets.set(parts.join("/").normalize(), await readFile(path));
    }
  }
  await read(join(folder.path, ASSETS_FOLDER), []);
  return assets;
}

/** Each throws if a file is plainly not what its name says. A browser finds the rest. */
const CHECKS: Record<string, (bytes: Buffer) => unknown> = {
  ".png": (bytes) => {
    if (bytes.toString("latin1", 1, 4) !== "PNG") throw new Error("it is not a PNG file. Export it as one.");
    if (!bytes.includes("IEND")) throw new Error("it is cut short");
  },
  ".glb": (bytes) => {
    if (bytes.toString("latin1", 0, 4) !== "glTF") throw new Error("it is not a binary glTF file");
    if (bytes.length < 12 || bytes.readUInt32LE(8) > bytes.length) throw new Error("it is cut short");
  },
  ".gltf": (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
  ".vox": (bytes) => readVoxParts(bytes, LIMB_NAME),
};

/** Throws for the first texture, model or sound of a game that is missing or broken. */
export function checkAssets(game: Game, assets: ReadonlyMap<string, Buffer>): void {
  function check(name: string, path: string): void {
    const bytes = assets.get(name.normalize());
    if (!bytes) fail(path, `${ASSETS_FOLDER}/ has ${describeUnknown("file", name, assets.keys())}`);
    try {
      CHECKS[extname(name).toLowerCase()]?.(bytes);
    } catch (error) {
      fail(path, `${ASSETS_FOLDER}/${name} cannot be read: ${(error as Error).message}`);
    }
  }
  textureNames(game.blocks.values());
  for (const { name, look } of game.blocks.values())
    for (const texture of new Set(look.textures)) check(texture, `blocks.${name}.texture`);
  for (const { name, model } of game.kinds.all) if (model) check(model.file, `entities.${name}.model`);
  for (const { name, files } of game.sounds.all) for (const file of files) check(file, `sounds.${name}.file`);
}
