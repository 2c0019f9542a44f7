import { cos, defineRules, type Entity, type NamesOf, sin, t, type Vec3, type World } from "keelstone";
import { above, folk, HOME_X, OUTPOST_X, populate } from "./folk.ts";
import game from "./game.ts";
import { kit } from "./kit.ts";

type Names = NamesOf<typeof game>;

function coinsOf(entity: Entity<Names>): number {
  return entity.get("purse")?.coins ?? 0;
}

function mint(world: World<Names>, entity: Entity<Names> | undefined, coins: number): void {
  entity?.set("purse", { coins: coinsOf(entity) + coins });
  if (entity) world.setData("minted", world.data("minted") + coins);
}

function settle(world: World<Names>, x: number, kinds: readonly ("sheep" | "ghost" | "crate")[]): void {
  for (const kind of kinds) {
    const at = above(world, x + world.random.between(-6, 6), 16 + world.random.between(-6, 6), 1);
    mint(world, world.spawn(kind, { at }), 10);
  }
}

function launchFerry(world: World<Names>): number {
  const ferry = world.spawnHull({ at: [HOME_X, 23, 16] });
  ferry.fill([-3, -1, -3], [3, -1, 3], "wood");
  ferry.fill([-3, 0, -3], [3, 0, -3], "fence");
  ferry.setBlock([2, 0, 2], "helm");
  ferry.setBlock([-2, 0, -2], "chest");
  // A hull that grinds along the ground is dear for every client to predict, so only some worlds have one.
  const landing: Vec3 = world.random.next() < 0.1 ? above(world, HOME_X, 24, 1) : [HOME_X, 23, 24];
  ferry.follow([[HOME_X + 8, 23, 16], { at: landing, wait: 2 }, [HOME_X - 6, 24, 14]], { loop: true });
  world.fill([HOME_X - 3, 22, 30], [HOME_X + 3, 22, 31], "slab");
  world.spawn("crate", { on: ferry, at: [-2, 0, 2] });
  world.spawn("sheep", { on: ferry, at: [0, 0, 0] });
  return ferry.id;
}

function launchCarousel(world: World<Names>): number {
  const carousel = world.spawnHull({ at: [HOME_X, 28, 16], roll: 0.05 });
  carousel.fill([-2, -1, -2], [2, -1, 2], "stone");
  carousel.drive({ turn: 0.4 });
  world.spawn("crate", { on: carousel, at: [1.5, 0, 1.5] });
  return carousel.id;
}

function launchRaft(world: World<Names>): number {
  world.fill([OUTPOST_X + 4, 8, 10], [OUTPOST_X + 14, 24, 20], "air");
  world.fill([OUTPOST_X + 4, 8, 10], [OUTPOST_X + 14, 11, 20], "water");
  const raft = world.spawnHull({ at: [OUTPOST_X + 9, 13, 15], floats: true });
  raft.fill([-2, -1, -2], [1, -1, 1], "wood");
  raft.setBlock([-2, 0, -2], "chest");
  kit.transfer(world, [{ item: "wool", count: 7, to: kit.chest(raft, [-2, 0, -2]) }]);
  mint(world, world.spawn("crate", { on: raft, at: [0, 0, 0] }), 10);
  return raft.id;
}

export default defineRules(game, {
  with: [
    kit.rules<Names>({
      ...folk,
      loot: {
        boar: [
          { item: "wool", count: [1, 5] },
          { item: "bow", chance: 0.5 },
          { item: "stew", chance: 0.5 },
        ],
      },
      corpseSeconds: 20,
      dropSeconds: 10,
      respawnSeconds: 1,
      onRespawn(world, player) {
        for (const item of ["club", "chest", "wood", "stone"] as const)
          kit.give(world, player, { item, count: item === "club" ? 1 : 3 });
      },
    }),
  ],
  systems: {
    wander(world) {
      if (world.tick % 10 !== 0) return;
      for (const entity of world.with("wanders")) {
        if (world.random.next() > 0.2) continue;
        const [heading, speed] = [world.random.between(0, 7), world.random.pick([0, 0, 2])];
        entity.walk([speed * sin(heading), speed * cos(heading)]);
        if (world.random.next() < 0.3) entity.jump();
      }
    },
  },
  visibility: { shy: (ghost, viewer, world) => (ghost.id + viewer.id + Math.floor(world.tick / 100)) % 2 === 0 },
  timers: {
    mint(world, coins) {
      const players = world.players();
      if (players.length === 0) return;
      const { id } = world.random.pick(players);
      world.external(async () => coins).then((paid) => mint(world, world.player(id), paid));
    },
    rot(world, id) {
      const coin = world.entity(id);
      if (coin) mint(world, coin, -coinsOf(coin));
      coin?.despawn();
    },
    revive(world, id) {
      const carcass = world.entity(id);
      carcass?.setLayer("sheep");
      carcass?.resize([0.9, 1.1]);
    },
    stock(world) {
      const players = world.players();
      if (players.length === 0 || world.entities().filter(({ kind }) => kind === "boar").length > 1) return;
      const { localPosition, hull } = world.random.pick(players);
      world.spawn("boar", { at: localPosition, on: hull });
    },
    weather(world) {
      const cell = above(
        world,
        world.random.pick([HOME_X, OUTPOST_X]) + world.random.int(-8, 8),
        world.random.int(8, 24),
        0,
      );
      world.setBlock(cell, { name: world.random.pick(["stair", "slab", "ice"]), turn: world.random.int(0, 3) });
      world.setBlockData(cell, "sign", `tick ${world.tick}`);
    },
  },
  actions: {
    pilfer(_, { player, target, refuse }) {
      const victim = target?.entity ?? refuse("there is nobody there");
      const coins = Math.ceil(coinsOf(victim) / 2);
      victim.set("purse", { coins: coinsOf(victim) - coins });
      player.set("purse", { coins: coinsOf(player) + coins });
    },
    fell(world, { target }) {
      target?.entity?.setVelocity([world.random.between(-6, 6), 6, world.random.between(-6, 6)]);
      if (target?.entity?.kind !== "sheep") return;
      target.entity.setLayer("carcass");
      target.entity.resize([1.4, 0.4]);
      world.after(4, "revive", target.entity.id);
    },
    toss(world, { player, args: { coins, style }, refuse }) {
      const velocity: Vec3 = [-5 * sin(player.yaw), style === "high" ? 9 : 1, -5 * cos(player.yaw)];
      world.after(5, "rot", world.spawn("coin", { at: player.eye, velocity, components: { purse: { coins } } }).id);
      if (coinsOf(player) < coins) refuse("you are too poor");
      player.set("purse", { coins: coinsOf(player) - coins });
    },
  },
  commands: {
    travel: {
      permission: "everyone",
      args: { to: t.oneOf(["home", "outpost"]) },
      run: (world, { player, args }) => player.teleport(above(world, args.to === "home" ? HOME_X : OUTPOST_X, 16, 0)),
    },
    board: {
      permission: "everyone",
      run(world, { player, refuse }) {
        const on = world.hull(world.random.pick(world.data("ships"))) ?? refuse("that ship is moored");
        player.teleport([-1, 0, -1], { on });
      },
    },
  },
  on: {
    start(world) {
      world.spawnPoint = above(world, HOME_X, 16, 0);
      settle(world, HOME_X, ["sheep", "sheep", "ghost", "ghost", "crate"]);
      settle(world, OUTPOST_X, ["sheep", "ghost", "crate"]);
      world.setData("ships", [launchFerry(world), launchCarousel(world), launchRaft(world)]);
      populate(world);
      world.every(1.5, "mint", 3);
      world.every(2, "weather", 0);
      world.every(4, "stock", 0);
    },
    press: (world, { player, control }) =>
      control === "dash" && player.setMovement({ speed: world.random.between(3, 8) }),
  },
});
