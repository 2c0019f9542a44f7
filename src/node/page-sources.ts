import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { Game } from "../world/game.ts";
import type { GameFolder } from "./game-folder.ts";

export interface PageOptions {
  folder: GameFolder;
  /** With this, the textures and models that it names are checked. */
  game?: Game;
  singlePlayer: boolean;
  /** Gives the page what only its author should have: the debug overlay's latency slider. */
  development?: boolean | undefined;
  /** The world's, in single-player. A multiplayer page is never told it. */
  seed: number;
  /** A digest of the game's source, for single-player recordings. */
  code?: string | undefined;
}

/** A worker imports its own file and not the browser's entry, which would bring three.js with it. */
function fromBrowser(names: string, file: string): string {
  return `import { ${names} } from ${JSON.stringify(fileURLToPath(new URL(`../browser/${file}.js`, import.meta.url)))};`;
}

function defaultOf(name: string, path: string | undefined): string {
  return path === undefined ? `const ${name} = undefined;` : `import ${name} from ${JSON.stringify(path)};`;
}

function exportsOf(name: string, path: string | undefined): string {
  return path === undefined ? `const ${name} = {};` : `import * as ${name} from ${JSON.stringify(path)};`;
}

const MESH_WORKER = `${fromBrowser("runMeshWorker", "mesh-worker")} runMeshWorker();`;
/** The name that a watcher's recording is served by. */
export const WATCHED_FILE = "recording";

/** The source of each script that a page starts from, by name. Each is served beside the page as `<name>.js`. */
export function entrySources({
  folder,
  singlePlayer,
  seed,
  code,
  development = false,
}: PageOptions): Record<string, string> {
  const game = defaultOf("game", folder.game);
  const [connect, ...args] = singlePlayer
    ? ["connectToWorker", "server-worker.js", basename(folder.path)]
    : ["connectToSocket", "socket"];
  const always = {
    page: `${fromBrowser(`play, ${connect}`, "index")} ${game} ${exportsOf("client", folder.client)}
      const { default: script, credential } = { ...client };
      play({ game, script, credential, development: ${development},
        connect: ${connect}(...${JSON.stringify(args)}), meshWorkerUrl: "mesh-worker.js" });`,
    "mesh-worker": MESH_WORKER,
  };
  if (!singlePlayer) return always;
  return {
    ...always,
    "server-worker": `${fromBrowser("runServerWorker", "server-worker")} ${game} ${defaultOf("rules", folder.server)}
      runServerWorker({ game, rules, seed: ${seed}, code: ${JSON.stringify(code)}, terrainWorkerUrl: "terrain-worker.js" });`,
    "terrain-worker": `${fromBrowser("runTerrainWorker", "terrain-worker")} ${game} runTerrainWorker(game);`,
  };
}

/** The same for the page that plays a recording. */
export function watcherSources(folder: GameFolder, code: string): Record<string, string> {
  return {
    page: `${fromBrowser("watch", "watch")} ${defaultOf("game", folder.game)} ${defaultOf("rules", folder.server)}
      watch({ game, rules, code: ${JSON.stringify(code)}, recordingUrl: "${WATCHED_FILE}", meshWorkerUrl: "mesh-worker.js" });`,
    "mesh-worker": MESH_WORKER,
  };
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function pageHtml(folder: GameFolder, styleSheets: readonly string[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="dark">
<title>${escapeHtml(basename(folder.path))}</title>
<link rel="icon" href="data:,">
${styleSheets.map((file) => `<link rel="stylesheet" href="${escapeHtml(file)}">`).join("\n")}
<script type="module" src="page.js"></script>
<body><noscript>This game needs JavaScript.</noscript></body>
</html>
`;
}
