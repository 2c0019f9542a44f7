import { Random } from "keelstone";
import { expect, test } from "vitest";
import { CLOAKING, roundedToOdd } from "./arena.ts";
import { harbour, joinAboard, spawnShip } from "./harbour.ts";

const SEEDS = Number(process.env.VOYAGES ?? 3);
const TICKS = 250;
const VIEW = { hulls: 32, entities: 24 };
const BLOCK_NAMES = ["stone", "brick", "slab", "ice", "air", "air", "water"];

const apart = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));

/** Random things that happen to hulls and to those aboard. Each returns false if it found nothing to do. */
function happenings(rig, random, guests, touched) {
  const { world } = rig;
  const any = (list) => list[random.int(0, Math.max(0, list.length - 1))];
  const near = (blocks) => random.between(-blocks, blocks);
  const spot = () => [near(45), random.between(3, 30), near(45)];
  const cellOf = (hull) => {
    const cell = [random.int(-5, 5), random.int(-1, 1), random.int(-5, 5)];
    touched.set(hull.id, [...(touched.get(hull.id) ?? []), cell]);
    return cell;
  };
  const onHull = (act) => () => world.hulls().length > 0 && act(any(world.hulls()));
  const onGuest = (act) => () => {
    const guest = any(guests.filter(({ client }) => client.status === "playing"));
    return guest !== undefined && act(guest.client, world.player(guest.client.id), guest);
  };
  const spawn = () => {
    if (world.hulls().length >= 6) return false;
    const lifetime = random.next() < 0.3 ? random.between(0.1, 5) : Infinity;
    const hull = world.spawnHull({ at: spot(), yaw: near(3), roll: any([0, 0, 0.1]), lifetime });
    hull.fill([-5, -1, -5], [5, -1, 5], "stone");
  };
  return {
    spawn,
    spawnAgain: spawn,
    drive: onHull((hull) => hull.drive({ velocity: [near(12), near(1), near(12)], turn: near(0.6) })),
    follow: onHull((hull) => hull.follow([spot(), spot()], { loop: true })),
    smallEdit: onHull((hull) => hull.setBlock(cellOf(hull), any(BLOCK_NAMES))),
    hugeEdit: onHull((hull) => {
      const block = any(["brick", "air"]);
      hull.fill([-35, -2, 0], [35, -2, 0], block);
      for (let count = 0; count < 700; count++)
        hull.setBlock([random.int(0, 5), -2, random.int(0, 5)], any([block, "air"]));
    }),
    clear: onHull((hull) => hull.fill([-35, -2, -5], [35, 1, 5], "air")),
    blockData: onHull((hull) => {
      const cell = cellOf(hull);
      hull.setBlock(cell, "brick");
      hull.setBlockData(cell, "sign", `${world.tick}`);
      hull.setBlockData(cell, "lock", "secret");
    }),
    lift() {
      const [x, z] = [random.int(-20, 20), random.int(-20, 20)];
      if (!world.isLoaded([x, -1, z], [x + 3, -1, z + 3])) return false;
      world.liftHull([x, -1, z], [x + 3, -1, z + 3]).drive({ velocity: [0, 2, 0] });
    },
    setDown: onHull((hull) => hull.blockCount < 500 && hull.setDown()),
    teleport: onHull((hull) => hull.teleport(random.next() < 0.2 ? [near(300), 20, 0] : spot(), { yaw: near(3) })),
    despawn: onHull((hull) => hull.despawn()),
    rider: onHull((hull) => {
      const rider = world.spawn(any(["crate", "item"]), { on: hull, at: [near(4), 2, near(4)] });
      if (random.next() < 0.6) rider.walk([near(3), near(3)]);
      if (random.next() < 0.3) rider.set("cloak", { seenBy: any(guests).client.id });
    }),
    dropOnDeck: onHull((hull) => world.spawn("crate", { at: hull.toWorld([near(2), 2.5, near(2)]) })),
    cloak() {
      const rider = any(world.entities().filter(({ hull, kind }) => hull && kind !== "player"));
      if (!rider) return false;
      if (rider.has("cloak")) rider.remove("cloak");
      else rider.set("cloak", { seenBy: any(guests).client.id });
    },
    board: onGuest((_, player) => onHull((hull) => player.teleport([near(3), 2, near(3)], { on: hull }))()),
    boardFarOut: onGuest((_, player) => onHull((hull) => player.teleport([near(34), -1, 0.5], { on: hull }))()),
    ashore: onGuest((_, player) => player.teleport([near(50), 3, near(50)])),
    wander: onGuest((client) => client.steer(any([0, 0, near(1)]), any([0, near(1)]))),
    lateCommands: onGuest((client) => rig.line(client).toServer.stall(random.between(50, 400))),
    stall: onGuest((client, _, guest) => {
      if (guests.some(({ busyUntil }) => busyUntil > world.tick)) return false;
      guest.busyUntil = world.tick + 130;
      rig.line(client).toClient.stall(3300);
    }),
    logOut: onGuest((client, _, { busyUntil = 0 }) => busyUntil < world.tick && client.close()),
    logIn() {
      const guest = guests.find(({ client }) => client.status === "closed");
      if (!guest) return false;
      guest.client = guest.connect(guest.client.token);
    },
  };
}

/** What the server holds after a tick, to compare with a replica once that tick's frame arrives. */
function snapshot(world, touched) {
  const hulls = world.hulls().map((hull) => [
    hull.id,
    {
      pose: [...hull.position, ...hull.rotation].map((part) => part + 0),
      blocks: describeBlocks(hull, touched.get(hull.id)),
      cells: touched.get(hull.id),
      corners: cornersOf(hull),
    },
  ]);
  const entities = world.entities().map((entity) => {
    const { id, position, localPosition, hull } = entity;
    return [id, { position, localPosition, hullId: hull?.id, seenBy: entity.get("cloak")?.seenBy }];
  });
  return { hulls: new Map(hulls), entities: new Map(entities) };
}

function describeBlocks(hull, cells = []) {
  const marks = cells.map((cell) => [hull.block(cell), hull.blockData(cell, "sign")]);
  return JSON.stringify([hull.blockCount, hull.mass, hull.centreOfMass, hull.bounds, marks]);
}

function cornersOf(hull) {
  const { min, max } = hull.bounds;
  const corner = (index) => [0, 1, 2].map((axis) => (index & (1 << axis) ? max : min)[axis]);
  return hull.blockCount === 0 ? [] : [0, 1, 2, 3, 4, 5, 6, 7].map((index) => hull.toWorld(corner(index)));
}

/** Returns what is wrong with a replica, if anything. */
function compare(client, truth, tally) {
  const eye = truth.entities.get(client.id).position;
  for (const hull of client.world.hulls()) {
    const real = truth.hulls.get(hull.id);
    if (!real) return `hull ${hull.id} is gone`;
    if (describeBlocks(hull, real.cells) !== real.blocks) return `hull ${hull.id} has other blocks`;
    if (real.cells?.some((cell) => hull.blockData(cell, "lock"))) return "it has private block data";
    const { origin, rotation } = hull.vessel.frame.received;
    if ([...origin, ...rotation].some((part, at) => part !== real.pose[at])) return `hull ${hull.id} is elsewhere`;
    tally("hull compared");
  }
  for (const [id, { corners }] of truth.hulls) {
    if (!client.world.hull(id) && corners.some((corner) => apart(corner, eye) <= VIEW.hulls)) return `no hull ${id}`;
  }
  for (const entity of client.world.entities()) if (!truth.entities.has(entity.id)) return `${entity.id} is gone`;
  for (const [id, real] of truth.entities) {
    const entity = client.entity(id);
    const isHidden = real.seenBy !== undefined && real.seenBy !== client.id;
    if (real.hullId && real.seenBy !== undefined) tally(isHidden ? "rider hidden" : "cloaked rider shown");
    if (entity && isHidden) return `it sees through the cloak of ${id}`;
    if (!entity && !isHidden && apart(real.position, eye) <= VIEW.entities) return `no entity ${id}`;
    if (!entity || id === client.id) continue;
    if (entity.hull?.id !== real.hullId) return `${id} has another home`;
    if (apart(entity.localPosition, real.localPosition.map(roundedToOdd)) !== 0) return `${id} is elsewhere`;
    if (real.hullId) tally("rider compared");
  }
}

test("every frame leaves a replica equal to the server, whatever happens to hulls, riders and viewers", async () => {
  const counts = {};
  const tally = (name) => (counts[name] = (counts[name] ?? 0) + 1);
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = new Random(seed);
    const rig = await harbour({ seed, rules: { visibility: CLOAKING } });
    const [history, touched, faults] = [new Map(), new Map(), []];
    const guests = [0, 70, 200].map((roundTripMs) => {
      const connect = (token) => {
        const client = rig.connect("guest", { token, roundTripMs, jitterMs: roundTripMs / 4 });
        const receive = client.receive.bind(client);
        const known = new Set();
        client.on("hullEnter", ({ hull }) => known.add(hull));
        client.on("hullLeave", ({ hull }) => known.delete(hull));
        client.on("enter", ({ entity }) => entity.hull && !known.has(entity.hull) && faults.push("a rider came first"));
        client.on("close", ({ reason }) => reason !== "The client left." && faults.push(reason));
        client.receive = (bytes) => {
          const before = client.world.tick;
          receive(bytes);
          const { tick } = client.world;
          if (tick === before || client.status === "closed") return;
          if (before > 0 && tick > before + 1) tally("restart after a stall");
          if (before === 0 && client.player.hull) tally("return on deck");
          if (!history.has(tick)) history.set(tick, snapshot(rig.world, touched));
          const fault = compare(client, history.get(tick), tally);
          if (fault) faults.push(`tick ${tick}, client ${client.id}: ${fault}`);
        };
        return client;
      };
      return { connect, client: connect() };
    });
    const choices = Object.entries(happenings(rig, random, guests, touched));
    let homes = new Map();
    for (let tick = 0; tick < TICKS; tick++) {
      while (tick > 10 && random.next() < 0.35) {
        const [name, happen] = choices[random.int(0, choices.length - 1)];
        if (happen() !== false) tally(name);
      }
      homes = new Map(rig.world.entities().map((entity) => [entity, entity.hull]));
      const hulls = rig.world.hulls();
      rig.step();
      for (const [entity, hull] of homes) if (entity.exists && entity.hull !== hull) tally(hull ? "left" : "boarded");
      if (hulls.some((hull) => !hull.exists)) tally("lifetime ended");
      history.set(rig.world.tick, snapshot(rig.world, touched));
      expect(faults, `seed ${seed}`).toEqual([]);
    }
  }
  const outcomes = ["hull compared", "rider compared", "rider hidden", "cloaked rider shown", "left", "boarded"];
  const rare = ["restart after a stall", "return on deck", "lifetime ended"];
  const wanted = [...Object.keys(happenings({})), ...outcomes, ...rare];
  expect(wanted.filter((name) => !counts[name])).toEqual([]);
});

test("idle riders add no bytes to a turning ship's frames", async () => {
  const bytesPerTick = async (riders, isSailing) => {
    const rig = await harbour();
    const ship = spawnShip(rig, { at: [0, 200, 0] });
    const ann = await joinAboard(rig, "ann", ship, [0.5, 0, 10.5]);
    for (let rider = 0; rider < riders; rider++)
      rig.world.spawn("crate", { on: ship, at: [(rider % 10) - 4.3, 0, Math.floor(rider / 10) - 3.3] });
    if (isSailing) ship.drive({ velocity: [15, 0, 0], turn: 0.2 });
    rig.step(90);
    const before = ann.stats.bytesReceived;
    rig.step(150);
    expect(ann.world.hull(ship.id).riders()).toHaveLength(riders + 1);
    return (ann.stats.bytesReceived - before) / 150;
  };
  const [moored, empty, full] = [
    await bytesPerTick(0, false),
    await bytesPerTick(0, true),
    await bytesPerTick(100, true),
  ];
  if (process.env.VOYAGES) console.log(`Bytes a tick: ${moored} moored, ${empty} sailing, ${full} with 100 riders`);
  expect(full).toBe(empty);
  expect(empty - moored).toBeLessThan(60);
});

test.each([
  ["still sails returns to the same spot on deck", false],
  ["has gone returns to the spawn point", true],
])("a passenger whose ship %s", async (_, isGone) => {
  const rig = await harbour({ roundTripMs: 200 });
  const ship = spawnShip(rig, { at: [0, 40, 0] });
  const ann = await joinAboard(rig, "ann", ship, [3.5, 0, 3.5]);
  ann.close();
  ship.drive({ velocity: [50, 0, 0], turn: 0.2 });
  rig.step(300);
  if (isGone) ship.despawn();
  const back = await rig.join("ann", { token: ann.token });
  rig.step(30);
  for (const player of [back.player, rig.world.player(ann.id)]) {
    const expected = isGone ? [undefined, [0.5, 0, 0.5]] : [ship.id, [3.5, 0, 3.5]];
    expect([player.hull?.id, player.localPosition, player.grounded]).toEqual([...expected, true]);
  }
});

test("a character can be taken over just after the far end of the deck has gone from under it", async () => {
  const rig = await harbour();
  const ship = spawnShip(rig, { at: [0, 40, 0] });
  ship.fill([0, -1, 0], [110, -1, 0], "stone");
  const ann = await joinAboard(rig, "ann", ship, [108.5, 0, 0.5]);
  rig.line(ann).toServer.stall(1000);
  ship.fill([9, -1, 0], [110, -1, 0], "air");
  rig.step(2);
  const back = rig.connect("ann", { token: ann.token });
  rig.step(90);
  expect([back.closeReason, back.player.hull, back.player.position]).toEqual([undefined, undefined, [108.5, 0, 0.5]]);
});
