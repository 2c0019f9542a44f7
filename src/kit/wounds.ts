import type { Catalogue, Weapon } from "./catalogue.ts";
import { applyEffect } from "./effects.ts";
import { type Blame, damage } from "./health.ts";
import { type KitEntity, type KitHull, type KitScene, serverOf } from "./names.ts";

/** A weapon's hit: its damage less what armour stops, but at least a point, and then its effect. */
export function wound(
  catalogue: Catalogue,
  world: KitScene,
  victim: KitEntity | KitHull,
  { damage: points, effect }: Pick<Weapon, "damage" | "effect">,
  blame: Blame,
): void {
  const worn = Object.values(victim.get("equipment") ?? {});
  const share = worn.reduce((left, stack) => left * (1 - (catalogue.items.get(stack?.item ?? "")?.armour ?? 0)), 1);
  const taken = damage(world, victim, Math.max(Math.min(points, 1), Math.round(points * share)), blame);
  const server = serverOf(world);
  const isAffected = (taken > 0 || points === 0) && victim.exists && victim.get("health")?.points;
  if (server && effect && isAffected && "kind" in victim)
    applyEffect(catalogue, server, victim, effect.name, effect.seconds);
}
