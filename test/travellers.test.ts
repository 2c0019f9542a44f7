import { distance } from "keelstone";
import { MemoryStore, openRecording } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { tally } from "./camp.ts";
import { hamlet, hamletGame, hamletRules, kit, overheard } from "./hamlet.ts";

const port = (x, label) => ({
  at: [x + 0.5, 0, 0.5],
  label,
  berth: { at: [x, 1, -8], yaw: Math.PI / 2, landing: [x + 0.5, 0, -3.5] },
});
const SITES = { west: port(0, "Westgate"), east: port(300, "Eastwick") };
const ROADS = [{ from: "west", to: "east", via: [[150.5, 0, 40.5]] }];
const traveller = { travels: true, pace: 4, restSeconds: 2, carries: { coin: 7, sword: 1 }, names: ["Pedlar"] };
const SETTINGS = { sites: SITES, roads: ROADS, creatures: { traveller, bird: { travels: true, restSeconds: 1 } } };
const AWAY = [0, 0, 2000];

async function country(settings = {}, options = {}) {
  const rig = await hamlet({ ...SETTINGS, ...settings }, { bare: true, ...options });
  const ann = await rig.join("ann", { at: AWAY });
  const visit = (at, on) => rig.world.entity(ann.id).teleport(at, { on });
  const add = (kind = "traveller", from = "west") => kit.addTraveller(rig.world, kind, { from }).id;
  const anywhere = (id) => rig.world.entity(id) ?? rig.world.stowed(id);
  /** Stands beside where a traveller is, until it has a body. */
  const meet = (id, aside = 10) => {
    const [x, , z] = kit.locate(rig.world, id);
    visit([x, 0, z + aside]);
    rig.until(() => rig.world.entity(id), 90);
    return rig.world.entity(id);
  };
  return { rig, ann, visit, add, anywhere, meet };
}

test("a traveller goes on with nobody near, and takes a body where it has got to, with its bag, health and destination", async () => {
  const { rig, visit, add, meet } = await country();
  const id = add();
  rig.step(30 * 22);
  expect([rig.world.entity(id), rig.world.isLoaded([80, -1, 20])]).toEqual([undefined, false]);
  expect(distance(kit.locate(rig.world, id), [78, 0, 21])).toBeLessThan(2);
  let body = meet(id);
  expect(distance(body.position, [78, 0, 21])).toBeLessThan(6);
  expect(rig.world.stowed(id)).toBeUndefined();
  kit.damage(rig.world, body, 4);
  rig.step(90);
  const [x] = body.position;
  visit(AWAY);
  rig.until(() => rig.world.stowed(id), 31);
  expect(Math.abs(kit.locate(rig.world, id)[0] - x)).toBeLessThan(5);
  await rig.restart();
  rig.step(30 * 70);
  body = meet(id);
  expect([body.get("journey").to, body.get("health").points, tally(body.get("bag").slots)]).toEqual([
    "west",
    6,
    { coin: 7 },
  ]);
  expect([body.get("equipment").hand.item, rig.world.entities("traveller").length, rig.world.allStowed()]).toEqual([
    "sword",
    1,
    [],
  ]);
});

test("in company it walks the whole road, round what has been built on it, and a bird flies", async () => {
  const { rig, visit, add, meet } = await country();
  rig.world.fill([60, 0, 10], [60, 3, 22], "brick");
  for (const kind of ["traveller", "bird"]) {
    const body = meet(add(kind));
    let [highest, furthest] = [0, 0];
    rig.until(() => {
      const [x, y, z] = body.position;
      [highest, furthest] = [Math.max(highest, y), Math.max(furthest, z)];
      if (rig.world.tick % 30 === 0) visit([x, 0, z + 15]);
      return body.get("journey").from === "east";
    });
    expect(distance(body.position, SITES.east.at)).toBeLessThan(5);
    expect([highest > 10, furthest > 35]).toEqual([kind === "bird", kind !== "bird"]);
    kit.discard(rig.world, body);
  }
});

test("it takes no body in water or in a wall, and appears once it has passed them", async () => {
  const { rig, visit, add } = await country({ roads: [{ from: "west", to: "east" }] });
  rig.world.fill([-10, -3, -10], [15, -1, 10], "water");
  rig.world.fill([16, 0, -10], [25, 20, 10], "brick");
  visit([20, 0, 16]);
  const id = add();
  rig.until(() => rig.world.entity(id));
  const body = rig.world.entity(id);
  expect([body.position[1], rig.world.queryBox({ ...body.box, mask: ["blocks", "fluids"] }).blocks]).toEqual([0, []]);
  expect(body.position[0]).toBeGreaterThan(26);
});

test("it tells a stranger where it is going, knows them later, and remembers a blow on the far side of a restart", async () => {
  const { rig, ann, visit, add, meet } = await country();
  const lines = overheard(ann);
  const id = add();
  const part = async () => {
    visit(AWAY);
    rig.step(30 * 61);
    await rig.restart();
  };
  const hail = () => {
    const [x, , z] = meet(id).position;
    visit([x, 0, z + 2]);
    rig.step(20);
  };
  hail();
  await part();
  hail();
  expect(lines).toEqual([
    "Pedlar: Hello, stranger. I am on my way to Eastwick.",
    "Pedlar: Good to see you again, ann.",
  ]);
  expect(outcome(rig, ann, "strike", {}, { entity: { id } })).toBe("accepted");
  await part();
  const points = () => rig.world.entity(ann.id).get("health").points;
  const before = points();
  meet(id);
  rig.until(() => points() < before, 150);
});

test("of a thousand at one site only a crowd takes bodies, and each exists once", async () => {
  const { rig, visit, add } = await country({ creatures: { traveller: { ...traveller, restSeconds: 100 } } });
  const ids = Array.from({ length: 1000 }, () => add());
  visit([8, 0, 8]);
  rig.step(90);
  const bodies = rig.world.entities("traveller");
  expect(bodies.length).toBe(48);
  expect([...bodies, ...rig.world.allStowed()].map(({ id }) => id).sort((a, b) => a - b)).toEqual(ids);
});

test("a traveller whose sites have been renamed starts again from one that there is", async () => {
  const store = new MemoryStore();
  const { rig, add } = await country({}, { store });
  const id = add();
  await rig.server.close();
  const sites = { a: { at: [0, 0, 0] }, b: { at: [90, 0, 0] } };
  const later = await hamlet({ ...SETTINGS, sites, roads: [{ from: "a", to: "b" }] }, { store, bare: true });
  later.step(31);
  expect(later.world.stowed(id).get("journey")).toMatchObject({ from: "a", to: "b" });
});

test("a traveller whose kind has stopped travelling appears at its last site, and stays", async () => {
  const store = new MemoryStore();
  const { rig, add } = await country({}, { store });
  const id = add();
  await rig.server.close();
  const later = await hamlet({}, { store, bare: true });
  await later.join("bob", { at: [5, 0, 5] });
  later.step(31);
  expect([later.world.entity(id).position, later.world.entity(id).has("journey")]).toEqual([SITES.west.at, false]);
});

describe("a ferry", () => {
  function launch(world) {
    const ship = world.spawnHull({ at: SITES.west.berth.at, yaw: Math.PI / 2, handling: { speed: 15 } });
    ship.fill([-3, -1, -5], [2, -1, 4], "stone");
    kit.startFerry(world, ship, { stops: ["west", "east"], waitSeconds: 8, altitude: 12, seats: [[0.5, 0, 0.5]] });
  }
  const rules = { on: { start: launch } };
  const dockedAt = (rig, name) => {
    const [ship] = rig.world.hulls();
    return distance(ship.position, SITES[name].berth.at) < 0.02 && Math.abs(ship.yaw - Math.PI / 2) < 0.01;
  };

  test("goes between its berths with nobody near and no ground loaded, and its passenger appears on deck", async () => {
    const { rig, visit, add, anywhere } = await country({ roads: [] }, { rules });
    const id = add();
    rig.until(() => rig.world.hulls()[0].position[0] > 100);
    await rig.restart();
    const [ship] = rig.world.hulls();
    expect(rig.world.isLoaded([100, -1, -8])).toBe(false);
    visit([2, 0, 3], ship);
    rig.until(() => rig.world.entity(id), 60);
    expect([anywhere(id).hull, anywhere(id).localPosition]).toEqual([ship, [0.5, 0, 0.5]]);
    visit(AWAY);
    rig.until(() => dockedAt(rig, "east"));
    rig.until(() => anywhere(id).get("journey").from === "east", 90);
    rig.until(() => dockedAt(rig, "west"));
  });

  test("in company it flies round a tower and docks true, while a passenger walks on and off, and that replays", async () => {
    const { rig, visit, add, anywhere } = await country({ roads: [] }, { rules });
    const [ship] = rig.world.hulls();
    rig.world.fill([150, 0, -14], [155, 40, -2], "brick");
    visit([2, 0, 4.5], ship);
    const id = add();
    rig.until(() => rig.world.entity(id)?.hull === ship, 200);
    const body = anywhere(id);
    rig.until(() => {
      expect(ship.position[1] > 2 && ship.blocked).toBe(false);
      return dockedAt(rig, "east");
    });
    expect(body.hull).toBe(ship);
    rig.until(() => body.get("journey").from === "east", 300);
    expect([body.hull, distance(body.position, SITES.east.at) < 3]).toEqual([undefined, true]);
    const replay = openRecording(hamletGame, rig.recording(), {
      rules: hamletRules({ ...SETTINGS, roads: [] }, rules),
    });
    replay.seek(replay.lastTick);
    expect([replay.mismatch, replay.hashesChecked > 20]).toEqual([undefined, true]);
  });

  test.each([0, 1, 2, 3])("in company it docks from any place and heading: %i", async (seed) => {
    const { rig, visit } = await country({ roads: [] }, { rules, seed });
    const [ship] = rig.world.hulls();
    const { random } = rig.world;
    visit([0, 0, 5]);
    const aside = () => seed * random.between(-8, 8);
    ship.teleport([aside(), random.between(3, 20), -8 + aside()], { yaw: random.between(-3, 3) });
    ship.configure({ handling: { acceleration: random.between(1, 6), turn: random.between(0.3, 1) } });
    rig.until(() => ship.get("ferry").leaveTick);
    expect(dockedAt(rig, "west")).toBe(true);
  });

  test.each([
    ["a parked ship", (world) => world.spawnHull({ at: [60, 10, -8] }).fill([0, -3, -9], [3, 5, 9], "stone")],
    [
      "a building that it is inside",
      (world, ship) => {
        ship.teleport([60, 12, -8]);
        world.fill([50, 0, -20], [70, 30, 4], "brick");
      },
    ],
    ["a roof over its berth", (world) => world.fill([-1, 6, -9], [1, 6, -7], "brick")],
  ])("in company it gets past %s", async (_, hinder) => {
    const { rig, visit } = await country({ roads: [] }, { rules });
    const [ship] = rig.world.hulls();
    hinder(rig.world, ship);
    if (ship.position[0] > 0) ship.set("ferry", { stop: 1 });
    rig.until(() => {
      if (rig.world.tick % 10 === 0) visit([ship.position[0], 0, 8]);
      return ship.position[0] > 90;
    });
  });

  test("it docks on a block in its berth, and leaves out a berth that has been built over", async () => {
    const { rig, visit } = await country({ roads: [] }, { rules });
    const [ship] = rig.world.hulls();
    visit([0, 0, 5]);
    const arrive = (height) => {
      ship.teleport([0, 12, -8]);
      ship.set("ferry", { stop: 0, leaveTick: undefined });
      rig.world.fill([0, 0, -8], [0, height - 1, -8], "brick");
      rig.until(() => ship.get("ferry").leaveTick || ship.get("ferry").stop === 1, 300);
      return ship.get("ferry").stop;
    };
    expect([arrive(1), arrive(4)]).toEqual([0, 1]);
  });

  test("goes on from wherever it has been left, and its passengers choose again if it is lost", async () => {
    const { rig, add, anywhere } = await country({ roads: [] }, { rules });
    const id = add();
    const [ship] = rig.world.hulls();
    rig.until(() => ship.position[0] > 20);
    ship.teleport([200, 3, 90], { yaw: 2 });
    rig.until(() => dockedAt(rig, "east"));
    ship.despawn();
    rig.step(31);
    expect(anywhere(id).get("journey").ferry).toBeUndefined();
  });
});
