import { Random } from "keelstone";
import { expect, test } from "vitest";
import { arena } from "./arena.ts";

const settled = () => new Promise((resolve) => setImmediate(resolve));

async function withErrors(rules) {
  const errors = [];
  const rig = await arena({ rules, onError: (error, where) => errors.push(`${where}: ${error.message}`) });
  return { rig, errors };
}

test("a rule that returns a promise is reported, and its rejection goes no further", async () => {
  const { rig, errors } = await withErrors({ systems: { save: () => Promise.reject(new Error("down")) } });
  rig.step();
  await settled();
  expect(errors).toEqual([expect.stringMatching(/^systems\.save: .*cannot be async/)]);
});

test.each([
  ["a promise", () => Promise.resolve(false)],
  ["an object", (entity) => entity.get("cloak")],
])("a visibility rule that answers with %s hides its entity, and is reported", async (_, cloak) => {
  const { rig, errors } = await withErrors({ visibility: { cloak } });
  const ann = await rig.join("ann");
  const spy = rig.world.spawn("crate", { at: [3, 0, 3], components: { cloak: {} } });
  rig.step(3);
  expect(ann.entity(spy.id)).toBeUndefined();
  expect(errors[0]).toContain("visibility.cloak");
});

test("an external's callback may return more outside work, whose value or failure enters at a later tick", async () => {
  const { rig, errors } = await withErrors({});
  const values = [];
  const first = rig.world.external(Promise.resolve(1));
  first.then(async (value) => value + 1).then((value) => values.push([value, rig.world.tick]));
  first.then(() => Promise.reject(new Error("down")));
  const start = rig.world.tick;
  for (let round = 0; round < 2; round++) {
    await settled();
    rig.step();
  }
  expect(values).toEqual([[2, start + 2]]);
  expect(errors).toEqual(["external: down"]);
});

test("an exception in on.start keeps the server from starting", async () => {
  const start = (world) => world.spawn("crat", { at: [0, 0, 0] });
  await expect(withErrors({ on: { start } })).rejects.toThrow('on.start: spawn: no kind "crat"');
});

test("slips that would otherwise do nothing, or the wrong thing, are named", async () => {
  const rig = await arena();
  const { world } = rig;
  const player = world.player((await rig.join("ann")).id);
  const ray = { from: player.eye, direction: [1, 0, 0], distance: 9, mask: ["player"] };
  expect(() => world.raycast({ ...ray, ignore: player.id })).toThrow("raycast.ignore: expected one entity");
  expect(() => world.raycast({ ...ray, ignor: player })).toThrow('Did you mean "ignore"?');
  expect(() => world.nearest({ centre: [0, 0, 0], radius: 1, mask: [], ignore: [player] })).toThrow("nearest.ignore");
  expect(() => world.queryBox({ min: [0, 0, 0], max: [1, 1, 1], mask: [], hull: 1 })).toThrow('no field "hull"');
  expect(() => world.entity(player)).toThrow("entity: expected an id");
  expect(() => player.walk([3, 0])).toThrow("a player is steered by its client");
  expect(() => new Random(1).between(0, Number.NaN)).toThrow("0 to NaN");
  expect(() => new Random(1).int(5, 1)).toThrow("5 to 1");
  expect(() => rig.connect("bob", { amdin: true })).toThrow('Did you mean "admin"?');
});
