import { cos, defineGame, defineRules, hills, sin, t } from "keelstone";
import { BLOCKS } from "./arena.ts";

/** A game that keeps every sort of state busy by itself. `changes` replace whole sections. */
export function villageGame(changes = {}) {
  return defineGame({
    blocks: { ...BLOCKS, water: { color: "#3366cc", fluid: true } },
    terrain: hills({ surface: "brick", soil: "stone", rock: "stone", height: 8 }),
    components: {
      mood: {
        fields: { turnAtTick: t.int(), name: t.string(), path: t.list(t.vec3()), temper: t.oneOf(["calm", "wild"]) },
      },
      purse: { fields: { coins: t.int() }, to: "owner" },
    },
    entities: {
      sheep: { size: [0.9, 1.1], components: { mood: {} } },
      pebble: { size: [0.25, 0.25] },
      player: { size: [0.6, 1.8], components: { purse: {} } },
    },
    blockData: { sign: { type: t.string(), to: "everyone" } },
    timers: { lamb: t.object({ near: t.int() }), rot: t.int(), build: t.int() },
    worldData: { visits: t.int(), log: t.list(t.string()) },
    controls: { wave: {} },
    actions: { tip: { args: { coins: t.int() }, cooldown: 0.5 } },
    view: { terrain: 32, entities: 24 },
    ...changes,
  });
}

export function villageRules(game, changes = {}) {
  return defineRules(game, {
    systems: {
      wander(world) {
        for (const sheep of world.with("mood")) {
          const mood = sheep.get("mood");
          if (world.tick < mood.turnAtTick) continue;
          const heading = world.random.between(0, 7);
          const speed = world.random.pick([0, 0, 2]);
          sheep.walk([speed * sin(heading), speed * cos(heading)]);
          const path = [...mood.path.slice(-2), sheep.position];
          sheep.set("mood", {
            turnAtTick: world.tick + world.random.int(10, 70),
            path,
            temper: speed ? "wild" : "calm",
          });
        }
      },
      ...changes.systems,
    },
    timers: {
      lamb(world, { near }) {
        const [x, y, z] = world.entity(near)?.position ?? world.spawnPoint;
        world.after(3, "rot", world.spawn("pebble", { at: [x, y + 3, z], velocity: [1, 4, 0] }).id);
      },
      rot: (world, id) => world.entity(id)?.despawn(),
      build(world, ship) {
        const [x, z] = [world.random.int(-300, 300), world.random.int(-20, 20)];
        world.setBlock([x, world.surface(x, z), z], { name: "stair", turn: world.random.int(0, 3) });
        world.setBlockData([x, world.surface(x, z), z], "sign", `tick ${world.tick}`);
        world.hull(ship)?.setBlock([world.random.int(-4, 4), 0, -4], world.random.pick(["air", "slab"]));
      },
    },
    actions: {
      tip(_, { player, args, refuse }) {
        player.set("purse", { coins: player.get("purse").coins + args.coins });
        if (args.coins < 0) refuse("no");
      },
    },
    commands: {
      go: {
        permission: "everyone",
        args: { x: t.int() },
        run: (world, { player, args }) => player.teleport([args.x, world.surface(args.x, 0) + 1, 0]),
      },
      ...changes.commands,
    },
    on: {
      start(world) {
        world.keepLoaded("green", [-32, -16, -32], [31, 40, 31]);
        const ship = world.spawnHull({ at: [0, 30, 0] });
        ship.fill([-4, -1, -4], [4, -1, 4], "stone");
        ship.setBlockData([0, -1, 0], "sign", "keel");
        ship.follow([[10, 30, 0], { at: [0, 34, 10], wait: 1 }, [-10, 30, 0]], { loop: true });
        for (let index = 0; index < 40; index++) {
          const [x, z] = [world.random.between(-12, 12), world.random.between(-12, 12)];
          const sheep = world.spawn(
            "sheep",
            index < 4 ? { on: ship, at: [index, 0, 0] } : { at: [x, world.surface(x, z) + 2, z] },
          );
          if (index % 10 === 0) world.every(1.1 + index / 10, "lamb", { near: sheep.id });
        }
        world.every(0.7, "build", ship.id);
        world.addArea("pen", { min: [-5, -20, -5], max: [5, 25, 5], mask: ["sheep", "pebble"] });
      },
      areaEnter: (world) => world.setData("visits", world.data("visits") + 1),
      // What a handler raises waits for the next tick, and so is in the queue at a checkpoint.
      areaLeave: (world, { entity }) => entity.kind === "sheep" && world.spawn("pebble", { at: [0, 20, 0] }).despawn(),
      despawn: (world, { entity }) =>
        world.setData("log", [...world.data("log").slice(-3), `${entity.kind} ${entity.id}`]),
      press: (world, { player, control }) =>
        control === "wave" && player.setMovement({ speed: world.random.between(3, 9) }),
      ...changes.on,
    },
  });
}
