import { lookDirection, Random } from "keelstone";
import { openRecording } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { decodeClientMessage, encodeClientMessage } from "../src/protocol/client-messages.ts";
import { arena, CLOAKING, outcome, TICK_MS } from "./arena.ts";
import { HELM, harbour, joinAboard, STEERING, spawnShip } from "./harbour.ts";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const ACTIONS = {
  shoot: { target: ["crate", "player"], reach: 64, window: 0 },
  touch: { target: ["crate", "player"], reach: 4, window: 0 },
};
const game = { actions: ACTIONS, view: { terrain: 32, entities: 96 } };

/** Points a client at a spot on an entity as it is drawn. Each part of `spot` is from -1 to 1 across the body. */
function aimAt(client, entity, spot = [0, 0, 0]) {
  const [x, y, z] = client.pose().position;
  const { position } = client.pose(entity);
  const [width, height] = entity.size;
  const dx = position[0] + (spot[0] * width) / 2 - x;
  const dy = position[1] + ((1 + spot[1]) * height) / 2 - (y + client.player.eye[1] - client.player.position[1]);
  const dz = position[2] + (spot[2] * width) / 2 - z;
  client.look(Math.atan2(-dx, -dz), Math.atan2(dy, Math.hypot(dx, dz)));
}

function dodge(body, random, [x, z]) {
  if (random.next() > 1 / 8) return;
  const at = body.localPosition;
  body.walk([x - at[0] + random.between(-5, 5), z - at[2] + random.between(-5, 5)]);
  if (random.next() < 0.3) body.jump();
}

/** Each gives a shooter, a dodging target, and what to do before every tick. */
const RANGES = {
  async "on land"(rig) {
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    return { ann, target: rig.world.spawn("crate", { at: [0, 0, -15] }), centre: [0, -15], steer() {} };
  },
  async "from shore to ship"(rig, random) {
    const ship = spawnShip(rig, { at: [25, 1.0625, 0] });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    const steer = () => {
      const speed = 12 + 3 * Math.sin(rig.world.tick / 20 + random.next() / 10);
      const [x, , z] = ship.position;
      const away = Math.hypot(x, z);
      const inward = (25 - away) / away;
      ship.drive({ velocity: [(z * speed) / away + x * inward, 0, (-x * speed) / away + z * inward], turn: 0.4 });
    };
    return { ann, target: rig.world.spawn("crate", { on: ship, at: [0, 0, 4] }), centre: [0, 4], steer };
  },
  async "from ship to ship"(rig, random) {
    const [own, other] = [spawnShip(rig, { at: [0, 9, 0] }), spawnShip(rig, { at: [50, 9, 0] })];
    const ann = await joinAboard(rig, "ann", own, [0, 0, 0]);
    const weave = await STEERING["under changing drive"](rig, own, random);
    const steer = () => {
      weave();
      const place = own.position.map((part, axis) => part + [50, 0, 0][axis]);
      const velocity = own.velocity.map((part, axis) => part + (place[axis] - other.position[axis]) / 2);
      other.drive({ velocity, turn: -0.15 });
    };
    return { ann, target: rig.world.spawn("crate", { on: other, at: [0, 0, 4] }), centre: [0, 4], steer };
  },
};

describe.each(Object.keys(RANGES))("honest shots %s", (range) => {
  test("are accepted at round trips of 0 to 400 ms with jitter", async () => {
    const attempts = [];
    let unpicked = 0;
    for (let seed = 0; seed < 5 * SCALE; seed++) {
      const random = new Random(seed);
      const roundTripMs = 100 * (seed % 5) + (seed % 5 ? -random.next() * TICK_MS : 0);
      const rig = await harbour({
        game: { ...game, actions: { shoot: { ...ACTIONS.shoot, reach: 96 } } },
        seed,
        roundTripMs,
        jitterMs: 40,
      });
      rig.world.keepLoaded("sea", [-96, -1, -96], [96, -1, 96]);
      const { ann, target, centre, steer } = await RANGES[range](rig, random);
      for (const hull of rig.world.hulls()) hull.setBlock(HELM, "air");
      ann.advance(random.next() * TICK_MS);
      for (let tick = -90; tick < 450; tick++) {
        steer();
        dodge(target, random, centre);
        ann.steer(tick < 0 ? 0 : Math.sign(Math.cos(tick / 3)), 0);
        let isDue = tick >= 0 ? random.int(1, 2) : 0;
        rig.animate(1, () => {
          if (--isDue !== 0) return;
          // Within this, the spot is inside the body however its deck is turned.
          aimAt(ann, ann.entity(target.id), [
            random.between(-0.7, 0.7),
            random.between(-0.99, 0.99),
            random.between(-0.7, 0.7),
          ]);
          const hit = ann.pick("shoot");
          if (hit?.entity?.id === target.id) attempts.push(ann.act("shoot", {}, hit));
          else unpicked++;
        });
      }
      rig.step(30);
    }
    const refused = attempts.filter(({ status }) => status !== "accepted").map(({ reason }) => reason);
    if (SCALE > 1) console.log(range, { shots: attempts.length, unpicked, refused });
    expect(attempts.length).toBeGreaterThan(2000);
    expect((unpicked + refused.length) / attempts.length, `${unpicked} ${refused}`).toBeLessThan(0.001);
  });
});

test.each([0, 200, 400])(
  "at %i ms, whatever a client can pick at the edge of its reach is accepted",
  async (roundTripMs) => {
    const random = new Random(roundTripMs);
    const rig = await arena({ game, roundTripMs, jitterMs: 40 });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    const crate = rig.world.spawn("crate", { at: [0, 0, -4] });
    const attempts = [];
    rig.step(30);
    for (let tick = 0; tick < 900; tick++) {
      dodge(crate, random, [0, -4]);
      rig.animate(1);
      aimAt(
        ann,
        ann.entity(crate.id),
        [0, 1, 2].map(() => random.between(-1.1, 1.1)),
      );
      const hit = ann.pick("touch");
      if (hit) attempts.push(ann.act("touch", {}, hit));
    }
    rig.step(30);
    expect(attempts.length).toBeGreaterThan(200);
    expect(attempts.length).toBeLessThan(700);
    expect(attempts.filter(({ status }) => status !== "accepted")).toEqual([]);
  },
);

describe("a claim", () => {
  /** Has a client say that it saw the world `ticks` before it did. */
  function backdate(rig, client, ticks) {
    const pipe = rig.line(client).toServer;
    const send = pipe.send.bind(pipe);
    pipe.send = (bytes) => {
      const message = decodeClientMessage(client.game, bytes);
      if (message.type === "intent")
        message.moment = { ...message.moment, bodiesTick: message.moment.bodiesTick - ticks };
      send(message.type === "intent" ? encodeClientMessage(message) : bytes);
    };
  }

  /** The most ticks after a target has left that the server accepts a touch, by a client that lies about the time. */
  async function longestRewind({ roundTripMs, limits = {}, prepare = () => {} }) {
    let leftAt = 0;
    let longest = -1;
    const touch = (world) => {
      if (leftAt) longest = world.tick - leftAt;
    };
    const rig = await arena({ game: { ...game, limits }, roundTripMs, rules: { actions: { touch } } });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    const crate = rig.world.spawn("crate", { at: [0, 0, -3] });
    rig.step(400);
    backdate(rig, ann, 60);
    prepare(rig, ann);
    for (let tick = 0; tick < 150; tick++) {
      if (tick === 50) crate.teleport([0, 0, -20]);
      if (tick === 50) leftAt = rig.world.tick;
      ann.act("touch", {}, { entity: crate });
      rig.step();
    }
    return longest;
  }

  test("is rewound further for a slower line, and never past the cap", async () => {
    const [near, far, farthest] = await Promise.all(
      [0, 300, 1500].map((roundTripMs) => longestRewind({ roundTripMs })),
    );
    expect(near).toBeLessThanOrEqual(8);
    expect(far).toBeGreaterThan(near + 6);
    expect(farthest * TICK_MS).toBeCloseTo(700);
    expect((await longestRewind({ roundTripMs: 1500, limits: { rewind: 0.2 } })) * TICK_MS).toBeCloseTo(200);
  });

  test("cannot widen the cap by pretending to have heard nothing for long", async () => {
    const prepare = (rig, ann) => rig.line(ann).toClient.stall(4000);
    const ticks = await longestRewind({ roundTripMs: 0, prepare });
    expect(ticks).toBeGreaterThan(8);
    expect(ticks * TICK_MS).toBeLessThanOrEqual(700.001);
  });

  test.each([0, 400])(
    "at %i ms is refused out of reach, through a wall, on what is hidden and on what is gone",
    async (roundTripMs) => {
      const rig = await arena({ game, roundTripMs, jitterMs: 40, rules: { visibility: CLOAKING } });
      const ann = await rig.join("ann", { at: [0, 0, 0] });
      rig.world.fill([-5, 0, 2], [5, 4, 2], "stone");
      const [near, far, walled, cloaked, gone] = [
        [-4.29, 0, 0],
        [4.31, 0, 0],
        [0, 0, 3.5],
        [0, 0, -2],
        [2, 0, -2],
      ].map((at) => rig.world.spawn("crate", { at }));
      cloaked.set("cloak", { seenBy: 0 });
      const ghost = rig.world.spawn("ghost", { at: [-2, 0, -2] });
      rig.step(30);
      gone.despawn();
      expect(
        [near, far, walled, cloaked, gone, ghost].map((entity) => outcome(rig, ann, "touch", {}, { entity })),
      ).toEqual([
        "accepted",
        "the target is out of reach",
        "the target is out of sight",
        "the target is not there",
        "the target is not there",
        "that cannot be its target",
      ]);
    },
  );

  test("on what was hidden at the claimed time is refused, though it shows now", async () => {
    const rig = await arena({ game, roundTripMs: 400, rules: { visibility: CLOAKING } });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    const crate = rig.world.spawn("crate", { at: [0, 0, -2], components: { cloak: { seenBy: 0 } } });
    rig.step(30);
    const attempt = ann.act("touch", {}, { entity: crate });
    crate.remove("cloak");
    rig.step(30);
    expect([attempt.reason, outcome(rig, ann, "touch", {}, { entity: crate })]).toEqual([
      "the target is not there",
      "accepted",
    ]);
  });

  test("through the wall of a sailing ship is refused, and through its door is not", async () => {
    const rig = await harbour({ game, roundTripMs: 300, jitterMs: 40 });
    rig.world.keepLoaded("sea", [-96, -1, -96], [96, -1, 96]);
    const ship = spawnShip(rig);
    ship.fill([-8, 0, 2], [1, 3, 2], "stone");
    const ann = await joinAboard(rig, "ann", ship, [0, 0, 0]);
    const [behind, beside] = [
      [0, 0, 6],
      [7, 0, 3],
    ].map((at) => rig.world.spawn("crate", { on: ship, at }));
    ship.drive({ velocity: [10, 0, 0], turn: 0.4 });
    rig.step(30);
    expect([behind, beside].map((entity) => outcome(rig, ann, "shoot", {}, { entity }))).toEqual([
      "the target is out of sight",
      "accepted",
    ]);
  });
});

test("a rewound ray finds what a look at every body's past finds, and replays", async () => {
  const random = new Random(5);
  const past = new Map();
  const pairs = [];
  const seenTick = [];
  const scan = {
    window: 0,
    run({ server, seen, player }) {
      for (let ray = 0; ray < 40; ray++) {
        const direction = lookDirection(server.random.between(0, 7), server.random.between(-0.15, 0.3));
        const hit = seen.raycast({ from: seen.eye, direction, distance: 30, mask: ["crate"] });
        pairs.push({ tick: seenTick.shift(), from: seen.eye, direction, id: hit?.entity.id });
        player.set("health", { points: hit?.entity.id ?? 0 });
      }
    },
  };
  const rig = await arena({ game: { ...game, actions: { ...ACTIONS, scan } }, roundTripMs: 300 });
  const ann = await rig.join("ann", { at: [0, 0, 0] });
  rig.world.keepLoaded("field", [-96, -1, -96], [96, 40, 96]);
  const crates = Array.from({ length: 80 }, () =>
    rig.world.spawn("crate", { at: [random.between(-20, 20), 0, random.between(-20, 20)] }),
  );
  const pipe = rig.line(ann).toServer;
  const send = pipe.send.bind(pipe);
  pipe.send = (bytes) => {
    const message = decodeClientMessage(ann.game, bytes);
    if (message.type !== "intent") return send(bytes);
    const bodiesTick = Math.floor(message.moment.bodiesTick);
    seenTick.push(...Array(40).fill(bodiesTick));
    send(encodeClientMessage({ ...message, moment: { ...message.moment, bodiesTick } }));
  };
  for (let tick = 0; tick < 200; tick++) {
    const crate = random.pick(crates);
    if (random.next() < 0.3) crate.teleport([random.between(-20, 20), random.pick([0, 9]), random.between(-20, 20)]);
    else if (tick % 3 === 0) crate.setVelocity([random.between(-30, 30), 12, random.between(-30, 30)]);
    for (const each of crates) if (random.next() < 0.1) each.walk([random.between(-6, 6), random.between(-6, 6)]);
    if (tick > 30 && tick < 180) ann.act("scan", {});
    rig.step();
    past.set(
      rig.world.tick,
      crates.map(({ id, box }) => ({ id, box })),
    );
  }
  const entry = ({ from, direction }, { min, max }) => {
    const spans = [0, 1, 2].map((axis) =>
      [min, max].map((face) => (face[axis] - from[axis]) / direction[axis]).sort((a, b) => a - b),
    );
    const enters = Math.max(0, ...spans.map(([low]) => low));
    return enters <= Math.min(30, ...spans.map(([, high]) => high)) ? enters : Infinity;
  };
  const plain = pairs.map(
    (ray) =>
      past
        .get(ray.tick)
        .map(({ id, box }) => [entry(ray, box), id])
        .filter(([at]) => at < Infinity)
        .sort((a, b) => a[0] - b[0])[0]?.[1],
  );
  expect(plain.filter(Boolean).length).toBeGreaterThan(300);
  expect(pairs.map(({ id }) => id)).toEqual(plain);

  const replay = openRecording(ann.game, rig.recording());
  replay.seek(replay.lastTick);
  expect([replay.mismatch, replay.world.player(ann.id).get("health")]).toEqual([
    undefined,
    rig.world.player(ann.id).get("health"),
  ]);
});
