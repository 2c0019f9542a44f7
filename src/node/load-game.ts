import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin, type Rolldown } from "vite";
import { checkGame, type Game } from "../world/game.ts";
import { type Rules, rulesFor } from "../world/rules.ts";
import { enginePath, type GameFolder } from "./game-folder.ts";

export interface LoadedGame {
  readonly game: Game;
  readonly rules: Rules;
  /** The default export of `simulation.ts`, if that was asked for and is there. */
  readonly simulation: unknown;
  /** A module whose default export is the game, for workers to import. */
  readonly gameUrl: string;
  /** A digest of its source files, which is the same wherever they are. */
  readonly code: string;
  /** Deletes the compiled files. */
  dispose(): Promise<void>;
}

/** Compiled files run from elsewhere, so packages and `import.meta.url` are pinned to where the sources are. */
const stayInPlace: Plugin = {
  name: "keelstone:stay-in-place",
  enforce: "pre",
  async resolveId(specifier, importer) {
    if (specifier.startsWith(".") || isAbsolute(specifier)) return undefined;
    const path = enginePath(specifier) ?? (await this.resolve(specifier, importer))?.id ?? "";
    return isAbsolute(path) && /\.[cm]?js$/.test(path) ? { id: pathToFileURL(path).href, external: true } : undefined;
  },
  transform(code, id) {
    if (!code.includes("import.meta.url") || !isAbsolute(id)) return undefined;
    return { code: code.replaceAll("import.meta.url", JSON.stringify(pathToFileURL(id).href)), map: null };
  },
};

/** Compiles a game's `game.ts` and `server.ts`, and imports them. */
export async function loadGame(folder: GameFolder, { withSimulation = false } = {}): Promise<LoadedGame> {
  const simulationFile = withSimulation ? folder.simulation : undefined;
  const outDir = await mkdtemp(join(tmpdir(), "keelstone-"));
  const dispose = (): Promise<void> => rm(outDir, { recursive: true, force: true });
  const urlOf = (name: string): string => pathToFileURL(join(outDir, `${name}.mjs`)).href;
  try {
    const { output } = (await build({
      root: folder.path,
      configFile: false,
      publicDir: false,
      logLevel: "silent",
      plugins: [stayInPlace],
      ssr: { noExternal: true },
      build: {
        ssr: true,
        outDir,
        sourcemap: true,
        rolldownOptions: {
          input: {
            game: folder.game,
            ...(folder.server && { server: folder.server }),
            ...(simulationFile && { simulation: simulationFile }),
          },
          output: { entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
        },
      },
    })) as Rolldown.RolldownOutput;
    const code = await digest(output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])));
    const game = checkGame(await defaultExport<Game>(urlOf("game"), folder.game), `${folder.game}: the default export`);
    const rules = folder.server ? await defaultExport<Rules>(urlOf("server"), folder.server) : undefined;
    const simulation = simulationFile && (await defaultExport(urlOf("simulation"), simulationFile));
    return { game, rules: rulesFor(game, rules), simulation, gameUrl: urlOf("game"), code, dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

async function digest(moduleIds: readonly string[]): Promise<string> {
  const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
  const sources = moduleIds.filter((id) => isAbsolute(id)).map((id) => readFile(id.split("?")[0], "utf8"));
  const digests = (await Promise.all(sources)).map((source) => sha256(source.replaceAll("\r\n", "\n")));
  return sha256(digests.sort().join());
}

async function defaultExport<Value>(url: string, source: string): Promise<Value> {
  const module = await import(url).catch((cause) => {
    throw new Error(`${source}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  });
  if (module.default === undefined) throw new Error(`${source}: it has no default export`);
  return module.default;
}
