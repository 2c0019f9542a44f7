import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineGame, defineRules, flat, t } from "keelstone";
import { LmdbStore } from "keelstone/node";
import { createRig, MemoryStore } from "keelstone/testing";
import { expect, test } from "vitest";

// The worlds in `fixtures` were saved by released engines. They are never made again, and what they hold never changes.

/** The fixture was last saved by this game without its `ghost`, its `weight` and its `copper`. */
const game = defineGame({
  blocks: {
    stone: { color: "#888888" },
    copper: { color: "#bb7733" },
    door: { color: "#aa8844", properties: { open: [false, true] } },
  },
  terrain: flat({ block: "stone" }),
  components: {
    bag: { fields: { items: t.list(t.oneOf(["bread", "sword"])), weight: t.number() }, to: "owner", version: 2 },
  },
  entities: { crate: { size: [0.6, 1.8] }, ghost: { size: [1, 1] } },
  layers: ["corpse"],
  blockData: { sign: { type: t.string() } },
  timers: { ring: t.string() },
  worldData: { round: t.int() },
  view: { terrain: 32 },
});
const TOKENS = {
  ann: "1.6e18eaebadcf2c2c00785ef4a85cde58edac47148b89dcd132419f8518843ea4",
  bob: "2.ee91614e386bf9066c114bd1e7825bc63099da8045e646bc362c98ec55ddbdc8",
};

async function recordsOf(fixture) {
  const folder = mkdtempSync(join(tmpdir(), "keelstone-fixture-"));
  cpSync(join("test/fixtures", fixture), folder, { recursive: true });
  const store = await LmdbStore.open(folder);
  const keys = await store.keys("", "~");
  const records = await store.read(keys);
  await store.close();
  rmSync(folder, { recursive: true });
  return keys.map((key, index) => [key, records[index]]);
}

test("a world in format 1 opens whole", async () => {
  const heard = [];
  const rules = defineRules(game, {
    timers: { ring: (world, text) => heard.push(`${text} at ${world.tick}`) },
    on: {
      join: (_, { player }) => heard.push(`${player.name} at ${player.localPosition}`),
      areaLeave: (_, { entity, area }) => heard.push(`${entity.kind} left ${area}`),
    },
  });
  const rig = await createRig(game, { rules, store: new MemoryStore(await recordsOf("format-1")) });
  const { world } = rig;
  expect([world.seed, world.tick, world.data("round"), world.spawnPoint, world.random.int(0, 999_999)]).toEqual([
    7,
    270,
    3,
    [1.5, 0, 1.5],
    172503,
  ]);
  expect(world.blockState([2, 0, 2])).toEqual({
    name: "door",
    up: "+y",
    turn: 3,
    properties: { open: true },
    color: "#123456",
  });
  expect([world.block([3, 0, 2]), world.blockData([2, 0, 2], "sign")]).toEqual(["copper", "Wëlcome"]);

  const [walker, ghost] = [world.entity(3), world.entity(4)];
  expect([walker.layer, walker.size, walker.movement.grip]).toEqual(["corpse", [1, 0.5], 30]);
  expect([walker.position, walker.velocity]).toEqual([
    [5.893332481384277, 0, 5.625335931777954],
    [0.09999990463256836, 0, 0.0700002908706665],
  ]);
  expect([walker.get("bag"), ghost.kind, ghost.position]).toEqual([
    { items: ["sword", "bread"], weight: 2.5 },
    "ghost",
    [-5, 0, -5],
  ]);
  const ferry = world.hull(5);
  expect([ferry.position, ferry.blockCount, ferry.blockData([0, -1, 0], "sign")]).toEqual([
    [-1.0386227219384512, 12.143437501716885, 10.717187508584455],
    25,
    "keel",
  ]);

  const ann = await rig.join("", { token: TOKENS.ann });
  const bob = await rig.join("", { token: TOKENS.bob });
  const [annThere, bobThere] = [world.player(ann.id), world.player(bob.id)];
  expect([annThere.name, annThere.hasRole("mayor"), annThere.hull.id]).toEqual(["Ann", true, 5]);
  expect([bobThere.name, bobThere.hull.id, bobThere.hull.position, bob.player.get("bag").items]).toEqual([
    "Bob",
    6,
    [1000, 5, 0],
    ["bread"],
  ]);
  expect(bobThere.hull.riders().map(({ id }) => id)).toEqual([bob.id, 7]);
  expect([world.entity(8).position, world.block([1000, 20, 9]), world.block([-900, -1, 0])]).toEqual([
    [1010, 0, 10],
    "door",
    "door",
  ]);

  walker.teleport([20, 0, 20]);
  rig.until(() => world.tick === 700);
  expect([heard, rig.server.undeclared]).toEqual([
    [
      "Ann at 0.8914265036582947,0,1.055365264415741",
      "Bob at 1.1085734963417053,0,0.944634735584259",
      "crate left yard",
      "noon at 602",
    ],
    [],
  ]);
});
