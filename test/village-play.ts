import { Random } from "keelstone";
import { createRig } from "keelstone/testing";
import game from "./games/village/game.ts";
import rules from "./games/village/server.ts";

/** Two players wander, build, travel, leave and return, on a bad line and a slow disk. */
export async function play(ticks, options = {}, watch = () => {}) {
  const rig = await createRig(game, { rules, roundTripMs: 120, jitterMs: 60, ...options });
  const random = new Random(9);
  const clients = [await rig.join("ann"), await rig.join("bob")];
  rig.disk.delayMs = 70;
  while (rig.world.tick < ticks) {
    const client = random.pick(clients);
    const roll = random.int(0, 199);
    if (client.status === "closed") rig.reconnect(client);
    else if (client.status !== "playing") client.releaseAll();
    else if (roll < 20) client.look(random.between(-3, 3), -0.8);
    else if (roll < 40) client[random.pick(["press", "release"])](random.pick(["forward", "jump", "wave"]));
    else if (roll < 46) client.act("tip", { coins: random.int(-2, 5) });
    else if (roll < 60 && client.pick("break")) client.act("break", {}, client.pick("break"));
    else if (roll === 60) client.command(`/go ${random.pick([0, 400])}`);
    else if (roll === 61) client.close();
    await rig.step();
    watch(rig);
  }
  return { rig, clients };
}
