import { createServer } from "node:http";
import { bundleWatcher } from "./bundle-page.ts";
import type { GameFolder } from "./game-folder.ts";
import { listen } from "./listen.ts";
import { servePage } from "./page-files.ts";

/** A site whose own name has been pointed at this machine sends that name, and must not be given the game's secrets. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/** Serves the page that plays a recording, on loopback, until the process ends. Returns its address. */
export async function serveWatcher(
  folder: GameFolder,
  code: string,
  recording: Uint8Array,
  port: number,
): Promise<string> {
  const serve = servePage(await bundleWatcher(folder, code, recording));
  const http = createServer((request, response) => {
    if (LOOPBACK_HOST.test(request.headers.host ?? "")) serve(request, response);
    else response.writeHead(403, { "content-type": "text/plain" }).end("Open this page at 127.0.0.1 or localhost.\n");
  });
  return listen(http, port, "127.0.0.1");
}
