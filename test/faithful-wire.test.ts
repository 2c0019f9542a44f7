import { flat, Random } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, CLOAKING, heard, roundedToOdd } from "./arena.ts";

const VIEW_BLOCKS = 24;

function truthOf(entity) {
  return {
    exact: entity.position,
    seenBy: entity.get("cloak")?.seenBy,
    purse: entity.get("purse"),
    ownerId: entity.ownerId,
    shown: shownOf(entity, entity.position.map(roundedToOdd)),
  };
}

function shownOf(entity, position) {
  const { kind, name, size, layer, grounded, crouching, ownerId } = entity;
  const components = [entity.get("health"), entity.get("label")];
  return JSON.stringify({ kind, name, position, size, layer, grounded, crouching, ownerId, components });
}

/** Random changes of every sort to one world, with each client checked against the server's past after each tick. */
class Chaos {
  history = new Map();
  watchers = [];
  tokens = [];
  cells = [];
  reached = { compared: 0, odd: 0, hidden: 0, revealed: 0, owned: 0, leaves: 0, gaps: 0, returns: 0, blocks: 0 };

  constructor(rig, seed, origin) {
    this.rig = rig;
    this.random = new Random(seed);
    this.origin = origin;
  }

  place(spread = 45) {
    const { random, origin } = this;
    const aside = () => random.between(-spread, spread);
    return [origin[0] + aside(), origin[1] + random.between(0, 6), origin[2] + aside()];
  }

  connect(token) {
    const { rig, random } = this;
    const conditions = { roundTripMs: random.pick([0, 80, 200]), jitterMs: random.pick([0, 60]) };
    const client = rig.connect(`guest${random.int(0, 999)}`, { at: this.place(20), token, ...conditions });
    const watcher = { client, inView: new Set(), tick: 0 };
    client.on("enter", ({ entity }) => {
      expect(watcher.inView.has(entity.id)).toBe(false);
      watcher.inView.add(entity.id);
    });
    client.on("leave", ({ entity }) => {
      expect(watcher.inView.delete(entity.id)).toBe(true);
      this.reached.leaves++;
    });
    const receive = client.receive.bind(client);
    client.receive = (bytes) => {
      this.remember();
      receive(bytes);
      this.check(watcher);
    };
    this.watchers.push(watcher);
  }

  /** The rig delivers frames straight after the server's tick, so the first delivery sees that tick's state. */
  remember() {
    const { world } = this.rig;
    if (this.history.has(world.tick)) return;
    this.history.set(world.tick, new Map(world.entities().map((entity) => [entity.id, truthOf(entity)])));
  }

  check(watcher) {
    const { client, inView } = watcher;
    const { reached } = this;
    if (client.status === "closed") return expect(client.closeReason).toBe("The client left.");
    if (client.world.tick === watcher.tick) return;
    if (watcher.tick > 0 && client.world.tick > watcher.tick + 1) reached.gaps++;
    watcher.tick = client.world.tick;
    const truths = this.history.get(watcher.tick);
    const eye = truths.get(client.id).exact;
    const seen = client.world.entities();
    const faults = [];
    if (`${client.confirmedPosition}` !== `${eye}`) faults.push("own position");
    if (seen.length !== inView.size || seen.some(({ id }) => !inView.has(id) || !truths.has(id))) faults.push("view");
    for (const [id, truth] of truths) {
      const entity = client.entity(id);
      const isOwner = truth.ownerId === client.id;
      const isHidden = truth.seenBy !== undefined && truth.seenBy !== client.id && !isOwner;
      const blocks = Math.hypot(...truth.exact.map((part, axis) => part - eye[axis]));
      if (isHidden && blocks <= VIEW_BLOCKS) reached.hidden++;
      if (!entity) {
        if (!isHidden && blocks <= VIEW_BLOCKS) faults.push(`${id} is missing`);
        continue;
      }
      if (isHidden || blocks > VIEW_BLOCKS + 64) faults.push(`${id} should not be seen`);
      if (entity.has("plan") || entity.has("cloak")) faults.push(`${id} has a secret`);
      if (entity.get("purse")?.note !== (isOwner ? truth.purse?.note : undefined)) faults.push(`${id} purse`);
      if (id === client.id) continue;
      const shown = shownOf(entity, entity.position);
      if (shown !== truth.shown) faults.push(`${id} is ${shown}, not ${truth.shown}`);
      reached.compared++;
      if (entity.position[0] !== truth.exact[0]) reached.odd++;
      if (truth.seenBy !== undefined) reached.revealed++;
      if (isOwner && truth.purse) reached.owned++;
    }
    if (faults.length > 0) expect(faults, `client ${client.id} at tick ${watcher.tick}`).toEqual([]);
  }

  changeEntity() {
    const { random, rig } = this;
    const { world } = rig;
    const players = world.players();
    const entity = random.pick(world.entities());
    const speed = (limit) => random.between(-limit, limit);
    const spawn = () => {
      if (world.entities().length > 45) return;
      const owner = random.pick([undefined, ...players]);
      world.spawn(random.pick(["crate", "item"]), { at: this.place(), owner, components: { purse: { note: "new" } } });
    };
    random.pick([
      spawn,
      spawn,
      () => entity.kind !== "player" && entity.walk([speed(9), speed(9)]),
      () => entity.kind !== "player" && entity.walk([0, 0]),
      () => entity.kind !== "player" && entity.jump(),
      () => entity.kind !== "player" && entity.crouch(random.next() < 0.5),
      () => entity.setVelocity([speed(60), random.between(0, 25), speed(60)]),
      () => entity.teleport(this.place()),
      () => entity.resize([random.between(0.1, 3), random.between(0.1, 3)]),
      () => entity.setLayer(random.pick(["corpse", "crate"])),
      () => entity.kind !== "player" && entity.despawn(),
      () => entity.set("health", { points: random.int(0, 1e6) }),
      () => entity.set("label", { text: `é${random.int(0, 99)}`, marks: [random.next()] }),
      () => entity.set(random.pick(["purse", "plan"]), { note: `${random.next()}` }),
      () => entity.remove(random.pick(["health", "label", "purse", "cloak"])),
      () => entity.set("cloak", { seenBy: random.pick([0, ...players.map(({ id }) => id)]) }),
    ])();
  }

  changeBlocks() {
    const { random, rig } = this;
    const { world } = rig;
    const near = this.place().map(Math.floor);
    const cell = [near[0], near[1] + random.pick([-8, -3, 0, 0, 30]), near[2]];
    const corner = (size) => cell.map((part) => part + random.int(0, size));
    const color = `#${random.int(0x100000, 0xffffff).toString(16)}`;
    const block = random.pick(["air", "brick", { name: "stair", turn: random.int(0, 3) }, { name: "painted", color }]);
    const scatter = () => {
      for (let count = 0; count < 600; count++) world.setBlock(corner(7), random.pick(["brick", "slab"]));
    };
    const write = () => {
      world.setBlock(cell, "brick");
      world.setBlockData(cell, random.pick(["sign", "lock"]), color);
    };
    const huge = () =>
      world.fill([cell[0] - 40, this.origin[1] - 40, cell[2] - 40], corner(3).with(1, this.origin[1] - 3), "brick");
    const small = [() => world.setBlock(cell, block), () => world.fill(cell, corner(4), block), write];
    random.pick(random.next() < 0.12 ? [scatter, huge] : small)();
    this.cells.push(cell, corner(2), corner(7));
  }

  changeViewers() {
    const { random, rig, watchers } = this;
    const playing = watchers.filter(({ client }) => client.status === "playing");
    if (playing.length === 0) return;
    const { client } = random.pick(playing);
    const roll = random.next();
    if (roll < 0.02 && playing.length > 2) {
      client.close();
      rig.line(client).roundTripMs = 0;
      this.tokens.push(client.token);
    } else if (roll < 0.06 && playing.length < 5) {
      const token = this.tokens.find((each) => !rig.world.player(Number.parseInt(each, 10)));
      this.tokens = this.tokens.filter((each) => each !== token);
      if (token) this.reached.returns++;
      this.connect(token);
    } else if (roll < 0.075) rig.line(client).toClient.stall(random.pick([300, 4000]));
    else if (roll < 0.2) {
      client.steer(random.between(-1, 1), random.between(-1, 1));
      client[random.pick(["press", "release"])](random.pick(["jump", "sprint", "crouch"]));
    }
  }

  step() {
    this.rig.step();
    this.remember();
  }

  run(ticks) {
    for (let count = 0; count < 3; count++) this.connect();
    while (this.rig.world.players().length === 0) this.step();
    for (let tick = 0; tick < ticks; tick++) {
      for (let count = 0; count < 3; count++) this.changeEntity();
      if (this.random.next() < 0.3) this.changeBlocks();
      this.changeViewers();
      this.step();
    }
    for (const { client } of this.watchers) client.releaseAll();
    for (let tick = 0; tick < 160; tick++) this.step();
  }

  /** Chunks come within a budget, so blocks are compared once the world has been left alone. */
  checkBlocks() {
    const { world } = this.rig;
    for (const { client } of this.watchers.filter((each) => each.client.status === "playing")) {
      const at = client.confirmedPosition;
      for (const cell of this.cells.filter((each) => each.every((part, axis) => Math.abs(part - at[axis]) < 30))) {
        const read = (scene) => JSON.stringify([scene.blockState(cell), scene.blockData(cell, "sign")]);
        expect(read(client.world), `at ${cell}`).toBe(read(world));
        expect(client.world.blockData(cell, "lock")).toBeUndefined();
        this.reached.blocks++;
      }
    }
  }
}

describe("under random changes, each client holds the server's state of its tick", () => {
  test.each([
    ["at the origin", 1, [0, 0, 0]],
    ["far out", 2, [30_000_000, 0, -30_000_000]],
    ["far out and deep down", 3, [-33_000_000, -1_000_000, 4096]],
  ])("%s (seed %i)", async (_, seed, origin) => {
    const terrain = flat({ block: "stone", height: origin[1] });
    const chaos = new Chaos(await arena({ seed, game: { terrain }, rules: { visibility: CLOAKING } }), seed, origin);
    chaos.run(450);
    chaos.checkBlocks();
    for (const [name, count] of Object.entries(chaos.reached)) expect(count, name).toBeGreaterThan(0);
    expect(chaos.reached.compared).toBeGreaterThan(5000);
  });
});

const LEDGES = [
  ["block", "stone", 1],
  ["slab", "slab", 0.5],
  ["stair", "stair", 1],
  ["open trapdoor", { name: "trapdoor", properties: { open: true } }, 1],
].flatMap((ledge) =>
  [0, 2].flatMap((axis) => [0, -30_000_000].map((base) => [ledge[0], axis, base, ...ledge.slice(1)])),
);

test.each(LEDGES)(
  "an item that barely rests on a %s (axis %i, at %i) is supported for early and late viewers",
  async (_, axis, base, block, top) => {
    const rig = await arena();
    const early = await rig.join("early", { at: [base + 5, 0, base + 5] });
    rig.world.setBlock([base, 2, base], block);
    const at = [base + 0.5, 3.5, base + 0.125].with(axis, base - 0.125 + 2 ** -20);
    const item = rig.world.spawn("item", { at });
    rig.step(20);
    const late = await rig.join("late", { at: [base + 8, 0, base + 5] });

    expect(item.position).toEqual(at.with(1, 2 + top));
    expect(late.entity(item.id).position).toEqual(early.entity(item.id).position);
    for (const client of [early, late]) {
      const { min, max } = client.entity(item.id).box;
      const under = client.world.queryBox({
        min: min.with(1, min[1] - 0.01),
        max: max.with(1, min[1]),
        mask: ["blocks"],
      });
      expect(under.blocks.map(({ cell }) => cell)).toEqual([[base, 2, base]]);
    }
  },
);

test("a client that stalls for four seconds later holds the same state as a healthy one", async () => {
  const rig = await arena();
  const healthy = await rig.join("healthy", { at: [0, 0, 0] });
  const stalled = await rig.join("stalled", { at: [2, 0, 0] });
  const notices = heard(stalled, "notice");
  const random = new Random(5);
  const crates = Array.from({ length: 12 }, (_, at) => rig.world.spawn("crate", { at: [at - 6, 0, 6] }));
  const { toClient } = rig.line(stalled);
  toClient.stall(4000);
  let mostQueued = 0;
  for (let tick = 0; tick < 119; tick++) {
    random.pick(crates).walk([random.between(-2, 2), random.between(-2, 2)]);
    random.pick(crates).set("health", { points: tick });
    rig.world.setBlock([tick % 20, -2, 3], random.pick(["brick", "air", "slab"]));
    rig.world.tell(`${tick}`);
    rig.step();
    mostQueued = Math.max(mostQueued, toClient.queued);
  }
  rig.step(6);

  const stateOf = ({ world }) => ({
    tick: world.tick,
    crates: world.entities("crate").map((crate) => [crate.id, crate.position, crate.get("health")]),
    blocks: Array.from({ length: 20 }, (_, x) => world.block([x, -2, 3])),
  });
  expect(stateOf(healthy).crates).toHaveLength(12);
  expect(stateOf(stalled)).toEqual(stateOf(healthy));
  expect(notices.map(({ text }) => Number(text))).toEqual(Array.from({ length: 119 }, (_, tick) => tick));
  expect(mostQueued).toBeGreaterThan(80);
  expect(mostQueued).toBeLessThanOrEqual(90);
});

test.each([
  ["in the tick that they left", 0],
  ["while the viewer was stalled", 5000],
])("a viewer learns the new name of a player who came back %s", async (_, stallMs) => {
  const rig = await arena();
  const viewer = await rig.join("viewer");
  const ann = await rig.join("ann");
  rig.line(viewer).toClient.stall(stallMs);
  rig.step(stallMs / 50);
  ann.close();
  await rig.join("anne", { token: ann.token });
  rig.step(stallMs / 50 + 1);
  expect(viewer.world.player(ann.id).name).toBe("anne");
});

test("a body that walks steadily costs no bytes", async () => {
  const rig = await arena();
  const ann = await rig.join("ann", { at: [16, 0, 16] });
  const bytesOver = (ticks) => {
    const before = ann.stats.bytesReceived;
    rig.step(ticks);
    return ann.stats.bytesReceived - before;
  };
  rig.step(20);
  const quiet = bytesOver(60);
  const crate = rig.world.spawn("crate", { at: [2, 0, 2] });
  crate.walk([3.3, 0.7]);
  rig.step(20);
  expect(bytesOver(60)).toBe(quiet);
  expect(ann.entity(crate.id).position).toEqual(crate.position.map(roundedToOdd));
});
