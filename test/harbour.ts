import { Random } from "keelstone";
import { arena, BLOCKS, TICK_MS } from "./arena.ts";

export const SHIP_SPEED = 15;
export const HELM = [0, 0, -5];
const ORBIT_BLOCKS = 50;

/** The arena, with a helm and water among its blocks. */
export function harbour({ game = {}, ...options } = {}) {
  const blocks = { ...BLOCKS, helm: { color: "#c08030", helm: true }, water: { color: "#3060c0", fluid: true } };
  return arena({ game: { blocks, ...game }, ...options });
}

/** A flat deck of 17 by 25 blocks with a helm. At the default height it skims the ground, a jump above it. */
export function spawnShip(rig, options = {}) {
  const handling = { speed: SHIP_SPEED, acceleration: 6, turn: 0.4 };
  const ship = rig.world.spawnHull({ at: [0, 1.0625, 0], handling, ...options });
  ship.fill([-8, -1, -12], [8, -1, 12], "stone");
  ship.setBlock(HELM, "helm");
  return ship;
}

export async function joinAboard(rig, name, ship, at, options = {}) {
  const client = await rig.join(name, { at: ship.toWorld(at), ...options });
  rig.world.player(client.id).teleport(at, { on: ship });
  rig.until(() => client.player.hull?.id === ship.id);
  return client;
}

export function mount(client, ship) {
  return client.act("mount", {}, { hull: ship, cell: HELM });
}

/** The ways to keep a ship weaving at full speed. Each returns what to do before every tick. */
export const STEERING = {
  async "on a route"(_rig, ship) {
    const around = (index) => [Math.cos(index * 1.047), 0, -Math.sin(index * 1.047)];
    const stops = [0, 1, 2, 3, 4, 5].map((index) => around(index).map((part) => part * ORBIT_BLOCKS));
    ship.follow(
      stops.map(([x, , z]) => [x - ORBIT_BLOCKS, ship.position[1], z - 30]),
      { loop: true },
    );
    return () => {};
  },
  async "under changing drive"(_rig, ship, random) {
    let turn = 0;
    let wanted = 0.3;
    return () => {
      if (random.next() < 1 / 30) wanted = random.between(-0.2, 0.4);
      turn += Math.max(-0.02, Math.min(0.02, wanted - turn));
      ship.drive({ velocity: [-SHIP_SPEED * Math.sin(ship.yaw), 0, -SHIP_SPEED * Math.cos(ship.yaw)], turn });
    };
  },
  async "flown by another player"(rig, ship, random) {
    const pilot = await joinAboard(rig, "pilot", ship, [0.5, 0, -3.5]);
    mount(pilot, ship);
    pilot.press("forward");
    return () => {
      if (random.next() >= 1 / 30) return;
      pilot.release("left");
      pilot.release("right");
      const key = ["left", "left", "right", undefined][random.int(0, 3)];
      if (key) pilot.press(key);
    };
  },
};

/**
 * A ship at full speed, and ann aboard it. The seed adds up to a tick to the round trip and shifts her clock, because
 * jitter matters only where it carries commands across one of the server's ticks.
 */
export async function voyage(steering, { seed, roundTripMs, jitterMs = 30 }) {
  const random = new Random(seed);
  const rig = await harbour({ seed, roundTripMs: roundTripMs + random.next() * TICK_MS, jitterMs });
  rig.world.keepLoaded("sea", [-96, -1, -96], [96, -1, 96]);
  const ship = spawnShip(rig);
  const ann = await joinAboard(rig, "ann", ship, [3.5, 0, 3.5]);
  const steer = await STEERING[steering](rig, ship, random);
  ann.advance(random.next() * TICK_MS);
  const sail = (ticks, draw) => {
    for (let tick = 0; tick < ticks; tick++) {
      steer();
      rig.animate(1, draw);
    }
  };
  sail(90);
  return { rig, ship, ann, random, sail };
}

/** Walks a client towards a point of a hull, as that client sees it. */
export function headFor(client, ship, point) {
  const [x, , z] = client.world.hull(ship.id).toWorld(point);
  const from = client.player.position;
  client.look(Math.atan2(from[0] - x, from[2] - z));
  client.press("forward");
}

/** Puts a client on the ground in the ship's path, far enough ahead to have heard of that well before it comes. */
export function waitAhead({ rig, ship, sail }, client, ticks = 20) {
  const [x, , z] = ship.position.map((part, axis) => part + (ship.velocity[axis] * (ticks + 42)) / 30);
  client.releaseAll();
  rig.world.player(client.id).teleport([x, 0, z]);
  sail(ticks);
}

/** Jumps on as the deck comes, and walks off its side. Returns whether the server saw both happen. */
export function boardAndLeave({ rig, ship, sail, random }, client, draw) {
  const player = rig.world.player(client.id);
  const isAboard = () => player.hull === ship && player.grounded;
  const isNear = () => {
    const hull = client.world.hull(ship.id);
    const ahead = client.player.position.map((part, axis) => part - 0.27 * (hull?.velocity[axis] ?? 0));
    const [x, , z] = hull?.toLocal(ahead) ?? [99, 0, 99];
    return Math.abs(x) < 9 && Math.abs(z) < 13;
  };
  const until = (condition, limit) => {
    for (let tick = 0; tick < limit && !condition(); tick++) sail(1, draw);
    return condition();
  };
  if (!until(isNear, 60)) return false;
  client.press("jump");
  sail(1, draw);
  client.release("jump");
  if (!until(isAboard, 40)) return false;
  sail(8, draw);
  headFor(client, ship, [random.next() < 0.5 ? -40 : 40, 0, 0]);
  const hasLeft = until(() => !player.hull && player.grounded, 150);
  sail(12, draw);
  return hasLeft;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}
