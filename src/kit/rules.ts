import type { RulesDefinition } from "../index.ts";
import type { Catalogue } from "./catalogue.ts";
import { refreshOpened } from "./containers.ts";
import { expire, reap, respawn } from "./death.ts";
import { pickUpDrops, spillChest } from "./drops.ts";
import { runEffects } from "./effects.ts";
import { capHealth, hurtByLanding, keepCrushing, startCrushing, wreck } from "./health.ts";
import { bagOf, equipmentOf } from "./holders.ts";
import type { KitPlayer, KitWorld, Own } from "./names.ts";
import { flyProjectiles } from "./projectiles.ts";
import { attachSettings, type Settings } from "./settings.ts";
import { endTrade, watchTrades } from "./trade.ts";
import { takeWhatFits, transfer } from "./transfer.ts";

function outfit(catalogue: Catalogue, world: KitWorld, player: KitPlayer, { look, start }: Own["choices"]): void {
  const color = catalogue.looks.get(look ?? "");
  const [first = []] = catalogue.starts.values();
  const to = bagOf(player);
  if (color !== undefined) player.set("look", { color });
  transfer(
    catalogue,
    world,
    (catalogue.starts.get(start ?? "") ?? first).map((stack) => ({ ...stack, to })),
  );
  takeWhatFits(catalogue, world, to, equipmentOf(catalogue, player));
}

export function kitRules(catalogue: Catalogue, settings: Settings): RulesDefinition<Own> {
  return {
    // All that hurts comes before the reaping, and all that moves items comes before the windows that show them.
    systems: {
      "kit.projectiles": (world) => flyProjectiles(catalogue, world),
      "kit.effects": (world) => runEffects(catalogue, world),
      "kit.crushing": keepCrushing,
      "kit.deaths": (world) => reap(catalogue, world),
      "kit.respawns": (world) => respawn(catalogue, world),
      "kit.pickups": (world) => pickUpDrops(catalogue, world),
      "kit.expiry": (world) => expire(catalogue, world),
      "kit.trades": watchTrades,
      "kit.windows": (world) => refreshOpened(catalogue, world),
    },
    timers: { wreck },
    on: {
      open: (world) => attachSettings(world, settings),
      join: (world, { player, choices }) => choices && outfit(catalogue, world, player, choices),
      leave(world, { player }) {
        endTrade(world, player, `${player.name} left`);
        for (const name of ["opened", "invitation"] as const) player.remove(name);
      },
      spawn: capHealth,
      land: hurtByLanding,
      crush: startCrushing,
      spill: (world, { name, value, at, hull }) => name === "chest" && spillChest(catalogue, world, value, at, hull),
    },
    visibility: { hidden: (entity, viewer) => !entity.has("dead") && (settings.seesHidden?.(entity, viewer) ?? false) },
  };
}
