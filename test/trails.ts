import { defineGame, type Entity, flat, type Gait, type ReadonlyVec3 } from "keelstone";
import { createRig, type Rig, type RigOptions } from "keelstone/testing";
import { BLOCKS, load } from "./playground.ts";

export const TRAIL_GAME = {
  blocks: {
    ...BLOCKS,
    water: { color: "#3366cc", fluid: true },
    flower: { color: "#cc3366", solid: false, boxes: [[0.3, 0, 0.3, 0.7, 0.6, 0.7]] },
    pane: { color: "#ccddee", boxes: [[0.4375, 0, 0, 0.5625, 1, 1]] },
  },
  entities: {
    walker: { size: [0.6, 1.8] },
    /** Has to jump up a block. */
    hopper: { size: [0.6, 1.8], movement: { stepHeight: 0.6 } },
    mouse: { size: [0.4, 0.5] },
    ogre: { size: [1.4, 2.6] },
    spider: { size: [0.9, 0.9], movement: { climbs: "walls" } },
    bird: { size: [0.5, 0.5], movement: { flies: true, speed: 8 } },
  },
  terrain: flat({ block: "stone", height: 0 }),
  view: { terrain: 32 },
} as const;

/** Flat stone, loaded for 32 blocks around the origin, and the `arrive` and `lost` events so far. */
export async function trails(options: RigOptions = {}) {
  const rig = (await createRig(defineGame(TRAIL_GAME), options as never)) as unknown as Rig;
  load(rig, [-32, -32, -32], [31, 31, 31]);
  const ends: string[] = [];
  rig.world.on("arrive", ({ entity }) => ends.push(`${entity.kind} arrived`));
  rig.world.on("lost", ({ entity, reason }) => ends.push(`${entity.kind} ${reason}`));
  return { rig, world: rig.world, ends };
}

export function isUnderWay({ travel }: Entity): boolean {
  return travel === "planning" || travel === "moving";
}

export function apart(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** Steps until a journey ends. Returns how, the gaits on the way, and how often the entity was without a route. */
export function travel(rig: Rig, entity: Entity, maxTicks = 1800) {
  const gaits = new Set<Gait>();
  let plans = 0;
  let ticks = 0;
  for (let was = ""; isUnderWay(entity) && ticks < maxTicks; ticks++) {
    plans += +(entity.travel === "planning" && was !== "planning");
    was = entity.travel;
    if (was === "moving") gaits.add(entity.route.points[0].by);
    rig.step();
  }
  return { end: entity.route.reason ?? entity.travel, gaits: [...gaits].sort(), plans, ticks };
}
