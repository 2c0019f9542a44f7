import { readFileSync } from "node:fs";
import { defineGame, flat } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { expectNear } from "./boatyard.ts";
import { load } from "./playground.ts";

const examplesIn = (page) =>
  Array.from(
    readFileSync(new URL(`../docs/${page}.md`, import.meta.url), "utf8").matchAll(/```ts\n(.*?)```/gs),
    ([, code]) => code,
  );

/** Runs examples in the game that the page on fluids defines, and returns the named variables 15 seconds later. */
async function run(choose, names) {
  const [definition, pool] = examplesIn("fluids")[0].split(/\n\n(?=world)/);
  const rig = await createRig(new Function("defineGame", "flat", `${definition}; return game;`)(defineGame, flat));
  load(rig, [-32, -32, -32], [31, 31, 31]);
  const made = new Function("world", `${choose(pool).join("\n")}; return { ${names} };`)(rig.world);
  rig.step(450);
  return made;
}

test("the examples on hulls do what they say", async () => {
  const { rider, lift, door } = await run(() => examplesIn("hulls"), "rider, lift, door");
  expect([rider.localPosition, lift.position[1], door.spin]).toEqual([[4, 0, 4], expect.closeTo(11), [0, 2, 0]]);
});

test("the examples on fluids do what they say", async () => {
  const { crate, boat, bubble } = await run((pool) => [pool, ...examplesIn("fluids").slice(1)], "crate, boat, bubble");
  expectNear([crate.position[1], boat.mass, boat.position[1], bubble.position[0]], [-0.5, 134, -1.4, 75], 0.01);
});
