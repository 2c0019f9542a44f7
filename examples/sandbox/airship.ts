import type { Hull, ReadonlyVec3, World } from "keelstone";
import { stowCargo } from "./chests.ts";
import type { Sandbox } from "./game.ts";
import { buildRailing, type Column, outline, rectangle } from "./railing.ts";

/** In the ship's frame, whose bow is towards -z. The gate is the middle of the gap in the port rail, at its outer edge. */
export const GATE: ReadonlyVec3 = [-4, 6, 2.5];
export const HELM: ReadonlyVec3 = [0, 7, 6];
export const BEHIND_HELM: ReadonlyVec3 = [0.5, 7, 8.7];
export const CARGO_CHEST: ReadonlyVec3 = [0, 6, -10];
/** No block is further than this from the origin, across or up. */
export const AIRSHIP_REACH_BLOCKS = 26;

const [BOW, STERN] = [-14, 10];
const [LOWER_DECK, MAIN_DECK] = [1, 5];
const QUARTERDECK_FROM = 6;
const BALLOON = { y: 17, z: -2, width: 6.6, height: 5.6, length: 18.5 };
const RED = "#c8453a";
const TRIM = { name: "panel", color: "#35688c" } as const;

/** The columns of one layer of the hull, drawn in from its widest by `inset`. */
function plan(inset: number): Column[] {
  return rectangle([-4, BOW + inset], [4, STERN - inset]).filter(([x, z]) => {
    const intoBow = Math.max(0, -6 - z) / (8.3 - inset);
    return Math.abs(x) <= (z === STERN - inset ? 3.4 - inset : (4.4 - inset) * Math.sqrt(1 - intoBow * intoBow));
  });
}

function buildHull(ship: Hull<Sandbox>): void {
  for (const [x, z] of plan(2)) ship.setBlock([x, 0, z], "timber");
  for (const [x, z] of plan(1)) ship.setBlock([x, LOWER_DECK, z], "planks");
  for (const [x, z] of outline(plan(1))) ship.setBlock([x, LOWER_DECK, z], "timber");
  for (const [x, z] of plan(0)) ship.setBlock([x, MAIN_DECK, z], "planks");
  for (const [x, z] of outline(plan(0))) {
    ship.fill([x, LOWER_DECK + 1, z], [x, MAIN_DECK, z], "timber");
    ship.setBlock([x, MAIN_DECK - 1, z], TRIM);
    const isPorthole = Math.abs(x) === 4 ? z % 3 === 0 : z === STERN && Math.abs(x) === 1;
    if (isPorthole) ship.setBlock([x, LOWER_DECK + 2, z], "air");
  }
  ship.fill([0, MAIN_DECK, BOW - 3], [0, MAIN_DECK, BOW - 1], "timber");
}

function buildStairs(ship: Hull<Sandbox>): void {
  ship.fill([-1, MAIN_DECK, -4], [1, MAIN_DECK, -1], "air");
  for (let step = 1; step <= MAIN_DECK - LOWER_DECK; step++) {
    ship.fill([-1, LOWER_DECK + step, -1 - step], [1, LOWER_DECK + step, -1 - step], "stair");
  }
  const well = outline(rectangle([-2, -6], [2, 0])).filter(([, z]) => z > -6);
  buildRailing(ship, MAIN_DECK + 1, well);
}

function buildUpperWorks(ship: Hull<Sandbox>): void {
  const isAft = ([, z]: Column): boolean => z >= QUARTERDECK_FROM;
  const isGate = ([x, z]: Column): boolean => x === GATE[0] && Math.abs(z + 0.5 - GATE[2]) <= 1;
  const edge = outline(plan(0));
  const waist = edge.filter((column) => !isAft(column) && !isGate(column));
  for (const [x, z] of plan(0).filter(isAft)) ship.setBlock([x, MAIN_DECK + 1, z], "planks");
  for (const [x, z] of edge.filter(isAft)) ship.setBlock([x, MAIN_DECK + 1, z], "timber");
  ship.fill([-3, MAIN_DECK + 1, QUARTERDECK_FROM - 1], [3, MAIN_DECK + 1, QUARTERDECK_FROM - 1], {
    name: "stair",
    turn: 2,
  });
  buildRailing(ship, MAIN_DECK + 1, waist);
  buildRailing(ship, MAIN_DECK + 2, edge.filter(isAft));
  ship.setBlock(HELM, "helm");
  for (const x of [-3, 3]) ship.setBlock([x, MAIN_DECK + 3, STERN], "lantern");
  ship.setBlock([0, MAIN_DECK + 1, BOW - 2], "lantern");
  ship.setBlock([2, LOWER_DECK + 1, 7], "lantern");
  for (const [x, z] of edge.filter(([x, z]) => Math.abs(x) === 4 && [-8, -1, 5].includes(z))) {
    ship.fill([x, MAIN_DECK + 2, z], [x, BALLOON.y, z], "pole");
  }
}

function buildBalloon(ship: Hull<Sandbox>): void {
  const { y, z: middle, width, height, length } = BALLOON;
  for (let along = 11; along <= 20; along++) {
    const span = Math.min(along - 8, 7);
    ship.fill([-span, y, middle + along], [span, y, middle + along], { name: "cloth", color: RED });
    ship.fill([0, y - span, middle + along], [0, y + span, middle + along], { name: "cloth", color: RED });
  }
  for (const [x, along] of rectangle([-6, -18], [6, 18])) {
    const room = 1 - (x * x) / (width * width) - (along * along) / (length * length);
    if (room < 0) continue;
    const rise = Math.floor(height * Math.sqrt(room));
    const isBand = along < -15 || [4, 5, 10].includes(Math.abs(along));
    ship.fill(
      [x, y - rise, middle + along],
      [x, y + rise, middle + along],
      isBand ? { name: "cloth", color: RED } : "cloth",
    );
  }
}

/** It hovers until it is steered. */
export function spawnAirship(world: World<Sandbox>, at: ReadonlyVec3, yaw: number): Hull<Sandbox> {
  const ship = world.spawnHull({ at, yaw, handling: { speed: 11, acceleration: 3, turn: 0.5, climb: 5 } });
  buildHull(ship);
  buildStairs(ship);
  buildUpperWorks(ship);
  buildBalloon(ship);
  stowCargo(world, ship, CARGO_CHEST);
  return ship;
}
