import { defineGame, type Entity, flat, type Hull, type ReadonlyVec3 } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { WALKER } from "../workloads/walker.ts";
import { ALTITUDE_BLOCKS, DECK, type Passengers } from "./deck.ts";

/** The hulls sail in formation, in rows of this many and this far apart. */
const FLEET = { columns: 10, spacingBlocks: 64 } as const;
const LOST: ReadonlyVec3 = [Number.NaN, Number.NaN, Number.NaN];

export class OurPassengers implements Passengers {
  readonly name = "Keelstone";
  private readonly rig: Rig;
  private readonly hulls: readonly Hull[];
  private readonly entities: readonly Entity[];

  /** Each hull gets a walker at each place. */
  static async create(hullCount: number, places: readonly ReadonlyVec3[]): Promise<OurPassengers> {
    const game = defineGame({
      blocks: { plank: { color: "#a9824a" } },
      entities: { walker: { size: [WALKER.width, WALKER.height] } },
      terrain: flat({ block: "plank" }),
    });
    return new OurPassengers((await createRig(game)) as unknown as Rig, hullCount, places);
  }

  private constructor(rig: Rig, hullCount: number, places: readonly ReadonlyVec3[]) {
    const { halfBlocks: half, railBlocks } = DECK;
    this.rig = rig;
    this.hulls = Array.from({ length: hullCount }, (_, index) => {
      const [x, z] = [index % FLEET.columns, Math.floor(index / FLEET.columns)].map((at) => at * FLEET.spacingBlocks);
      const hull = rig.world.spawnHull({ at: [x, ALTITUDE_BLOCKS, z] });
      hull.fill([-half - 1, -1, -half - 1], [half, railBlocks - 1, half], "plank");
      hull.fill([-half, 0, -half], [half - 1, railBlocks - 1, half - 1], "air");
      return hull;
    });
    this.entities = this.hulls.flatMap((on) => places.map((at) => rig.world.spawn("walker", { on, at })));
  }

  drive(velocity: ReadonlyVec3, turn: number): void {
    for (const hull of this.hulls) hull.drive({ velocity, turn });
  }

  steer(walker: number, x: number, z: number): void {
    this.entities[walker].walk([x, z]);
  }

  tick(): void {
    this.rig.server.tick();
  }

  positionOf(walker: number): ReadonlyVec3 {
    const entity = this.entities[walker];
    return entity.hull ? entity.localPosition : LOST;
  }
}
