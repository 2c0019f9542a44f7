import { defineGame, defineRules, flat } from "keelstone";
import { defineKit } from "keelstone/kit";
import { createRig } from "keelstone/testing";
import { BLOCKS } from "./arena.ts";

export const kit = defineKit({
  items: {
    coin: { stack: 1000 },
    bread: { consume: { heals: 5 } },
    gem: {},
    arrow: {},
    sword: { weapon: { damage: 3 } },
    bow: { weapon: { kind: "projectile", damage: 2, speed: 20, ammo: "arrow" } },
    robe: { slot: "body" },
  },
});

const PERSON = { size: [0.6, 1.8], components: { health: { max: 10 } } };

export const hamletGame = defineGame({
  with: [kit],
  blocks: { ...BLOCKS, water: { color: "#1020e0", fluid: true }, helm: { color: "#c08030", helm: true } },
  terrain: flat({ block: "stone" }),
  entities: {
    player: { size: [0.6, 1.8], components: { health: { max: 1000 } } },
    folk: PERSON,
    merchant: PERSON,
    traveller: PERSON,
    bird: { size: [0.4, 0.4], movement: { flies: true, speed: 10 }, components: { health: { max: 1 } } },
  },
  view: { terrain: 64, entities: 24 },
});

export function hamletRules(settings, more = {}) {
  return defineRules(hamletGame, { with: [kit.rules(settings)], ...more });
}

/** A rig with these settings for the kit, and the ground round the origin loaded unless `bare` is set. */
export async function hamlet(settings, { bare = false, rules = {}, ...options } = {}) {
  const rig = await createRig(hamletGame, { rules: hamletRules(settings, rules), ...options });
  if (!bare) {
    rig.world.keepLoaded("hamlet", [-32, -1, -32], [31, 0, 31]);
    rig.until(() => rig.world.isLoaded([-32, -1, -32], [31, 0, 31]));
  }
  return rig;
}

/** The list that the lines of chat which a client hears are added to from now on. */
export function overheard(client) {
  const lines = [];
  client.onMessage("chat", ({ name, text }) => lines.push(`${name}: ${text}`));
  return lines;
}
