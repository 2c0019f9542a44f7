import { readFileSync } from "node:fs";
import { createRig, openRecording } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { ENGINE_VERSION } from "../src/server/engine-version.ts";
import { readRecording, writeRecording } from "../src/server/replay/recording.ts";
import game from "./games/village/game.ts";
import rules from "./games/village/server.ts";
import { villageGame, villageRules } from "./village.ts";
import { play } from "./village-play.ts";

const positions = (world) => world.entities().map(({ id, position }) => [id, position]);

test("a recording runs again to the same hashes, and can be stepped to any tick, backwards too", async () => {
  const seen = new Map();
  const { rig } = await play(2000, {}, ({ world }) => seen.set(world.tick, positions(world)));
  const replay = openRecording(game, rig.recording(), { rules });
  expect([replay.firstTick, replay.lastTick]).toEqual([0, 2000]);
  replay.seek(2000);
  expect([replay.mismatch, [...replay.notes]]).toEqual([undefined, []]);
  expect(replay.hashesChecked).toBeGreaterThan(66);
  for (const tick of [1234, 77, 901, 900, 1999]) {
    replay.seek(tick);
    expect(positions(replay.world)).toEqual(seen.get(tick));
  }
  expect(replay.mismatch).toBeUndefined();
});

test("a recording keeps to its length and its size, and still replays", async () => {
  const { rig: short } = await play(1200, { recording: { seconds: 10 } });
  const { rig: small } = await play(2400, { recording: { megabytes: 0.3 } });
  const replays = [short, small].map((rig) => openRecording(game, rig.recording(), { rules }));
  expect(replays[0].lastTick - replays[0].firstTick).toBeGreaterThanOrEqual(300);
  expect(replays[0].lastTick - replays[0].firstTick).toBeLessThanOrEqual(450);
  expect(replays[1].firstTick).toBeGreaterThan(0);
  expect(small.recording().length).toBeLessThan(600_000);
  for (const replay of replays) {
    replay.seek(replay.lastTick);
    expect(replay.mismatch).toBeUndefined();
  }
});

test("a mismatch names its second, and the entity and field that differ", async () => {
  let name = "Dolly";
  const systems = { christen: (world) => world.tick === 100 && world.entities("sheep")[7].set("mood", { name }) };
  const fickle = villageRules(game, { systems });
  const { rig } = await play(200, { rules: fickle });
  const { id } = rig.world.entities("sheep")[7];
  name = "Molly";
  const replay = openRecording(game, rig.recording(), { rules: fickle });
  replay.seek(replay.lastTick);
  expect(replay.mismatch).toEqual({
    ...{ second: 3, lastGoodTick: 90, tick: 120, snapshotTick: 200 },
    differences: [{ subject: `sheep ${id}`, entityId: id, field: "mood.name", recorded: "Dolly", replayed: "Molly" }],
  });
});

test.each([
  ["the cell [1, 20, 1]", "block", (world) => world.setBlock([1, 20, 1], "ice")],
  ["hull 1", "course.handling.climb", (world) => world.hull(1).configure({ handling: { climb: 1 } })],
  ["world data", "values.visits", (world) => world.setData("visits", 1000)],
  ["the world", "spawnPoint", (world) => (world.spawnPoint = [1, 2, 3])],
])("a mismatch in %s is named", async (subject, field, change) => {
  const { rig } = await play(100);
  const changed = villageRules(game, { systems: { meddle: (world) => world.tick === 95 && change(world) } });
  const replay = openRecording(game, rig.recording(), { rules: changed });
  replay.seek(replay.lastTick);
  expect(replay.mismatch.differences).toContainEqual(expect.objectContaining({ subject, field }));
});

describe("outside work", () => {
  function asking(ask) {
    const run = (world) =>
      world.tick % 50 === 1 &&
      world.external(ask).then(
        ({ when, names }) => world.setData("log", [when.toISOString(), ...names]),
        (error) => world.setData("log", [error.message]),
      );
    return villageRules(game, { systems: { run } });
  }

  test("is recorded with its results and failures, and is not done again", async () => {
    let calls = 0;
    const rules = asking(async () => {
      if (++calls % 2 === 0) throw new Error(`failure ${calls}`);
      return { when: new Date(), names: new Set([`call ${calls}`]) };
    });
    const { rig } = await play(280, { rules });
    const replay = openRecording(game, rig.recording(), { rules });
    replay.seek(replay.lastTick);
    expect([replay.mismatch, calls, replay.world.data("log")]).toEqual([undefined, 6, rig.world.data("log")]);
  });

  test("that was under way at a snapshot makes the replay start from another", async () => {
    let finish = null;
    const slow = (world) =>
      world.tick === 100 &&
      world
        .external(() => new Promise((resolve) => (finish = resolve)))
        .then((visits) => world.setData("visits", visits));
    const rules = villageRules(game, { systems: { slow } });
    const { rig } = await play(
      650,
      { rules, recording: { seconds: 10 } },
      ({ world }) => world.tick === 400 && finish(5000),
    );
    const replay = openRecording(game, rig.recording(), { rules });
    replay.seek(replay.lastTick);
    expect([replay.firstTick, replay.mismatch, replay.notes.size]).toEqual([450, undefined, 1]);
  });
});

test("what a test changes between ticks is in the replay", async () => {
  const rig = await createRig(game, { rules });
  rig.step(10);
  const pebble = rig.world.spawn("pebble", { at: [0, 25, 9] });
  rig.step(7);
  rig.world.random.next();
  rig.step(50);
  const replay = openRecording(game, rig.recording(), { rules });
  replay.seek(replay.lastTick);
  expect([replay.world.entity(pebble.id).position, replay.mismatch, replay.notes.size]).toEqual([
    pebble.position,
    undefined,
    0,
  ]);
});

test("an error in the game's code comes again on the same tick", async () => {
  const faulty = villageRules(game, { systems: { trip: (world) => world.tick === 77 && world.entity(-1).kind } });
  const { rig } = await play(100, { rules: faulty, onError() {} });
  const replay = openRecording(game, rig.recording(), { rules: faulty });
  expect(() => replay.seek(100)).toThrow(TypeError);
  expect(replay.tick).toBe(77);
});

test("a recording holds no token and no secret", async () => {
  const { rig, clients } = await play(300);
  const file = Buffer.from(rig.recording());
  const secrets = rig.disk.store.records.get("main/secrets");
  expect(file.includes("ann")).toBe(true);
  for (const { token } of clients) expect(file.includes(token.slice(-32))).toBe(false);
  expect(file.includes(secrets.subarray(-16))).toBe(false);
});

test("a changed game is noted, and another engine version or a damaged file is refused", async () => {
  const file = (await play(60)).rig.recording();
  const other = villageGame({ controls: { bow: {}, wave: {} } });
  const replay = openRecording(other, file, { rules: villageRules(other) });
  replay.seek(60);
  expect([[...replay.notes], replay.mismatch]).toEqual([[expect.stringContaining("code has changed")], undefined]);

  const recording = readRecording(file);
  const older = Buffer.concat(
    writeRecording({ ...recording, provenance: { ...recording.provenance, engine: "0.0.9" } }),
  );
  expect(() => openRecording(game, older)).toThrow(`made by Keelstone 0.0.9, and this is ${ENGINE_VERSION}`);
  expect(ENGINE_VERSION).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(() => openRecording(game, file.subarray(0, -1))).toThrow("cut short");
  expect(() => openRecording(game, file.with(file.length - 9, ~file.at(-9)))).toThrow("checksum");
  expect(() => openRecording(game, Buffer.from("hello"))).toThrow("not a Keelstone recording");
});
