import type { RulesDefinition } from "../index.ts";
import type { Catalogue } from "./catalogue.ts";
import { refreshOpened } from "./containers.ts";
import { runFerries } from "./creatures/ferries.ts";
import { Population } from "./creatures/population.ts";
import { expire, reap, respawn } from "./death.ts";
import { outfit, pickUpDrops, spillChest } from "./drops.ts";
import { runEffects } from "./effects.ts";
import { capHealth, hurtByLanding, keepCrushing, startCrushing, wreck } from "./health.ts";
import type { KitPlayer, KitWorld, Own } from "./names.ts";
import { flyProjectiles } from "./projectiles.ts";
import { attachSettings, populationOf, type Settings } from "./settings.ts";
import { endTrade, watchTrades } from "./trade.ts";

function welcome(catalogue: Catalogue, world: KitWorld, player: KitPlayer, { look, start }: Own["choices"]): void {
  const color = catalogue.looks.get(look ?? "");
  const [first = []] = catalogue.starts.values();
  if (color !== undefined) player.set("look", { color });
  outfit(catalogue, world, player, catalogue.starts.get(start ?? "") ?? first);
}

export function kitRules(catalogue: Catalogue, settings: Settings): RulesDefinition<Own> {
  return {
    // All that hurts comes before the reaping, and all that moves items comes before the windows that show them.
    systems: {
      "kit.wildlife": (world) => populationOf(world).wildlife.update(),
      "kit.ferries": (world) => runFerries(world, populationOf(world).atlas, populationOf(world).company),
      "kit.journeys": (world) => populationOf(world).journeys.update(),
      "kit.brains": (world) => populationOf(world).thinking.update(),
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
      open: (world) => attachSettings(world, { ...settings, population: new Population(world, catalogue, settings) }),
      resume: (world) => populationOf(world).resume(),
      join: (world, { player, choices }) => choices && welcome(catalogue, world, player, choices),
      leave(world, { player }) {
        endTrade(world, player, `${player.name} left`);
        for (const name of ["opened", "invitation"] as const) player.remove(name);
      },
      spawn(world, event) {
        capHealth(world, event);
        populationOf(world).enliven(event.entity);
      },
      load: (world, { entity }) => populationOf(world).enliven(entity),
      unload: (world, { entity }) => populationOf(world).unloading(entity),
      land: hurtByLanding,
      crush: startCrushing,
      spill: (world, { name, value, at, hull }) => name === "chest" && spillChest(catalogue, world, value, at, hull),
    },
    explain(world, entity) {
      const mind = populationOf(world).thinking.explain(entity);
      return mind && [`${mind.doing.join(" > ") || "nothing"}, ${mind.seconds.toFixed(0)} s`, ...mind.why].join("\n");
    },
    visibility: { hidden: (entity, viewer) => !entity.has("dead") && (settings.seesHidden?.(entity, viewer) ?? false) },
  };
}
