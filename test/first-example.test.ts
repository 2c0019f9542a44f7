import { defineGame, flat } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";

test("a crate falls, walks up to a wall, is hit by a ray and is seen by a client", async () => {
  const game = defineGame({
    blocks: {
      stone: { color: "#888888" },
      slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] },
    },
    entities: { crate: { size: [0.6, 1.8] } },
    terrain: flat({ block: "stone", height: 0 }),
  });
  const rig = await createRig(game, { seed: 1, roundTripMs: 200 });
  const ann = await rig.join("ann", { at: [0.5, 0, 8.5] });

  rig.world.fill([2, 0, -4], [2, 3, 4], "stone");
  const crate = rig.world.spawn("crate", { at: [0.5, 3, 0.5] });
  crate.walk([4, 0]);
  rig.step(60);

  const half = 0.599609375 / 2;
  expect(crate.position).toEqual([2 - half, 0, 0.5]);
  expect(crate.box).toEqual({ min: [2 - 2 * half, 0, 0.5 - half], max: [2, 3686 / 2048, 0.5 + half] });
  expect(crate.grounded).toBe(true);

  crate.teleport([0.5, 0, 0.5]);
  const hit = rig.world.raycast({ from: [0.5, 1, 5], direction: [0, 0, -1], distance: 16, mask: ["blocks", "crate"] });
  expect(hit?.entity).toBe(crate);
  expect(ann.entity(crate.id)?.position).toEqual([2 - half, 0, 0.5]);
  expect(rig.world.entity(crate.id)).toBe(crate);
});
