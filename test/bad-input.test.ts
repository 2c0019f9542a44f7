import { defineGame, defineRules, flat, InputError, t } from "keelstone";
import { Server } from "keelstone/server";
import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { arena, arenaGame } from "./arena.ts";

function expectFault(call, message) {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
}

const block = (changes) => ({ blocks: { stone: { color: "#888888", ...changes } } });
const kind = (changes) => ({ entities: { imp: { size: [1, 1], ...changes } } });
const action = (zap) => ({ actions: { zap } });

test.each([
  ['defineGame: no field "entitys". Did you mean "entities"?', { entitys: {} }],
  ["blocks: expected an object", { blocks: undefined }],
  ["blocks.stone.color: expected a colour", block({ color: "grey" })],
  ["blocks.stone.boxes[0][3]:", block({ boxes: [[0, 0, 0, Number.NaN, 1, 1]] })],
  ["blocks.stone.bounce:", block({ bounce: 2 })],
  ["blocks.air: that block is built in", { blocks: { air: { color: "#000" } } }],
  ['terrain: no block "ston". Did you mean "stone"?', { terrain: flat({ block: "ston" }) }],
  ["terrain: expected flat", { terrain: undefined }],
  ["terrain.surface: expected a function", { terrain: { top: 0, generate() {}, surface: 3 } }],
  ["terrain.blocks: expected a list", { terrain: { top: 0, generate() {}, blocks: 3 } }],
  ["entities.imp.size: expected [width, height]", kind({ size: 1 })],
  ["entities.imp.size[1]:", kind({ size: [1, 65] })],
  ["entities.imp.layer:", kind({ layer: "blocks" })],
  ['entities.imp.movement: no field "sped"', kind({ movement: { sped: 1 } })],
  ["entities.imp.movement.gravity:", kind({ movement: { gravity: -1 } })],
  ['entities.imp.components: no component "helth"', kind({ components: { helth: {} } })],
  ["entities.imp.components.health.points:", kind({ components: { health: { points: 0.5 } } })],
  ["entities.imp: expected an object", { entities: { imp: null } }],
  ['entities: the name "two words"', { entities: { "two words": { size: [1, 1] } } }],
  ["components.hp.fields.now: expected a field type", { components: { hp: { fields: { now: t.int } } } }],
  ["components.hp.to:", { components: { hp: { to: "all" } } }],
  ["blockData.sign.to:", { blockData: { sign: { type: t.int(), to: "owner" } } }],
  ["messages.hit: expected a field type", { messages: { hit: { points: t.int() } } }],
  ["controls.fire.keys:", { controls: { fire: { keys: ["f"] } } }],
  ["controls.fire.keys:", { controls: { fire: { keys: [["KeyF"]] } } }],
  ['actions.zap.target: no layer "crat"', action({ target: ["crat"] })],
  ["actions.zap.cooldown:", action({ cooldown: -1 })],
  ["actions.zap.run: expected a function", action({ run: 1 })],
  ["actions.zap.run: cannot be async", action({ async run() {} })],
  ['building.blocks: no block "gold"', { building: { blocks: ["gold"] } }],
  ["building.allow: cannot be async", { building: { allow: async () => false } }],
  ["building: expected an object", { building: true }],
  ["spawn: expected [x, y, z]", { spawn: [0, Number.NaN, 0] }],
  ["view.terrain:", { view: { terrain: 8 } }],
])("a wrong game is refused: %s", (message, changes) => {
  expectFault(() => arenaGame(changes), message);
});

test.each([
  ['defineRules: no field "system"', { system: {} }],
  ["systems.move: expected a function", { systems: { move: {} } }],
  ["systems.move: cannot be async", { systems: { async move() {} } }],
  ['on: no event "jion". Did you mean "join"?', { on: { jion() {} } }],
  ['timers: no timer "rign"', { timers: { rign() {} } }],
  ['actions: no action "plase"', { actions: { plase() {} } }],
  ['visibility: no component "clock"', { visibility: { clock() {} } }],
  ["visibility.cloak: cannot be async", { visibility: { cloak: async () => false } }],
  ["commands.go.run: expected a function", { commands: { go: {} } }],
  ["commands.go.run: cannot be async", { commands: { go: { async run() {} } } }],
  ["commands.go.description:", { commands: { go: { description: 1, run() {} } } }],
  ["commands.go.args.to: a list", { commands: { go: { args: { to: t.list(t.int()) }, run() {} } } }],
])("wrong rules are refused: %s", (message, rules) => {
  expectFault(() => defineRules(arenaGame(), rules), message);
});

const host = { seed: 1, secret: new Uint8Array(16), jobs: { generate() {} }, onError() {} };

test.each([
  ["defineGame: expected an object", () => defineGame()],
  ["defineRules: expected the result of defineGame", () => defineRules({ blocks: {} }, {})],
  ["t.int.default:", () => t.int({ max: 3, default: 4 })],
  ["t.number.max:", () => t.number({ min: 2, max: 1 })],
  ["t.oneOf: needs at least one name", () => t.oneOf([])],
  ["t.oneOf[1]:", () => t.oneOf(["a", 2])],
  ["t.list: expected a field type", () => t.list("int")],
])("a wrong declaration is refused: %s", (message, call) => {
  expectFault(call, message);
});

test.each([
  ["secret:", { secret: "short" }],
  ["seed:", { seed: 0.5 }],
  ["onError:", { onError: undefined }],
  ["jobs.generate:", { jobs: undefined }],
  ["rules:", { rules: defineRules(arenaGame(), {}) }],
  ["recording.seconds:", { recording: { seconds: 0 } }],
])("a wrong option of a server is refused: %s", async (message, options) => {
  await expect(Server.open(arenaGame(), { ...host, ...options })).rejects.toThrow(message);
});

test("the rig names a wrong option, and a refused name", async () => {
  await expect(createRig(arenaGame(), { roundTrip: 1 })).rejects.toThrow('Did you mean "roundTripMs"?');
  const rig = await arena();
  await expect(rig.join("ann", { at: [Number.NaN, 0, 0] })).rejects.toThrow("at: expected [x, y, z]");
  await expect(rig.join("a".repeat(25))).rejects.toThrow("at most 24 characters");
  await expect(rig.join("a\u202Eb")).rejects.toThrow("control characters");
  expect(rig.world.players()).toEqual([]);
});

describe("a wrong argument is refused by name, and changes nothing", async () => {
  const at = [3, 0, 3];
  const nan = [0, Number.NaN, 0];
  const rig = await arena({ rules: { timers: { ring() {} } } });
  const { world } = rig;
  const ann = await rig.join("ann");
  const player = world.player(ann.id);
  const [crate, gone] = [world.spawn("crate", { at }), world.spawn("item", { at })];
  gone.despawn();
  rig.step(2);

  test.each([
    ['spawn: no kind "crat"', () => world.spawn("crat", { at })],
    ["spawn: a player's entity", () => world.spawn("player", { at })],
    ["spawn.at:", () => world.spawn("crate", { at: nan })],
    ["spawn.at:", () => world.spawn("crate", { at: [2 ** 26, 0, 0] })],
    ["spawn.velocity:", () => world.spawn("crate", { at, velocity: nan })],
    ["spawn.size[0]:", () => world.spawn("crate", { at, size: [0, 1] })],
    ["spawn.owner:", () => world.spawn("crate", { at, owner: crate })],
    ["spawn.components.health.points:", () => world.spawn("crate", { at, components: { health: { points: -1 } } })],
    ["teleport:", () => crate.teleport(nan)],
    ["teleport:", () => crate.teleport(["1", 2, 3])],
    ["walk:", () => crate.walk([1, 0, 1])],
    ["fly: this crate cannot fly", () => crate.fly([0, 1, 0])],
    ["setVelocity:", () => crate.setVelocity([Infinity, 0, 0])],
    ["look.yaw:", () => crate.look(Number.NaN)],
    ['setLayer: no layer "corps"', () => crate.setLayer("corps")],
    ["setMovement.speed:", () => crate.setMovement({ speed: Number.NaN })],
    ['health: no field "point"', () => crate.set("health", { point: 1 })],
    ["label.marks[1]:", () => crate.set("label", { marks: [1, Number.NaN] })],
    ["it no longer exists", () => gone.position],
    ["despawn: a player leaves", () => player.despawn()],
    ["setRole.role:", () => player.setRole(undefined)],
    ["setRole.granted:", () => player.setRole("admin", "false")],
    ["score.points:", () => player.send("score", { points: "1" })],
    ["tell:", () => world.tell(5)],
    ["setBlock:", () => world.setBlock([0.5, 0, 0], "stone")],
    ['fill: no block "ston"', () => world.fill(at, at, "ston")],
    ["fill: the region spans", () => world.fill([0, 0, 0], [1e6, 1e3, 1e6], "stone")],
    ["setBlockData: there is no block", () => world.setBlockData(at, "sign", "hi")],
    ["surface.x:", () => world.surface(Number.NaN, 0)],
    ["spawnPoint:", () => Object.assign(world, { spawnPoint: nan })],
    ["after.seconds:", () => world.after(Number.NaN, "ring", "")],
    ["ring:", () => world.every(1, "ring", 5)],
    ["addArea.name:", () => world.addArea({ min: at, max: at, mask: [] })],
    ["addArea: expected an object", () => world.addArea("pen")],
    ["addArea.max:", () => world.addArea("pen", { min: at, max: [0, 0, 0], mask: ["crate"] })],
    ["keepLoaded.name:", () => world.keepLoaded(at, at, at)],
    ["external: expected a promise", () => world.external(7)],
    ['on: no event "spwan"', () => world.on("spwan", () => {})],
    ["on.spawn: cannot be async", () => world.on("spawn", async () => {})],
    ['press: no control "jmup"', () => ann.press("jmup")],
    ["steer.right:", () => ann.steer(2, 0)],
    ["advance:", () => ann.advance(Number.NaN)],
    ["place.block:", () => ann.act("place", { block: "air" }, { cell: at })],
    ["break: target.normal:", () => ann.act("break", {}, { cell: at, normal: [1, 1, 0] })],
    ["only inside a predicted action", () => ann.world.setBlock(at, "stone")],
    ["only inside a predicted action", () => ann.entity(crate.id).teleport([0, 0, 0])],
    ["only inside a predicted action", () => ann.player.tell("hello")],
  ])("%s", (message, call) => {
    expectFault(call, message);
    rig.step();
    expect(ann.world.entities().map(({ position }) => position)).toEqual([[0.5, 0, 0.5], at]);
    expect(player.hasRole("admin")).toBe(false);
  });
});
