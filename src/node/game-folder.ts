import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A game's files, as absolute paths. */
export interface GameFolder {
  path: string;
  /** Shared with clients. */
  game: string;
  /** Rules and secrets, which never reach a multiplayer client. */
  server: string | undefined;
  client: string | undefined;
  /** Invariants and bots, which only the simulator loads. */
  simulation?: string | undefined;
}

export function findGameFolder(folder: string): GameFolder {
  const path = resolve(folder, /(^|[\\/])game\.[jt]s$/.test(folder) ? ".." : ".");
  const find = (name: string): string | undefined =>
    [`${name}.ts`, `${name}.js`].map((file) => join(path, file)).find((file) => existsSync(file));
  const game = find("game");
  if (game === undefined)
    throw new Error(`${folder}: ${existsSync(path) ? "there is no game.ts in it" : "no such folder"}`);
  return { path, game, server: find("server"), client: find("client"), simulation: find("simulation") };
}

export function defaultWorldFolder(gameFolder: string, name = "world"): string {
  return join(gameFolder, ".keelstone", name);
}

/** The nearest folder above a file that has a game in it. */
export function gameFolderAround(path: string): string | undefined {
  const folder = dirname(resolve(path));
  if (["game.ts", "game.js"].some((name) => existsSync(join(folder, name)))) return folder;
  return folder === resolve(path) ? undefined : gameFolderAround(folder);
}

/** The running engine's file for "keelstone" or one of its entries. A game must share its classes with its host. */
export function enginePath(specifier: string): string | undefined {
  const entry = /^keelstone(\/(?:server|client|browser|node|formats|kit|kit\/ui|testing))?$/.exec(specifier);
  return entry ? fileURLToPath(new URL(`..${entry[1] ?? ""}/index.js`, import.meta.url)) : undefined;
}
