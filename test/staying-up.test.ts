import { once } from "node:events";
import { connect } from "node:net";
import { dial } from "keelstone/node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { JoinLimit } from "../src/node/join-limit.ts";
import { encodeClientMessage, encodeHello } from "../src/protocol/client-messages.ts";
import game from "./games/rickety/game.ts";
import { playOn, soon, startCommand } from "./run-server.ts";

const HELLO = encodeHello(game, { name: "x", token: "", takesOver: false, adminKey: "", credential: "", choices: "" });
const SEEN = encodeClientMessage({ type: "seen", seenTick: 0 });
let server = null;
/** What each connection that never finished its handshake was told. They wait while the other tests run. */
let idlers = [];

/** `ended` gives the last message and the close code. */
async function rawSocket() {
  const socket = new WebSocket(new URL("socket", server.url));
  let last = "";
  socket.on("message", (data) => {
    last = String(data);
  });
  await once(socket, "open");
  return Object.assign(socket, { ended: once(socket, "close").then(([code]) => `${last} ${code}`) });
}

async function rawRequest(text) {
  const socket = connect(new URL(server.url).port, "127.0.0.1");
  socket.write(text);
  return Buffer.concat(await socket.toArray()).toString();
}

async function refusals() {
  const headers = { authorization: `Bearer ${/#admin=(\S+)/.exec(server.output())[1]}` };
  const report = await (await fetch(`${server.url}dashboard/report`, { headers })).json();
  return Object.fromEntries(report.refusals.map(({ reason, count }) => [reason, count]));
}

beforeAll(async () => {
  server = await startCommand(["test/games/rickety"]);
  idlers = [rawRequest(""), rawRequest("GET /socket HTTP/1.1\r\nUpgrade: web"), (await rawSocket()).ended];
});
afterAll(() => server?.stop());

test("a flooding client, a stalled one and one that sends garbage leave the others served", async () => {
  const [ann, bob] = await Promise.all(["ann", "bob"].map((name) => playOn(game, server.url, { name })));
  const [flooder, staller, babbler] = await Promise.all([1, 2, 3].map(rawSocket));
  for (const socket of [flooder, staller, babbler]) socket.send(HELLO);
  await soon(() => expect(ann.world.entities("player")).toHaveLength(5));
  staller.pause();
  // Under the burst in each tick, so that only a limit on the lasting rate stops it.
  const flood = setInterval(() => Array.from({ length: 200 }, () => flooder.send(SEEN)), 30);
  babbler.send(Uint8Array.of(200, 13, 77));
  ann.press("forward");
  expect(await flooder.ended).toContain("too many messages");
  clearInterval(flood);
  expect(await babbler.ended).toContain("malformed");
  const { tick } = bob.world;
  await soon(() => expect(bob.world.tick).toBeGreaterThan(tick + 100));
  expect([ann.status, bob.status, bob.world.entities("player").length >= 2]).toEqual(["playing", "playing", true]);
  expect(ann.confirmedPosition[2]).toBeLessThan(-10);
  expect(await refusals()).toMatchObject({ "message-rate": 1, malformed: 1 });
  // It has acknowledged nothing, so no more than 90 frames were kept for it.
  let frames = 0;
  staller.on("message", () => frames++).resume();
  staller.ping();
  await once(staller, "pong");
  expect([frames > 0, frames <= 90]).toEqual([true, true]);
  staller.terminate();
  for (const client of [ann, bob]) client.close();
});

test.each([
  ["a long message", "message-size", 1009, (socket) => socket.send(new Uint8Array(65_537))],
  ["a flood of pings", "message-rate", 1006, (socket) => Array.from({ length: 200 }, () => socket.pong())],
  [
    "endless fragments",
    "malformed",
    1008,
    (socket) => Array.from({ length: 99 }, () => socket.send("x", { fin: false })),
  ],
])("%s ends its socket, and is counted", async (_, cause, code, misbehave) => {
  const [socket, before] = [await rawSocket(), await refusals()];
  misbehave(socket);
  expect(await socket.ended).toBe(` ${code}`);
  expect((await refusals())[cause]).toBe((before[cause] ?? 0) + 1);
});

test("another origin can neither open a socket nor frame the page", async () => {
  for (const origin of ["https://elsewhere.example", "null", "http://127.0.0.1:1"]) {
    const socket = new WebSocket(new URL("socket", server.url), { origin });
    expect((await once(socket, "error"))[0].message).toContain("403");
  }
  expect((await refusals()).origin).toBe(3);
  expect((await fetch(server.url)).headers.get("content-security-policy")).toBe("frame-ancestors 'self'");
});

test("200 who join at once from one address all get in", async () => {
  const joining = Array.from({ length: 200 }, () => {
    return new Promise((resolve, reject) => {
      const open = (link) => {
        link.send(HELLO);
        return {
          receive: (bytes) => [resolve(bytes[0]), link.send(encodeClientMessage({ type: "bye" }))],
          closed: reject,
        };
      };
      dial(server.url, open).catch(reject);
    });
  });
  const WELCOME = 1;
  expect(new Set(await Promise.all(joining))).toEqual(new Set([WELCOME]));
});

test("an address gets a burst of joins and then a steady rate, and takes none from another", () => {
  const limit = new JoinLimit();
  const allowed = (address, nowMs) => Array.from({ length: 3000 }).filter(() => limit.allows(address, nowMs)).length;
  expect([allowed("a", 0), allowed("b", 0), allowed("a", 1000), allowed("a", 60_000)]).toEqual([2048, 2048, 200, 2048]);
});

test("connections that never finish a handshake are ended, and told why", async () => {
  expect(await Promise.all(idlers)).toEqual(
    ["408 Request Timeout", "408 Request Timeout", "No hello came"].map((text) => expect.stringContaining(text)),
  );
  expect((await refusals()).handshake).toBe(3);
});
