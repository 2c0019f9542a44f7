// Compiled and never run. Each wrong line must be an error, and each `is` must hold exactly.
import { defineGame, defineRules, type Entity, flat, type NamesOf, type ReadonlyVec3, t, type World } from "keelstone";
import { createRig } from "keelstone/testing";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Wanted>(): <Given>(value: Given, ...same: Same<Given, Wanted> extends true ? [] : [never]) => void;

const game = defineGame({
  blocks: {
    stone: { color: "#888888" },
    door: {
      color: "#888888",
      properties: { open: [false, true] },
      boxes: ({ open }) => (open ? [] : [[0, 0, 0, 1, 1, 1]]),
    },
  },
  terrain: flat({ block: "stone" }),
  components: {
    health: { fields: { points: t.int(), mood: t.oneOf(["calm", "angry"]) }, to: "everyone" },
    cloak: {},
  },
  entities: {
    crate: { size: [1, 1], components: { health: { points: 3 } } },
    wolf: { size: [1, 1], layer: "beast" },
  },
  layers: ["corpse"],
  blockData: { sign: { type: t.string() } },
  messages: { score: t.object({ points: t.int(), by: t.optional(t.string()) }) },
  timers: { boom: t.vec3() },
  controls: { fire: { keys: ["KeyF"] } },
  building: {
    blocks: ["door"],
    blockedBy: ["player", "beast"],
    allow({ player, block }) {
      is<
        "stone" | "door" | "air" | `painted${"" | "Shape" | "Glass" | "Ladder" | "Decor" | "Lamp" | "Torch" | "Water"}`
      >()(block);
      // @ts-expect-error
      player.has("helth");
      return player.has("health");
    },
  },
  actions: {
    wave: {},
    rest: { run: ({ player }) => player.set("health", { mood: "calm" }) },
    hit: {
      args: { power: t.number(), style: t.optional(t.oneOf(["high", "low"])) },
      target: ["beast", "blocks"],
      run({ world, server, player, args, target, refuse }) {
        is<number>()(args.power);
        is<"high" | "low" | undefined>()(args.style);
        is<number | undefined>()(target?.entity?.get("health")?.points);
        world.setBlock([0, 0, 0], "door");
        server?.spawn("wolf", { at: [0, 0, 0] });
        player.send("score", { points: 1 });
        // @ts-expect-error
        args.powr;
        // @ts-expect-error
        world.setBlock([0, 0, 0], "dor");
        // @ts-expect-error
        player.set("health", { pionts: 1 });
        // @ts-expect-error
        server?.spawn("wlof", { at: [0, 0, 0] });
        // @ts-expect-error
        world.spawn("wolf", { at: [0, 0, 0] });
        // @ts-expect-error
        player.holds("fier");
        if (args.power > 3) return refuse("too hard");
      },
    },
  },
});

const base = { blocks: { stone: { color: "#888888" } }, terrain: flat({ block: "stone" }) };
// @ts-expect-error
defineGame({ ...base, terrain: flat({ block: "ston" }) });
// @ts-expect-error
defineGame({ ...base, building: { blocks: ["ston"] } });
// @ts-expect-error
defineGame({ ...base, actions: { hit: { target: ["playr"] } } });
// @ts-expect-error
defineGame({ ...base, actions: { hit: { cooldwon: 1 } } });
// @ts-expect-error
defineGame({ ...base, actions: { hit: { args: { power: 1 } } } });
// @ts-expect-error
defineGame({ ...base, components: { hp: {} }, entities: { imp: { size: [1, 1], components: { hq: {} } } } });
defineGame({
  ...base,
  components: { hp: { fields: { now: t.int() } } },
  // @ts-expect-error
  entities: { imp: { size: [1, 1], components: { hp: { nwo: 1 } } } },
});

const rules = defineRules(game, {
  systems: {
    heal(world) {
      for (const entity of world.with("health", "cloak"))
        is<"calm" | "angry" | undefined>()(entity.get("health")?.mood);
      // @ts-expect-error
      world.with("helth");
    },
  },
  on: {
    press(world, { player, control }) {
      if (control === "fire") world.after(1, "boom", player.position);
      // @ts-expect-error
      if (control === "fier") return;
    },
  },
  timers: { boom: (_, at) => is<ReadonlyVec3>()(at) },
  actions: {
    hit: (_, { args }) => is<number>()(args.power),
    place: (_, { args }) => is<"stone" | "door">()(args.block),
    // @ts-expect-error
    wave: (_, { args }) => args.power,
  },
  commands: {
    home: { run: (world, { player }) => player.teleport(world.spawnPoint) },
    give: {
      args: { kind: t.oneOf(["crate", "wolf"]), count: t.optional(t.int()) },
      run(world, { player, args }) {
        is<number | undefined>()(args.count);
        world.spawn(args.kind, { at: player.position, owner: player });
        // @ts-expect-error
        args.cuont;
      },
    },
  },
  visibility: { cloak: (entity, viewer) => entity.has("health") && viewer.hasRole("seer") },
});

// @ts-expect-error
defineRules(game, { on: { jion() {} } });
// @ts-expect-error
defineRules(game, { timers: { bom() {} } });
// @ts-expect-error
defineRules(game, { actions: { hti() {} } });
// @ts-expect-error
defineRules(game, { visibility: { claok: () => true } });
// @ts-expect-error
defineRules(game, { commands: { go: { args: { far: 1 }, run() {} } } });

const rig = await createRig(game, { rules });
const world: World<NamesOf<typeof game>> = rig.world;
const wolf: Entity<NamesOf<typeof game>> = world.spawn("wolf", { at: [0, 0, 0], components: { cloak: {} } });
is<"crate" | "wolf" | "player">()(wolf.kind);
is<string | undefined>()(world.blockData([0, 0, 0], "sign"));
wolf.setLayer("corpse");
world.raycast({ from: [0, 0, 0], direction: [0, 1, 0], distance: 1, mask: ["blocks", "crate", "beast", "player"] });
world.external(Promise.resolve(1)).then((value) => is<number>()(value));
// @ts-expect-error
world.fill([0, 0, 0], [1, 1, 1], { name: "dor" });
// @ts-expect-error
world.spawn("player", { at: [0, 0, 0] });
// @ts-expect-error
world.spawn("wolf", { at: [0, 0, 0], components: { health: { mood: "sad" } } });
// @ts-expect-error
world.queryBox({ min: [0, 0, 0], max: [1, 1, 1], mask: ["corps"] });
// @ts-expect-error: a kind that names another layer is not a layer itself.
world.queryBox({ min: [0, 0, 0], max: [1, 1, 1], mask: ["wolf"] });
// @ts-expect-error
wolf.set("cloak", { strength: 1 });
// @ts-expect-error
world.setBlockData([0, 0, 0], "sign", 1);
// @ts-expect-error
world.broadcast("scor", { points: 1 });
// @ts-expect-error
world.broadcast("score", { by: "ann" });
// @ts-expect-error
world.after(1, "bom", [0, 0, 0]);
// @ts-expect-error
world.every(1, "boom", "here");

const ann = await rig.join("ann");
ann.press("fire");
ann.press("jump");
ann.act("wave", {});
ann.act("hit", { power: 1 }, ann.pick("hit"));
ann.act("place", { block: "door", turn: 1 }, ann.pick("place"));
ann.onMessage("score", ({ by }) => is<string | undefined>()(by));
// @ts-expect-error
ann.press("fier");
// @ts-expect-error
ann.act("hti", { power: 1 });
// @ts-expect-error
ann.act("hit", { power: "1" });
// @ts-expect-error
ann.act("hit", {});
// @ts-expect-error
ann.act("wave", { power: 1 });
// @ts-expect-error
ann.act("place", { block: "dor" });
// @ts-expect-error
ann.onMessage("scor", () => {});
