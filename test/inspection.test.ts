import { defineGame, defineRules, flat } from "keelstone";
import { defineKit, wander } from "keelstone/kit";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { INSPECT_COMMAND } from "../src/world/inspection.ts";

const kit = defineKit({ items: { wool: {} } });
const game = defineGame({
  with: [kit],
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone", height: 0 }),
  entities: { sheep: { size: [0.9, 1.1] }, cart: { size: [0.9, 1] } },
  view: { terrain: 32 },
});

test("an admin who asks is told of paths and brains, and nobody else is", async () => {
  const rules = defineRules(game, { with: [kit.rules({ creatures: { sheep: { brain: wander() } } })] });
  const rig = await createRig(game, { rules });
  const [ann, bob] = [await rig.join("ann", { at: [0.5, 0, 0.5] }), await rig.join("bob", { at: [2.5, 0, 0.5] })];
  const told = [ann, bob].map((client) => {
    const all = [];
    client.onMessage("inspection", (found) => all.push(found));
    client.on("notice", ({ text }) => all.push(text));
    return all;
  });
  rig.world.player(ann.id).setRole("admin");
  const sheep = rig.world.spawn("sheep", { at: [0.5, 0, 3.5] });
  const cart = rig.world.spawn("cart", { at: [0.5, 0, -12.5] });
  cart.goTo([20.5, 0, -12.5]);
  rig.step(15);
  expect(told).toEqual([[], []]);
  for (const client of [ann, bob]) client.command(INSPECT_COMMAND);
  rig.step(5);
  const [[found], refusals] = told;
  expect(found.map(({ id }) => id)).toEqual([sheep.id, cart.id]);
  expect(found[0].text).toContain("wander");
  expect(found[1].path.at(-1)).toEqual([20.5, 0, -12.5]);
  expect(refusals).toEqual(["Only an admin can see paths and brains."]);
});
