import { POSITION_STEPS_PER_BLOCK, SHAPE_STEPS_PER_BLOCK } from "../../../math/lattice.ts";
import type { CheckMaker } from "../check.ts";
import { boxIn, describeOverlap, gridOf, solidIn } from "../plain-geometry.ts";
import { type Body, nameOf } from "../witness.ts";

function isOnLattice({ position, size: [width, height] }: Body): boolean {
  return (
    position.every((part) => Number.isInteger(part * POSITION_STEPS_PER_BLOCK)) &&
    Number.isInteger((width / 2) * SHAPE_STEPS_PER_BLOCK) &&
    Number.isInteger(height * SHAPE_STEPS_PER_BLOCK)
  );
}

/** Every body is on the lattice, and none that was free has moved into its home's blocks by any amount. */
export const exactGeometry: CheckMaker = ({ rig, witness }, report) => ({
  ticked() {
    const { now, before } = witness;
    for (const [id, body] of now.bodies) {
      const { entity, homeId, position, size, box } = body;
      const was = before.bodies.get(id);
      if (was === body) continue;
      if (!isOnLattice(body)) report(`${nameOf(entity)} is off the lattice, at [${position}] with the size [${size}]`);
      if (was === undefined || witness.wasPlaced(body)) continue;
      const grid = gridOf(rig.world, homeId);
      const overlap = solidIn(grid, box);
      if (overlap === undefined || witness.wasEditedAt(homeId, box)) continue;
      const start = boxIn(before, homeId, was);
      const wasBuried = was.homeId === homeId ? solidIn(grid, start) !== undefined : was.squeezed;
      if (wasBuried || witness.wasEditedAt(homeId, start)) continue;
      report(`${nameOf(entity)} moved from [${was.position}] to [${position}], ${describeOverlap(overlap)}`);
    }
  },
});
