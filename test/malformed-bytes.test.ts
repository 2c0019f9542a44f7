import { Random, t } from "keelstone";
import { Client } from "keelstone/client";
import { expect, test } from "vitest";
import { arena, arenaGame, BLOCKS, tapped, wired } from "./arena.ts";

const actions = {
  note: { args: { text: t.string(), at: t.vec3(), marks: t.list(t.optional(t.number())) } },
  hit: { target: ["crate", "player"] },
};

/** A rig with one honest player, and one message of each sort that such a player sends. */
async function withSamples() {
  const rig = await arena({ game: { actions } });
  const ann = rig.connect("ann", { at: [20, 0, 20] });
  const sent = tapped(rig.line(ann).toServer);
  const frames = tapped(rig.line(ann).toClient);
  rig.step(5);
  const crate = rig.world.spawn("crate", { at: [22, 0, 20], components: { label: { text: "box" } } });
  ann.press("fire");
  ann.act("place", { block: "stair", turn: 1 }, { cell: [20, -1, 22], normal: [0, 1, 0], point: [20.5, 0, 22.5] });
  ann.act("note", { text: "héllo", at: [1, 2, 3], marks: [1, undefined] });
  ann.act("hit", {}, { entity: crate });
  ann.command("/help me");
  rig.step(2);
  const hellos = [];
  new Client(ann.game, { send: (bytes) => hellos.push(bytes), close() {} }, { name: "mallory", token: "1.ab" });
  return { rig, ann, hello: hellos[0], samples: [...sent], frames: [...frames] };
}

function open(rig) {
  const peer = { isClosed: false, last: undefined };
  const link = { send: (bytes) => (peer.last = bytes), close: () => (peer.isClosed = true) };
  return Object.assign(peer, { end: rig.server.connect(link), reason: () => Buffer.from(peer.last).toString() });
}

function mangled(random, bytes) {
  const at = random.int(0, bytes.length - 1);
  const noise = (length) => Array.from({ length }, () => random.pick([0, 1, 127, 128, 255, random.int(0, 255)]));
  return Uint8Array.from(
    random.pick([
      () => bytes.with(at, noise(1)[0]),
      () => bytes.with(at, bytes[at] ^ (1 << random.int(0, 7))),
      () => [...bytes.subarray(0, at), ...noise(random.int(1, 12)), ...bytes.subarray(at)],
      () => [...bytes.subarray(0, at), ...Array(8).fill(255), ...bytes.subarray(at + 8)],
      () => noise(random.int(0, 40)),
    ])(),
  );
}

test("mangled messages cost their sender the connection at most, and nobody else anything", async () => {
  const { rig, ann, hello, samples } = await withSamples();
  const random = new Random(11);
  const counts = { closed: 0, survived: 0 };
  for (let round = 0; round < 250; round++) {
    const peers = Array.from({ length: 6 }, () => open(rig));
    for (const { end } of peers) end.receive(random.next() < 0.2 ? mangled(random, hello) : hello);
    if (round % 2 === 0) rig.step();
    for (const { end } of peers) end.receive(mangled(random, random.pick(samples)));
    ann.steer(0, round % 20 < 10 ? 1 : -1);
    rig.step();
    for (const { position } of rig.world.entities()) expect(position.every(Number.isFinite)).toBe(true);
    for (const peer of peers) {
      counts[peer.isClosed ? "closed" : "survived"]++;
      peer.end.closed();
    }
  }
  rig.step(ann.game.limits.resume * 30 + 2);
  expect(Math.min(counts.closed, counts.survived)).toBeGreaterThan(100);
  expect([ann.status, ann.stats.corrections, rig.world.players().length]).toEqual(["playing", 0, 1]);
});

test("every truncation of every message ends the connection, with the cause", async () => {
  const { rig, ann, hello, samples } = await withSamples();
  expect(new Set(samples.map((bytes) => bytes[0])).size).toBeGreaterThanOrEqual(3);
  for (const bytes of [hello, ...samples]) {
    for (let length = 0; length < bytes.length; length++) {
      const peer = open(rig);
      if (bytes !== hello) peer.end.receive(hello);
      peer.end.receive(bytes.subarray(0, length));
      expect([peer.isClosed, peer.reason()]).toEqual([true, expect.stringMatching(/malformed: .*(too early|hello)/)]);
    }
  }
  rig.step();
  expect(rig.world.players().map(({ id }) => id)).toEqual([ann.id]);
});

test.each([
  ["over 65536 bytes", ({ end }) => end.receive(new Uint8Array(65_537))],
  ["too many messages", ({ end }, command) => Array.from({ length: 3000 }, () => end.receive(command))],
  ["actions waiting", ({ end }, _, line) => Array.from({ length: 300 }, () => end.receive(line))],
])("a flood ends its connection: %s", async (reason, flood) => {
  const { rig, ann, hello, samples } = await withSamples();
  const peer = open(rig);
  peer.end.receive(hello);
  rig.step();
  flood(
    peer,
    samples.at(-1),
    samples.find((bytes) => Buffer.from(bytes).includes("/help")),
  );
  rig.step();
  expect(peer.reason()).toContain(reason);
  expect(rig.world.players().map(({ id }) => id)).toEqual([ann.id]);
});

test("a connection that never says hello is ended", async () => {
  const rig = await arena();
  const peer = open(rig);
  rig.step(302);
  expect([peer.isClosed, peer.reason()]).toEqual([true, expect.stringContaining("No hello")]);
});

test("connections that say nothing cannot keep a player out", async () => {
  const rig = await arena();
  const peers = Array.from({ length: 4096 }, () => open(rig));
  const client = wired(rig.server, arenaGame());
  rig.step(2);
  expect([client.id > 0, peers[0].reason(), peers[1].isClosed]).toEqual([
    true,
    expect.stringContaining("No hello"),
    false,
  ]);
});

test("a client of another protocol version is told both versions", async () => {
  const rig = await arena();
  const client = wired(rig.server, arenaGame(), {}, (hello) => hello.with("keelstone".length + 1, 99));
  expect(client.closeReason).toMatch(/speaks protocol \d+ and this client speaks 99/);
});

test.each([
  ["another block", { blocks: { ...BLOCKS, gold: { color: "#ffcc00" } } }],
  ["another shape for a block", { blocks: { ...BLOCKS, slab: { ...BLOCKS.slab, boxes: [[0, 0, 0, 1, 0.25, 1]] } } }],
  ["another type for a message", { messages: { score: t.int() } }],
  ["another action", { actions }],
])("a client whose game has %s is told to reload", async (_, changes) => {
  const rig = await arena();
  expect(wired(rig.server, arenaGame()).closeReason).toBeUndefined();
  expect(wired(rig.server, arenaGame(changes)).closeReason).toMatch(/another game/);
});

test("a client given a truncated frame closes with the cause, or plays on, and never throws", async () => {
  const { ann, frames } = await withSamples();
  let closes = 0;
  for (const [index, frame] of frames.entries()) {
    for (let length = 0; length < frame.length; length += 1 + (frame.length >> 5)) {
      const client = new Client(ann.game, { send() {}, close() {} });
      for (const bytes of [...frames.slice(0, index), frame.subarray(0, length)]) client.receive(bytes);
      client.advance(100);
      if (client.status !== "closed") continue;
      expect(client.closeReason).toMatch(/^The server sent a malformed message: /);
      closes++;
    }
  }
  expect(closes).toBeGreaterThan(50);
});
