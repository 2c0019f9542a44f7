import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import sandbox from "../examples/sandbox/game.ts";
import { playOn, soon, startCommand } from "./run-server.ts";
import { palette, solidModel, voxFile } from "./vox-writer.ts";

const scratch = mkdtempSync(join(tmpdir(), "keelstone start "));
const clients = [];

afterEach(() => {
  for (const client of clients.splice(0)) client.close();
});
afterAll(() => rmSync(scratch, { recursive: true }));

async function play(url, options) {
  clients.push(await playOn(sandbox, url, { choices: {}, ...options }));
  return clients.at(-1);
}

function gameFolder(files) {
  const folder = mkdtempSync(join(scratch, "game "));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const PLAIN_GAME = `import { defineGame, flat } from "keelstone";
export default defineGame({ blocks: { stone: { color: "#888" } }, terrain: flat({ block: "stone" }) });`;

describe("the sandbox with an imported model", () => {
  let server = null;
  beforeAll(async () => {
    writeFileSync(join(scratch, "box.vox"), voxFile(solidModel([3, 3, 1]), palette(["#ff0080"])));
    server = await startCommand(["examples/sandbox", "--import", join(scratch, "box.vox")]);
  });
  afterAll(() => server?.stop());

  test("it binds to loopback, and serves its page and nothing from the disk", async () => {
    expect(new URL(server.url).hostname).toBe("127.0.0.1");
    const page = await fetch(server.url);
    expect(page.headers.get("content-type")).toContain("text/html");
    expect((await fetch(server.url, { headers: { "if-none-match": page.headers.get("etag") } })).status).toBe(304);
    for (const path of ["server.ts", "game.ts", "package.json"])
      expect((await fetch(server.url + path)).status).toBe(404);
  });

  test("two clients get the model in its colour, and one sees the other walk onto it", async () => {
    const [ann, bob] = [await play(server.url, { name: "ann" }), await play(server.url, { name: "bob" })];
    const corner = /Imported 9 blocks at (.*)/.exec(server.output())[1].split(", ").map(Number);
    await soon(() => expect(bob.world.blockState(corner)?.color).toBe("#ff0080"));
    const head = () => {
      const [x, , z] = ann.player.position;
      const [right, ahead] = [corner[0] + 1.5 - x, z - corner[2] - 1.5].map((blocks) =>
        Math.max(-1, Math.min(1, blocks)),
      );
      ann.steer(right, ahead);
    };
    await soon(() => {
      head();
      const [, y, z] = bob.entity(ann.id).position;
      expect([y, Math.floor(z)]).toEqual([corner[1] + 1, corner[2] + 1]);
    });
  });

  test("only the printed key makes an admin", async () => {
    const replies = [];
    for (const adminKey of ["wrong", /#admin=(\S+)/.exec(server.output())[1]]) {
      const client = await play(server.url, { name: "admin", adminKey });
      client.on("notice", ({ text }) => replies.push(text));
      client.command("/visit 30000000 0");
    }
    await soon(() => expect(Math.round(clients[1].player.position[0])).toBe(30_000_000));
    await soon(() => expect(clients[1].world.block(clients[1].player.position.map(Math.floor))).toBe("water"));
    expect(replies).toContain("You do not have permission to use /visit.");
    const cornerX = Number(/Imported 9 blocks at (-?\d+)/.exec(server.output())[1]);
    expect(Math.abs(clients[0].player.position[0] - cornerX)).toBeLessThan(10);
  });

  test("malformed or oversized messages end only their own socket", async () => {
    const ann = await play(server.url, { name: "ann" });
    for (const message of [Uint8Array.of(1, 2, 3), "text", new Uint8Array(100_000)]) {
      const socket = new WebSocket(new URL("socket", server.url));
      await once(socket, "open");
      socket.send(message);
      await once(socket, "close");
    }
    const tick = ann.world.tick;
    await soon(() => expect(ann.world.tick).toBeGreaterThan(tick + 5));
    expect(ann.status).toBe("playing");
  });

  test("a page from another site cannot connect", async () => {
    const socket = new WebSocket(new URL("socket", server.url), { origin: "https://elsewhere.example" });
    expect((await once(socket, "error"))[0].message).toContain("403");
  });

  test("a second server on the same port says that the port is in use", async () => {
    const start = startCommand([gameFolder({ "game.ts": PLAIN_GAME }), "--port", new URL(server.url).port]);
    await expect(start).rejects.toThrow(/exit 1: keelstone: .*port is in use/);
  });

  test("stopping it tells its clients why", async () => {
    const ann = await play(server.url, { name: "ann" });
    expect(await server.stop()).toBe(0);
    await soon(() => expect(ann.closeReason).toBe("The server has stopped."));
  });
});

test("server.ts reads files beside itself, and terrain is generated off the tick thread", async () => {
  const server = await startCommand([
    gameFolder({
      "note.txt": "found beside the source",
      "game.ts": `import { defineGame } from "keelstone";
        const generate = () => { throw new Error(globalThis.isTickThread ? "on the tick thread" : "in a worker"); };
        export default defineGame({ blocks: {}, terrain: { top: 0, generate } });`,
      "server.ts": `import { readFileSync } from "node:fs";
        import { defineRules } from "keelstone";
        import game from "./game";
        globalThis.isTickThread = true;
        console.log(readFileSync(new URL("note.txt", import.meta.url), "utf8"));
        export default defineRules(game, { on: { start: (world) => world.keepLoaded("a", [0, -1, 0], [0, -1, 0]) } });`,
    }),
  ]);
  try {
    await soon(() => expect(server.output()).toMatch(/Error in terrain.*in a worker/s));
    expect(server.output()).toContain("found beside the source");
  } finally {
    await server.stop();
  }
});

test.each([
  ["no game", {}, [], /there is no game\.ts/],
  ["a syntax error", { "game.ts": "export default {;" }, [], /game\.ts:1/],
  ["no default export", { "game.ts": "export const game = 1;" }, [], /game\.ts: it has no default export/],
  ["a wrong colour", { "game.ts": PLAIN_GAME.replace("#888", "grey") }, [], /game\.ts: blocks\.stone\.color: expected/],
  ["a wrong port", { "game.ts": PLAIN_GAME }, ["--port", "80a"], /--port.*whole number/],
  ["a missing model", { "game.ts": PLAIN_GAME }, ["--import", "nowhere.vox"], /nowhere\.vox: no such file/],
])("starting with %s fails, and names the cause", async (_, files, args, cause) => {
  await expect(startCommand([gameFolder(files), ...args])).rejects.toThrow(cause);
});
