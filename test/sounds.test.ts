import { defineGame, flat, t } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";

const definition = {
  blocks: { stone: { color: "#888888", sounds: { break: "crack" } }, turf: { color: "#30c030" } },
  terrain: flat({ block: "stone", height: 0 }),
  entities: { cow: { size: [1, 1] } },
  sounds: { crack: "crack.wav", place: "thud.wav", bell: { file: ["bell.wav", "gong.wav"], range: 10 } },
  view: { terrain: 32 },
} as const;

async function listeners() {
  const rig = await createRig(defineGame(definition));
  const join = async (name, x) => {
    const client = await rig.join(name, { at: [x, 0, 0.5] });
    const heard = [];
    client.onMessage("sound", (sound) => heard.push(sound));
    return { client, heard, player: rig.world.player(client.id), names: () => heard.map((sound) => sound.name) };
  };
  return { rig, ann: await join("ann", 0.5), bob: await join("bob", 15.5) };
}

test("a sound reaches those in its range, and one with no place reaches everyone", async () => {
  const { rig, ann, bob } = await listeners();
  rig.world.playSound("bell", { at: [2, 0, 0], volume: 0.5 });
  rig.world.playSound("crack");
  rig.world.playSound("place", { to: bob.player });
  rig.step(5);
  expect(ann.heard[0]).toEqual({ name: "bell", at: [2, 0, 0], volume: 0.5 });
  expect([ann.names(), bob.names()]).toEqual([
    ["bell", "crack"],
    ["crack", "place"],
  ]);
});

test("a sound on a hull or its rider is sent in the hull's frame, and its range is measured in the world", async () => {
  const { rig, ann, bob } = await listeners();
  const raft = rig.world.spawnHull({ at: [20, 3, 0] });
  raft.fill([-2, -1, -2], [2, -1, 2], "stone");
  const cow = rig.world.spawn("cow", { on: raft, at: [1, 0, 0] });
  rig.world.playSound("bell", { on: raft, at: [0, 0, 1] });
  rig.world.playSound("bell", { on: cow });
  rig.step(5);
  expect(ann.heard).toEqual([]);
  expect(bob.heard).toMatchObject([
    { hull: raft.id, at: [0, 0, 1] },
    { hull: raft.id, entity: cow.id, at: [1, 0, 0] },
  ]);
});

test("others hear a block's own sound as it is broken, and the game's for a block that names none", async () => {
  const { rig, ann, bob } = await listeners();
  ann.client.look(0, -0.6);
  rig.step(5);
  ann.client.act("break", {}, ann.client.pick("break"));
  rig.step(10);
  ann.client.act("place", { block: "turf" }, ann.client.pick("place"));
  rig.step(10);
  expect([ann.names(), bob.names()]).toEqual([[], ["crack", "place"]]);
});

test.each([
  [{ sounds: { crak: "a.wav" } }, 'blocks.stone.sounds.break: no sound "crack". Did you mean "crak"?'],
  [{ sounds: { crack: { file: [] } } }, "sounds.crack.file"],
  [{ sounds: { crack: { file: "a.wav", volume: 2 } } }, "sounds.crack.volume"],
  [{ messages: { sound: t.int() } }, "messages.sound: that message is built in"],
])("a wrong declaration is refused by name: %j", (change, message) => {
  expect(() => defineGame({ ...definition, ...change })).toThrow(message);
});
