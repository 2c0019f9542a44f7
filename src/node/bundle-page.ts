import { realpathSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, normalizePath, type Plugin, type Rolldown } from "vite";
import { ASSETS_FOLDER } from "../schema/asset-name.ts";
import type { Game } from "../world/game.ts";
import { enginePath, type GameFolder } from "./game-folder.ts";
import { ASSET_TYPES, checkAssets, readAssets } from "./page-assets.ts";
import { entrySources, type PageOptions, pageHtml, WATCHED_FILE, watcherSources } from "./page-sources.ts";

export interface PageFile {
  type: string;
  bytes: Uint8Array;
}

const ENTRY_PREFIX = "\0keelstone:";

const CONTENT_TYPES: Record<string, string | undefined> = {
  ...ASSET_TYPES,
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Builds a game's page in memory. Its files are keyed by URL path, and refer to each other by relative URLs. */
export function bundlePage(options: PageOptions): Promise<Map<string, PageFile>> {
  return bundle(options.folder, entrySources(options), options.singlePlayer, options.game);
}

/** Builds the page that plays a recording, which runs the game's rules. */
export async function bundleWatcher(
  folder: GameFolder,
  code: string,
  recording: Uint8Array,
): Promise<Map<string, PageFile>> {
  return (await bundle(folder, watcherSources(folder, code), true)).set(...pageFile(WATCHED_FILE, recording));
}

async function bundle(
  folder: GameFolder,
  sources: Record<string, string>,
  hasRules: boolean,
  game?: Game,
): Promise<Map<string, PageFile>> {
  const assets = await readAssets(folder);
  if (game) checkAssets(game, assets);
  const plugins = (): Plugin[] => [enginePlugin(sources), ...(hasRules ? [] : [serverFileGuard(folder)])];
  const { output } = (await build({
    root: folder.path,
    base: "./",
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "silent",
    plugins: plugins(),
    worker: { plugins },
    build: {
      write: false,
      target: "es2023",
      // An inlined asset would not be seen by the check for the server file.
      assetsInlineLimit: 0,
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: Object.fromEntries(Object.keys(sources).map((name) => [name, ENTRY_PREFIX + name])),
        output: { entryFileNames: "[name].js" },
      },
    },
  })) as Rolldown.RolldownOutput;
  const styleSheets = output.map(({ fileName }) => fileName).filter((name) => name.endsWith(".css"));
  return new Map([
    ...Array.from(assets, ([name, bytes]) => pageFile(`${ASSETS_FOLDER}/${name}`, bytes)),
    pageFile("index.html", pageHtml(folder, styleSheets)),
    ...output.map((file) => pageFile(file.fileName, file.type === "chunk" ? file.code : file.source)),
  ]);
}

function pageFile(name: string, content: string | Uint8Array): [string, PageFile] {
  const type = CONTENT_TYPES[extname(name).toLowerCase()] ?? "application/octet-stream";
  return [
    `/${name.split("/").map(encodeURIComponent).join("/")}`,
    { type, bytes: typeof content === "string" ? Buffer.from(content) : content },
  ];
}

/** Fails the build if the game's server file is among its modules or its assets. */
function serverFileGuard({ path: root, server }: GameFolder): Plugin {
  const paths = server === undefined ? [] : [server, realpathSync(server)].map(normalizePath);
  function check(id: string): void {
    if (!paths.some((path) => id === path || id.startsWith(`${path}?`))) return;
    throw new Error(
      `${basename(paths[0])} is imported by code that players are sent, which would give away its secrets. ` +
        'Move what they share to another file, or use "import type".',
    );
  }
  return {
    name: "keelstone-server-file",
    enforce: "pre",
    load: check,
    generateBundle(_, bundle) {
      const names = Object.values(bundle).flatMap((file) => (file.type === "asset" ? file.originalFileNames : []));
      for (const name of names) check(normalizePath(resolve(realpathSync(root), name)));
    },
  };
}

/** Supplies the entries, and gives a game the same copies of the engine and of three.js as the page has. */
function enginePlugin(sources: Record<string, string>): Plugin {
  return {
    name: "keelstone",
    enforce: "pre",
    resolveId(specifier, importer = "") {
      if (specifier === "keelstone/node")
        throw new Error(
          `${basename(importer)} imports keelstone/node, but is to run in a browser, which has no files. Import a model ` +
            'as "./NAME?url&inline", and give its bytes to readVolume from keelstone/formats.',
        );
      if (specifier.startsWith(ENTRY_PREFIX)) return specifier;
      return /^three(\/|$)/.test(specifier)
        ? this.resolve(specifier, fileURLToPath(import.meta.url))
        : enginePath(specifier);
    },
    load(id) {
      return id.startsWith(ENTRY_PREFIX) ? sources[id.slice(ENTRY_PREFIX.length)] : undefined;
    },
  };
}
