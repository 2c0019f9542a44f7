import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Game } from "keelstone";
import { LmdbStore } from "keelstone/node";
import { Server, type ServerOptions, terrainGenerator } from "keelstone/server";

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "keelstone-bench-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Runs `work` on a server that saves in a folder, with the defaults, and then closes both. */
export async function withServer<Result>(
  game: Game,
  folder: string,
  options: Partial<ServerOptions>,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const generate = terrainGenerator(game);
  const store = await LmdbStore.open(folder);
  const server = await Server.open(game, {
    ...options,
    store,
    secret: randomBytes(32),
    jobs: { generate: (request, done) => done(generate(request)) },
    onError(error) {
      throw error;
    },
  });
  const result = await work(server);
  await server.close();
  await store.close();
  return result;
}
