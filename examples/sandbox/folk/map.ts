import type { RoadDefinition, SiteDefinition, WildlifeDefinition } from "keelstone/kit";
import type { Sandbox } from "../game.ts";
import { CAVE, PASTURE, ROAD, TOWNS } from "../places.ts";

export const FLOCK_SIZE = 10;
export const [WEST, EAST] = TOWNS.map(({ name }) => name);

export const sites: Record<string, SiteDefinition> = Object.fromEntries(
  TOWNS.map(({ name, square, berth, gangway }) => [name, { at: square, berth: { ...berth, landing: gangway } }]),
);

export const roads: RoadDefinition[] = [{ from: WEST, to: EAST, via: ROAD }];

export const wildlife: Record<string, WildlifeDefinition<Sandbox>> = {
  flock: { kind: "sheep", count: FLOCK_SIZE, on: ["grass"], lair: { at: PASTURE, radius: 12, quietSeconds: 30 } },
  strays: { kind: "sheep", count: 2, on: ["grass"] },
  gang: { kind: "bandit", count: 2, lair: { at: CAVE.camp, radius: 3 } },
  lookout: { kind: "bandit", count: 1, lair: { at: CAVE.mouth, radius: 2 } },
  priest: { kind: "cultist", count: 1, lair: { at: CAVE.camp, radius: 3 } },
};
