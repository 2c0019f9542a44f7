import { createRig, MemoryStore } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { arena } from "./arena.ts";
import { villageGame, villageRules } from "./village.ts";

const UNLOAD_TICKS = 200;

function village(options = {}) {
  const game = villageGame();
  return createRig(game, { rules: villageRules(game), ...options });
}

function describeBody(entity) {
  const { id, kind, localPosition, velocity, yaw, pitch, size, layer, movement, grounded, ownerId } = entity;
  const components = ["health", "label"].map((name) => entity.get(name));
  return { id, kind, localPosition, velocity, yaw, pitch, size, layer, movement, grounded, ownerId, components };
}

function raft(world, at) {
  const ship = world.spawnHull({ at });
  ship.fill([-4, -1, -4], [4, -1, 4], "stone");
  return ship;
}

/** The size of each write to a rig's store from now on. */
function writes(rig) {
  const sizes = [];
  rig.disk.onWrite = (changes) =>
    sizes.push([...changes.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0));
  return sizes;
}

describe("a restart", () => {
  test.each([1, 2, 3])("at any tick gives the same hashes as never stopping, with seed %i", async (seed) => {
    const [steady, restarted] = [await village({ seed }), await village({ seed })];
    const hashes = new Set();
    for (const ticks of [0, 1, 1, 5, 23, 30, 61, 7, 150, 13, 97, 1, 200]) {
      await restarted.restart();
      for (const rig of [steady, restarted]) rig.step(ticks);
      expect(restarted.hash()).toBe(steady.hash());
      hashes.add(steady.hash());
    }
    expect(hashes.size).toBe(13);
    expect(restarted.world.data("visits")).toBeGreaterThan(0);
    expect(restarted.world.entities().map(({ position }) => position)).toEqual(
      steady.world.entities().map(({ position }) => position),
    );
  });

  test("brings back entities, hulls, blocks and timers, and reconnects the clients", async () => {
    const rung = [];
    const rig = await arena({ roundTripMs: 100, rules: { timers: { ring: (_, text) => rung.push(text) } } });
    const ann = await rig.join("ann", { at: [0.5, 0, 8.5] });
    const owner = rig.world.player(ann.id);
    const crate = rig.world.spawn("crate", { at: [0.5, 0, 0.5], size: [1, 0.5], movement: { grip: 5 }, yaw: 1, owner });
    crate.set("label", { text: "é𝄞", marks: [0.1, 1e300] });
    crate.setLayer("corpse");
    owner.setRole("mayor");
    rig.world.setBlock([3, 0, 3], { name: "trapdoor", turn: 1, properties: { open: true } });
    rig.world.setBlockData([3, 0, 3], "sign", "hello");
    rig.world.after(5, "ring", "five");
    rig.step(10);
    const before = describeBody(crate);
    await rig.restart();

    expect(describeBody(rig.world.entity(crate.id))).toEqual(before);
    expect(ann.entity(crate.id).get("label")).toEqual({ text: "é𝄞", marks: [0.1, 1e300] });
    expect([ann.status, ann.player.position]).toEqual(["playing", [0.5, 0, 8.5]]);
    expect(rig.world.player(ann.id).hasRole("mayor")).toBe(true);
    expect(ann.world.blockState([3, 0, 3])).toMatchObject({ name: "trapdoor", turn: 1, properties: { open: true } });
    expect(ann.world.blockData([3, 0, 3], "sign")).toBe("hello");
    expect(rig.world.spawn("crate", { at: [9, 0, 9] }).id).toBe(crate.id + 1);
    expect(() => crate.teleport([0, 0, 0])).toThrow("its server has stopped");
    rig.step(150);
    expect(rung).toEqual(["five"]);
  });

  test("keeps a body flush with a wall, where another cannot shove it through", async () => {
    const rig = await arena();
    rig.world.keepLoaded("here", [-8, -1, -8], [8, 4, 8]);
    const width = Math.fround(0.6);
    const box = rig.world.spawn("crate", { at: [1.8 + width / 2, 0, 0.5], size: [width, 1.8] });
    for (let move = 0; move < 14; move++) box.teleport([box.position[0] + 0.0156250000000001, 0, 0.5]);
    rig.world.fill([0, 0, -4], [1, 3, 4], "stone");
    box.walk([-1, 0]);
    rig.step(30);
    box.walk([0, 0]);
    await rig.restart();
    const loaded = rig.world.entity(box.id);
    expect(loaded.box.min[0]).toBe(2);
    rig.world.spawn("crate", { at: [3.5, 0, 0.5] }).walk([-4, 0]);
    for (let tick = 0; tick < 60; tick++) {
      rig.step();
      expect(loaded.box.min[0]).toBe(2);
    }
  });

  test("starts a world once, and resumes it after that", async () => {
    const log = [];
    const on = Object.fromEntries(
      ["open", "start", "resume", "join", "leave"].map((name) => [name, () => log.push(name)]),
    );
    const rig = await arena({ rules: { on } });
    await rig.join("ann");
    await rig.world.saved();
    await rig.restart({ crash: true });
    expect(log).toEqual(["open", "start", "join", "open", "leave", "resume", "join"]);
    await expect(arena({ rules: { on: { open: (world) => world.tell("hi") } } })).rejects.toThrow("may not change");
  });

  test("refuses another seed", async () => {
    const store = new MemoryStore();
    await arena({ store, seed: 5 });
    await expect(arena({ store, seed: 6 })).rejects.toThrow("the saved world has the seed 5");
    expect((await arena({ store })).world.seed).toBe(5);
  });
});

describe("a crash", () => {
  test("goes back to one whole tick, and gives out no id or token twice", async () => {
    const rig = await arena();
    rig.step(30);
    const lost = await rig.join("lost");
    const crate = rig.world.spawn("crate", { at: [0, 0, 0] });
    const { id, token } = lost;
    lost.close();
    await rig.restart({ crash: true });
    expect([rig.world.tick, rig.world.entities()]).toEqual([30, []]);
    const bob = await rig.join("bob");
    expect(bob.id).toBeGreaterThan(crate.id);
    const again = await rig.join("lost", { token });
    expect([again.wasTokenValid, again.id === id, bob.status]).toEqual([false, false, "playing"]);
  });

  test("loses nothing that `saved` vouched for, which waits for a slow disk", async () => {
    const rig = await arena();
    rig.disk.delayMs = 500;
    rig.world.setBlock([0, 5, 0], "brick");
    let isSaved = false;
    rig.world.saved().then(() => (isSaved = true));
    await rig.step(14);
    expect(isSaved).toBe(false);
    await rig.step(2);
    expect(isSaved).toBe(true);
    await rig.restart({ crash: true });
    expect(rig.world.block([0, 5, 0])).toBe("brick");
  });

  test("with a full disk loads the last whole save, and saving goes on when there is room", async () => {
    const faults = [];
    const store = new MemoryStore();
    const rig = await arena({ store, onError: (error, where) => faults.push(`${where}: ${error.message}`) });
    const savedBlock = async () => (await arena({ store: new MemoryStore(store.records) })).world.block([0, 5, 0]);
    rig.world.setBlock([0, 5, 0], "brick");
    await rig.world.saved();
    rig.disk.writeFault = "No space left on device";
    rig.world.setBlock([0, 5, 0], "ice");
    const saved = rig.world.saved();
    rig.step(100);
    expect(faults[0]).toBe("saving: The world could not be saved: No space left on device. The last save is whole.");
    expect(await savedBlock()).toBe("brick");
    rig.disk.writeFault = undefined;
    rig.step(30);
    await saved;
    expect(await savedBlock()).toBe("ice");
  });
});

test("a save writes what changed, however large the world", async () => {
  const rig = await arena();
  rig.world.keepLoaded("field", [0, -1, 0], [511, 1, 511]);
  const crates = Array.from({ length: 5000 }, (_, index) =>
    rig.world.spawn("crate", {
      at: [5 * (index % 100) + 1, 0, 5 * Math.floor(index / 100) + 1],
      components: { label: {} },
    }),
  );
  rig.step(90);
  const sizes = writes(rig);
  rig.step(60);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(1000);
  crates[17].look(1);
  crates[4000].set("label", { text: "x" });
  rig.world.setBlock([400, -5, 400], "brick");
  await rig.world.saved();
  expect(sizes.at(-1)).toBeLessThan(20_000);
  await rig.restart({ crash: true });
  const { world } = rig;
  expect([world.entity(crates[17].id).yaw, world.entity(crates[4000].id).get("label").text]).toEqual([1, "x"]);
  expect(world.block([400, -5, 400])).toBe("brick");
});

describe("what is left behind", () => {
  test.each([0, 400])("unloads with its chunk, and comes back bit for bit from a disk of %i ms", async (delayMs) => {
    const log = [];
    const note =
      (name) =>
      (_, { entity }) =>
        log.push([name, describeBody(entity)]);
    const on = { unload: note("unload"), load: note("load"), despawn: () => log.push(["despawn"]) };
    const rig = await arena({ rules: { on } });
    const ann = await rig.join("ann");
    rig.disk.delayMs = delayMs;
    const crate = rig.world.spawn("crate", { at: [3.1, 0, 3.7], yaw: 2, components: { health: { points: 3 } } });
    rig.world.player(ann.id).teleport([5000, 0, 0]);
    rig.step(UNLOAD_TICKS);
    expect([crate.exists, rig.world.entity(crate.id)]).toEqual([false, undefined]);
    await rig.restart();
    rig.world.player(ann.id).teleport([0, 0, 0]);
    rig.until(() => ann.entity(crate.id));
    expect(log).toEqual([
      ["unload", expect.objectContaining({ id: crate.id })],
      ["load", log[0][1]],
    ]);
  });

  test("stays in memory if its kind does not unload", async () => {
    const rig = await arena({ game: { entities: { keeper: { size: [1, 1], unloads: false } } } });
    const ann = await rig.join("ann");
    const keeper = rig.world.spawn("keeper", { at: [3, 0, 3] });
    ann.close();
    rig.step(UNLOAD_TICKS);
    expect([keeper.exists, rig.world.isLoaded([3, -1, 3])]).toEqual([true, false]);
  });

  test("a hull at rest unloads with its riders and data, and one under way sails on", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const [moored, sailing] = [raft(rig.world, [0, 5, 12]), raft(rig.world, [0, 20, -12])];
    const rider = rig.world.spawn("crate", { on: moored, at: [1, 0, 1] });
    moored.setBlockData([0, -1, 0], "sign", "keel");
    sailing.drive({ velocity: [0, 0, -20] });
    rig.step(5);
    const before = describeBody(rider);
    rig.world.player(ann.id).teleport([5000, 0, 0]);
    rig.step(2 * UNLOAD_TICKS);
    expect([moored.exists, rider.exists, sailing.exists]).toEqual([false, false, true]);
    await rig.restart();
    rig.world.player(ann.id).teleport([0, 0, 0]);
    rig.until(() => ann.entity(rider.id));
    expect(describeBody(rig.world.entity(rider.id))).toEqual(before);
    expect(ann.world.hull(moored.id).blockData([0, -1, 0], "sign")).toBe("keel");
  });

  test("a hull under way meets one that had unloaded", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const { id } = raft(rig.world, [0, 20, 0]);
    ann.close();
    rig.step(UNLOAD_TICKS);
    expect(rig.world.hull(id)).toBeUndefined();
    const ram = raft(rig.world, [-400, 20, 0]);
    ram.drive({ velocity: [200, 0, 0] });
    rig.step(90);
    expect(ram.position[0]).toBeCloseTo(-9, 1);
  });
});

describe("a passenger who logs out", () => {
  async function aboard() {
    const rig = await arena();
    const ann = await rig.join("ann");
    const ship = raft(rig.world, [0, 20, 0]);
    rig.world.player(ann.id).teleport([2.25, 0, -1.5], { on: ship });
    rig.step(10);
    ann.close();
    rig.step(2);
    return { rig, ann, ship };
  }

  test("returns to the same spot on deck after the ship has sailed 500 blocks and turned", async () => {
    const { rig, ann, ship } = await aboard();
    ship.drive({ velocity: [25, 0, 0], turn: 0.1 });
    rig.step(600);
    await rig.restart();
    const back = await rig.join("ann", { token: ann.token });
    rig.step(30);
    const player = rig.world.player(back.id);
    expect([back.id, player.hull.id, player.localPosition, player.grounded]).toEqual([
      ann.id,
      ship.id,
      [2.25, 0, -1.5],
      true,
    ]);
    expect(player.position[0]).toBeGreaterThan(500);
  });

  test("returns to safe ground if the ship is gone", async () => {
    const { rig, ann, ship } = await aboard();
    ship.despawn();
    await rig.restart();
    await rig.join("ann", { token: ann.token });
    rig.step(5);
    expect([rig.world.player(ann.id).position, rig.world.player(ann.id).grounded]).toEqual([
      rig.world.spawnPoint,
      true,
    ]);
  });

  test("waits after a restart for a ship that has not loaded, and ends on deck", async () => {
    const { rig, ann, ship } = await aboard();
    rig.step(UNLOAD_TICKS);
    await rig.restart();
    expect(rig.world.hull(ship.id)).toBeUndefined();
    rig.disk.delayMs = 1000;
    const back = rig.connect("ann", { token: ann.token });
    rig.step(55);
    expect([back.status, rig.world.players()]).toEqual(["connecting", []]);
    rig.until(() => rig.world.player(ann.id));
    for (let tick = 0; tick < 90; tick++) {
      expect([rig.world.player(ann.id).hull.id, rig.world.player(ann.id).localPosition]).toEqual([
        ship.id,
        [2.25, 0, -1.5],
      ]);
      rig.step();
    }
    expect(back.status).toBe("playing");
  });

  test("is never doubled by two connections that ask for them from a slow disk", async () => {
    const { rig, ann } = await aboard();
    rig.step(40);
    rig.disk.delayMs = 200;
    const both = [0, 1].map(() => rig.connect("ann", { token: ann.token }));
    rig.step(40);
    expect(rig.world.players().map(({ id }) => id)).toEqual([ann.id]);
    expect(both.map(({ status }) => status)).toEqual(["closed", "playing"]);
  });
});

describe("a store that cannot be trusted is refused, and left as it is", () => {
  async function savedRecords() {
    const store = new MemoryStore();
    const rig = await village({ store });
    await rig.join("ann");
    rig.step(60);
    await rig.server.close();
    return store.records;
  }

  test("with any one resident record spoilt or missing", async () => {
    const records = await savedRecords();
    const keys = [...records.keys()].filter((key) => /^main\/(r\/|run|secrets)/.test(key));
    expect(keys.length).toBeGreaterThan(15);
    for (const key of keys) {
      for (const spoil of [(bytes) => bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 4), () => undefined]) {
        const store = new MemoryStore(records);
        store.write(new Map([[key, spoil(records.get(key))]]));
        const before = new Map(store.records);
        await expect(village({ store }), key).rejects.toThrow(/it is damaged: .*Nothing was changed/);
        expect([...store.records].every(([each, bytes]) => before.get(each) === bytes)).toBe(true);
      }
    }
  });

  test("a spoilt chunk that was not loaded is reported, stays unknown, and is not generated afresh", async () => {
    const faults = [];
    const store = new MemoryStore();
    const rig = await arena({ store, onError: (error) => faults.push(error.message) });
    rig.world.setBlock([0, -1, 0], "brick");
    rig.step(UNLOAD_TICKS);
    await rig.world.saved();
    const [key] = store.keys("main/c/", "main/d");
    const spoilt = store.records.get(key).slice(0, -1);
    store.records.set(key, spoilt);
    rig.world.keepLoaded("there", [0, -1, 0], [0, -1, 0]);
    rig.step(60);
    expect([faults.length, rig.world.block([0, -1, 0]), store.records.get(key)]).toEqual([1, undefined, spoilt]);
    expect(faults[0]).toContain("does not match its checksum");
  });
});
