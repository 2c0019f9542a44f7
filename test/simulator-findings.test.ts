import { expect, test } from "vitest";
import { boatyard } from "./boatyard.ts";

test("a query finds the outer edge of a rider that is as far from its hull as a rider can be", async () => {
  const { world, raft } = await boatyard();
  const ship = raft({ at: [0, 20, 0] }, 2);
  const rider = world.spawn("walker", { on: ship, at: [4.25, 0, 0] });
  expect(rider.hull).toBe(ship);
  expect(world.queryBox({ min: [4.5, 20, -1], max: [5, 21, 1], mask: ["walker"] }).entities).toEqual([rider]);
});

test("a query finds a player whose deck is cut away while their commands are late", async () => {
  const { rig, world, raft } = await boatyard();
  const ship = raft({ at: [0, 20, 0] }, 8);
  const ann = await rig.join("ann");
  const player = world.player(ann.id);
  player.teleport([7, 0, 0], { on: ship });
  rig.step(10);
  rig.line(ann).toServer.stall(1000);
  rig.step(2);
  ship.fill([0, -1, -8], [7, -1, 7], "air");
  for (let tick = 0; tick < 10; tick++) {
    rig.step();
    expect(world.querySphere({ centre: player.eye, radius: 0.1, mask: ["player"] }).entities).toEqual([player]);
  }
});
