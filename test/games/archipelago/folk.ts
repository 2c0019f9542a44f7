import type { NamesOf, Vec3, World } from "keelstone";
import { attackers, flee, hunt, type KitSettings, selector, talk, trade, travel, wander } from "keelstone/kit";
import type game from "./game.ts";
import { kit } from "./kit.ts";

type Names = NamesOf<typeof game>;

/** Far enough from home that each unloads while everyone is at the other. */
export const OUTPOST_X = 208;
export const HOME_X = 16;

export function above(world: World<Names>, x: number, z: number, blocks: number): Vec3 {
  return [x, world.surface(x, z) + blocks, z];
}

function port(world: World<Names>, x: number) {
  return { at: above(world, x, 14, 0), berth: { at: [x, 22, 0] as const, yaw: 1, landing: above(world, x, 4, 0) } };
}

export const folk: KitSettings<Parameters<typeof kit.count>[1], Names> = {
  sites: (world) => ({ home: port(world, HOME_X), outpost: port(world, OUTPOST_X) }),
  roads: [{ from: "home", to: "outpost" }],
  wildlife: { sounder: { kind: "boar", count: 1 } },
  creatures: {
    boar: { brain: selector("live", hunt({ that: attackers }), wander({ radius: 3 })) },
    gull: { travels: true, restSeconds: 3 },
    pedlar: {
      brain: selector(
        "live",
        flee({ that: (other) => kit.wears(other, "coat"), within: 4 }),
        hunt({ that: attackers }),
        trade({
          money: "stone",
          purse: 8,
          wares: { wood: { price: 3, stock: 4 }, stew: { price: 4 } },
          restockSeconds: 10,
        }),
        talk({ within: 2 }),
        travel(),
        wander({ radius: 3 }),
      ),
      ...{ travels: true, pace: 4, restSeconds: [1, 20], carries: { club: 1 }, memories: 3, grudgeSeconds: 8 },
    },
  },
};

export function populate(world: World<Names>): void {
  const shuttle = world.spawnHull({
    at: [OUTPOST_X, 22, 0],
    yaw: 1,
    handling: { speed: 20, acceleration: 10, turn: 2 },
  });
  shuttle.fill([-1, -1, -1], [1, -1, 1], "wood");
  kit.startFerry(world, shuttle, { stops: ["outpost", "home"], waitSeconds: 6, altitude: 36, seats: [[0.5, 0, 0.5]] });
  for (const from of ["home", "home", "outpost", "outpost"]) kit.addTraveller(world, "pedlar", { from });
  kit.addTraveller(world, "gull", { from: "home" });
}
