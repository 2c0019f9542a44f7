import { type MovementSettings, TICKS_PER_SECOND, toTicks } from "../index.ts";
import { type Catalogue, SECONDS } from "./catalogue.ts";
import type { EffectDefinition } from "./definition.ts";
import { damage, heal } from "./health.ts";
import type { KitEntity, KitWorld } from "./names.ts";

const DEAD_MOVEMENT: EffectDefinition["movement"] = { speed: 0, jumpHeight: 0, climbSpeed: 0, pushes: false };

function effectsOn(catalogue: Catalogue, entity: KitEntity): EffectDefinition[] {
  return (entity.get("effects")?.active ?? []).flatMap(({ name }) => catalogue.effects.get(name) ?? []);
}

/** Why an entity cannot act, if it cannot. */
export function hindrance(catalogue: Catalogue, entity: KitEntity): string | undefined {
  if (entity.has("dead") || entity.get("health")?.points === 0) return "you are dead";
  return effectsOn(catalogue, entity).some(({ stuns }) => stuns) ? "you are stunned" : undefined;
}

/** Puts an effect on an entity until this many seconds from now, or longer if it already lasts longer. */
export function applyEffect(
  catalogue: Catalogue,
  world: KitWorld,
  entity: KitEntity,
  name: string,
  seconds: number,
): void {
  const active = entity.get("effects")?.active ?? [];
  const untilTick = world.tick + toTicks(SECONDS.check(seconds, "applyEffect.seconds"));
  const old = active.find((effect) => effect.name === catalogue.effectField.check(name, "applyEffect"));
  const others = active.filter((effect) => effect !== old);
  entity.set("effects", { active: [...others, { name, untilTick: Math.max(untilTick, old?.untilTick ?? 0) }] });
  settleEffects(catalogue, entity);
}

/** Ends one effect, or all. */
export function removeEffect(catalogue: Catalogue, entity: KitEntity, name?: string): void {
  if (name !== undefined) catalogue.effectField.check(name, "removeEffect");
  const active = (entity.get("effects")?.active ?? []).filter((effect) => effect.name !== (name ?? effect.name));
  if (active.length > 0) entity.set("effects", { active });
  else entity.remove("effects");
  settleEffects(catalogue, entity);
}

/** Makes an entity's movement and visibility what its effects, and being dead, call for. */
export function settleEffects(catalogue: Catalogue, entity: KitEntity): void {
  // A stun comes last, so that no haste undoes it.
  const effects = effectsOn(catalogue, entity).sort((a, b) => +(a.stuns ?? false) - +(b.stuns ?? false));
  const isDead = entity.has("dead");
  const wanted = Object.assign({}, ...effects.map(({ movement }) => movement), isDead ? DEAD_MOVEMENT : {});
  const now = entity.movement as unknown as Record<string, number | boolean>;
  const usual = new Map((entity.get("usualMovement")?.settings ?? []).map(({ key, value }) => [key, value]));
  const changes: Record<string, unknown> = { ...wanted };
  for (const key of Object.keys(wanted)) if (!usual.has(key)) usual.set(key, Number(now[key]));
  for (const [key, value] of usual) {
    if (key in wanted) continue;
    changes[key] = typeof now[key] === "boolean" ? value === 1 : value;
    usual.delete(key);
  }
  if (Object.keys(changes).length > 0) entity.setMovement(changes as Partial<MovementSettings>);
  if (usual.size > 0) entity.set("usualMovement", { settings: Array.from(usual, ([key, value]) => ({ key, value })) });
  else entity.remove("usualMovement");
  if (isDead || effects.some(({ hides }) => hides)) entity.set("hidden");
  else entity.remove("hidden");
}

/** It runs after a game's own systems, so that a stun overrules where they send a creature. */
export function runEffects(catalogue: Catalogue, world: KitWorld): void {
  for (const entity of world.with("effects")) {
    for (const { name, untilTick } of entity.get("effects")?.active ?? []) {
      if (!entity.exists) break;
      const { stuns, damagePerSecond = 0 } = catalogue.effects.get(name) ?? {};
      const isDue = (untilTick - world.tick) % TICKS_PER_SECOND === 0 && untilTick >= world.tick;
      if (stuns && entity.kind !== "player") entity.walk([0, 0]);
      if (stuns && entity.hull?.pilot?.id === entity.id) entity.hull.setPilot(undefined);
      if (untilTick <= world.tick) removeEffect(catalogue, entity, name);
      if (isDue && damagePerSecond > 0) damage(world, entity, damagePerSecond, { cause: name });
      if (isDue && damagePerSecond < 0) heal(entity, -damagePerSecond);
    }
  }
}
