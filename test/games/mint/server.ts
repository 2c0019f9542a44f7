import { cos, defineRules, sin, t } from "keelstone";
import game from "./game.ts";

const RUNNERS = 2000;
const CHUNKS = 8;
const coinAt = (tick) => [32 * (tick % CHUNKS), -1, 0];

/** Every tick stamps every sort of state, and moves the one coin to another chunk. A resume prints what it finds. */
export default defineRules(game, {
  systems: {
    mint(world) {
      const { tick } = world;
      for (const runner of world.entities("runner")) {
        runner.set("stamp", { tick });
        runner.walk([4 * sin(tick / 20 + runner.id), 4 * cos(tick / 20 + runner.id)]);
      }
      world.setBlock(coinAt(tick - 1 + CHUNKS), "stone");
      world.setBlock(coinAt(tick), "coin");
      world.setBlockData(coinAt(tick), "stamp", tick);
      world.hull(1).setBlockData([0, 0, 0], "stamp", tick);
      world.setData("stamp", tick);
      world.after(0, "stamp", tick + 1);
    },
  },
  timers: { stamp: (world, tick) => world.setData("timerStamp", tick) },
  commands: {
    trip: { permission: "everyone", run: (world) => world.entity(-1).kind },
    litter: {
      permission: "everyone",
      args: { chunks: t.int() },
      run(world, { args }) {
        const shade = () => `#${world.random.int(0x100000, 0x10007f).toString(16)}`;
        for (let cell = 0; cell < 2000 * args.chunks; cell++)
          world.setBlock([cell >> 6, 40 + (cell & 7), (cell >> 3) & 7], { name: "stone", color: shade() });
      },
    },
  },
  on: {
    start(world) {
      world.keepLoaded("field", [-32, -1, -32], [32 * CHUNKS, 1, 128]);
      const ship = world.spawnHull({ at: [0, 20, 0] });
      ship.setBlock([0, 0, 0], "stone");
      ship.drive({ turn: 1 });
      for (let index = 0; index < RUNNERS; index++)
        world.spawn("runner", { at: [20 + 2 * (index % 100), 0, 20 + 4 * Math.floor(index / 100)] });
    },
    resume(world) {
      const cells = Array.from({ length: CHUNKS }, (_, chunk) => coinAt(chunk));
      const coins = cells.filter((cell) => world.block(cell) === "coin");
      const runners = world.entities("runner");
      const stamps = [
        ...runners.map((runner) => runner.get("stamp").tick),
        ...coins.map((cell) => world.blockData(cell, "stamp")),
        ...[world.hull(1).blockData([0, 0, 0], "stamp"), world.data("stamp"), world.data("timerStamp")],
      ];
      const found = { tick: world.tick, stamps: [...new Set(stamps)], coins: coins.length, runners: runners.length };
      console.log(`Resumed ${JSON.stringify(found)}`);
    },
  },
});
