import type { Vec3 } from "../../../math/vector.ts";
import type { Entity } from "../../../world/entity.ts";
import type { CheckMaker } from "../check.ts";
import {
  boxAround,
  boxesOverlap,
  centreOf,
  distanceTo,
  gridOf,
  overlapsOf,
  segmentMeets,
  toLocal,
} from "../plain-geometry.ts";
import { type Body, nameOf } from "../witness.ts";

/** A body this near to the edge of a query may count or not, because frames are converted with rounding. */
const DOUBT_BLOCKS = 1e-5;

/** Whether a body is in a query's shape when that has grown by `spare`, or undefined if the reference cannot say. */
type Reference = (body: Body, spare: number) => boolean | undefined;

/** A seeded query with a seeded mask finds just what a look at every body and every cell finds. */
export const masksDecide: CheckMaker = ({ game, rig, witness, random }, report) => {
  const near = (point: Vec3, blocks: number): Vec3 =>
    point.map((part) => part + random.between(-blocks, blocks)) as Vec3;

  function ask(aim: Body, mask: string[], ignore: Entity | undefined): [string, (Entity | undefined)[], Reference] {
    const { world } = rig;
    const { now } = witness;
    const centre = near(centreOf(now, aim), aim.size[0]);
    const radius = random.between(0.1, 4);
    const ofEntities = { mask: mask.filter((layer) => game.layers.everyEntity.names.includes(layer)), ignore };
    const shape = random.pick(["ray", "sphere", "box"]);
    if (shape === "sphere") {
      const { entities } = world.querySphere({ centre, radius, ...ofEntities });
      return [
        shape,
        entities,
        ({ homeId, box }, spare) => distanceTo(toLocal(now, homeId, centre), box) <= radius + spare,
      ];
    }
    if (shape === "ray") {
      const from = near(centre, 12);
      const direction = centre.map((part, axis) => part - from[axis]) as Vec3;
      const query = { from, direction, distance: distanceTo(from, boxAround(centre, 0)), ...ofEntities };
      const found = world.raycastAll(query).map(({ entity }) => entity);
      if (world.raycast(query)?.entity !== found[0]) report(`raycast and raycastAll disagree on the mask [${mask}]`);
      return [
        shape,
        found,
        ({ homeId, box }, spare) => segmentMeets(toLocal(now, homeId, from), toLocal(now, homeId, centre), box, spare),
      ];
    }
    const on = world.hull(aim.homeId);
    const region = boxAround(toLocal(now, aim.homeId, centre), radius / 3);
    const { entities, blocks } = world.queryBox({ ...region, on, mask, ignore });
    const inMask = overlapsOf(gridOf(world, aim.homeId), region).filter(({ type }) =>
      mask.includes(type.fluid ? "fluids" : "blocks"),
    );
    const [wanted, got] = [inMask, blocks.filter(({ hull }) => hull === on)].map((list) =>
      [...new Set(list.map(({ cell }) => `[${cell}]`))].sort().join(),
    );
    if (wanted !== got)
      report(`a box with the mask [${mask}] finds the cells ${got || "none"}, and not ${wanted || "none"}`);
    return [
      shape,
      entities,
      ({ homeId, box }, spare) => (homeId === aim.homeId ? boxesOverlap(box, region, spare) : undefined),
    ];
  }

  return {
    ticked() {
      const bodies = [...witness.now.bodies.values()];
      if (bodies.length === 0) return;
      const mask = game.layers.names.filter(() => random.next() < 0.6);
      const ignore = random.next() < 0.2 ? random.pick(bodies).entity : undefined;
      const [shape, found, meets] = ask(random.pick(bodies), mask, ignore);
      for (const body of bodies) {
        const isFound = found.includes(body.entity);
        const isAskedFor = mask.includes(body.layer) && body.entity !== ignore;
        const belongs = isAskedFor && meets(body, isFound ? DOUBT_BLOCKS : -DOUBT_BLOCKS);
        if (belongs === undefined || belongs === isFound) continue;
        report(
          `a ${shape} with the mask [${mask}] ${isFound ? "finds" : "misses"} ${nameOf(body.entity)}, on the layer ${body.layer}`,
        );
      }
    },
  };
};
