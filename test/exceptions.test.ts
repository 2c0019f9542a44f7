import { expect, test } from "vitest";
import { camp, kit } from "./camp.ts";

function fail() {
  throw new Error("a slip");
}

test("a transfer into a holder that throws takes nothing", async () => {
  const { rig, ann, real, give, has } = await camp();
  give(ann, { coin: 10 });
  const move = {
    item: "coin",
    count: 4,
    from: kit.bag(real(ann)),
    to: { key: "well", read: () => [undefined], write: fail },
  };
  expect(() => kit.transfer(rig.world, [move])).toThrow("a slip");
  expect(has(ann)).toEqual({ coin: 10 });
});

test("atomically undoes all that it holds when it throws, and only an inner part when that is caught", async () => {
  const { rig, ann, bob, real, give, has } = await camp();
  const { world } = rig;
  give(ann, { coin: 10 });
  const pay = (count) =>
    kit.transfer(world, [{ item: "coin", count, from: kit.bag(real(ann)), to: kit.bag(real(bob)) }]);
  expect(() => world.atomically(() => [pay(1), pay(2), fail()])).toThrow("a slip");
  expect([has(ann), has(bob)]).toEqual([{ coin: 10 }, {}]);
  world.atomically(() => {
    pay(1);
    expect(() => world.atomically(() => [pay(2), fail()])).toThrow("a slip");
    pay(4);
  });
  expect([has(ann), has(bob)]).toEqual([{ coin: 5 }, { coin: 5 }]);
});
