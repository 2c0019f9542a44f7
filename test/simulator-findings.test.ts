import { expect, test } from "vitest";
import { boatyard } from "./boatyard.ts";

test("a query finds the outer edge of a rider that is as far from its hull as a rider can be", async () => {
  const { world, raft } = await boatyard();
  const ship = raft({ at: [0, 20, 0] }, 2);
  const rider = world.spawn("walker", { on: ship, at: [4.25, 0, 0] });
  expect(rider.hull).toBe(ship);
  expect(world.queryBox({ min: [4.5, 20, -1], max: [5, 21, 1], mask: ["walker"] }).entities).toEqual([rider]);
});
