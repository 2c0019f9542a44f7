import type { Vec3 } from "../../../math/vector.ts";
import type { Entity } from "../../../world/entity.ts";
import type { CheckMaker } from "../check.ts";
import { boxAround } from "../plain-geometry.ts";
import { watch } from "../watch.ts";
import { nameOf } from "../witness.ts";

const PROBE_BLOCKS = 1 / 1024;

/** A body that has changed is found at a corner of its collider, and nothing is found where it no longer is. */
export const freshIndex: CheckMaker = ({ game, rig, witness, random }, report) => {
  const mask = game.layers.everyEntity.names;

  function probe(entity: Entity, when: string): void {
    const { box, hull } = entity;
    const corner = box.min.map((min, axis) => (random.next() < 0.5 ? min : box.max[axis])) as Vec3;
    const { min, max } = boxAround(corner, PROBE_BLOCKS);
    if (!rig.world.queryBox({ min, max, on: hull, mask }).entities.includes(entity))
      report(`${when}, a box at [${corner}] misses ${nameOf(entity)}, whose corner that is`);
  }

  return {
    started() {
      const { physics, handles } = rig.world.tables;
      const probeAfter = (slot: number) => () => probe(handles[slot], "straight after a teleport");
      // A teleport on to a hull is over only once the body has settled, which may give it another home.
      watch(physics.bodies, "teleport", (slot, frame) => frame.isHull || probeAfter(slot));
      watch(physics.homes, "settleOn", probeAfter);
    },
    ticked() {
      const { now, before } = witness;
      for (const [id, body] of now.bodies)
        if (body.entity.hull || body !== before.bodies.get(id)) probe(body.entity, "after the tick");
      for (const [id, { entity, box, homeId }] of before.bodies) {
        if (now.bodies.has(id)) continue;
        const { entities } = rig.world.queryBox({ ...box, on: rig.world.hull(homeId), mask });
        if (entities.includes(entity)) report(`a box finds ${nameOf(entity)}, which has gone`);
      }
    },
  };
};
