import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWith } from "./needs.ts";
import { collides, FLIER, openMap, someCell } from "./voxel-maps.ts";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const SCENARIOS = 200 * SCALE;
const folder = join(process.env.KEELSTONE_TEST_DATA ?? "", "paths");

describeWith(
  process.env.KEELSTONE_TEST_DATA && existsSync(join(folder, "Simple.3dmap")),
  "the Moving AI Lab's voxel maps",
  "Set KEELSTONE_TEST_DATA to the folder that holds paths/Simple.3dmap, Complex, DA1 and A1, with their scenarios.",
  () => {
    test.each(["Simple", "Complex", "DA1", "A1"])(
      "on %s, grid flights have the published lengths, and RRT finds clear ones that are not much longer",
      async (name) => {
        const { world, cells, scenarios, bounds } = await openMap(join(folder, `${name}.3dmap`));
        const keyOf = (x, y, z) => (x * 1024 + y) * 1024 + z;
        const solid = new Set(cells.map((cell) => keyOf(...cell)));
        const isFilled = (min, max) =>
          min.some((part, axis) => part < 0 || max[axis] > bounds.max[axis]) ||
          someCell(min, max, (x, y, z) => solid.has(keyOf(x, y, z)));
        const stretches = [];
        let worstError = 0;
        for (const { from, to, shortest } of scenarios.slice(0, SCENARIOS)) {
          const question = { from, to, bounds, body: FLIER };
          const exact = world.findPath({ ...question, method: "grid", maxNodes: 5_000_000 }).finish();
          const random = world.findPath({ ...question, method: "rrt" }).finish();
          worstError = Math.max(worstError, Math.abs(exact.length - shortest));
          for (const { points } of random.status === "found" ? [exact, random] : [exact]) {
            expect([points[0].at, points.at(-1).at]).toEqual([from, to]);
            expect(collides(points, FLIER.size, isFilled)).toBe(false);
          }
          if (random.status === "found") stretches.push(random.length / shortest);
        }
        const meanStretch = stretches.reduce((sum, each) => sum + each) / stretches.length;
        const figures = { name, worstError, solved: stretches.length, meanStretch, most: Math.max(...stretches) };
        if (SCALE > 1) process.stdout.write(`${JSON.stringify(figures)}\n`);
        expect(worstError).toBeLessThan(1e-6);
        expect(stretches.length).toBeGreaterThanOrEqual(0.99 * SCENARIOS);
        expect(meanStretch).toBeLessThan(1.25);
      },
      60_000 * SCALE,
    );
  },
);
