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
  catalogue.effectField.check(name, "applyEffect");
  const active = entity.get("effects")?.active ?? [];
  const untilTick = world.tick + toTicks(SECONDS.check(seconds, "applyEffect.seconds"));
  const old = active.find((effect) => effect.name === name);
  const others = active.filter((effect) => effect !== old);
  entity.set("effects", {
    active: [
      ...others,
      { name, sinceTick: old?.sinceTick ?? world.tick, untilTick: Math.max(untilTick, old?.untilTick ?? 0) },
    ],
  });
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

function settingOf(entity: KitEntity, key: string): number {
  return Number(entity.movement[key as keyof MovementSettings]);
}

/** Puts back the settings that are no longer `wanted`. One that the game has changed meanwhile is the usual one from then on. */
function replaceMovement(entity: KitEntity, wanted: Record<string, unknown>): void {
  const usual = new Map(Object.keys(wanted).map((key) => [key, settingOf(entity, key)]));
  const changes = { ...wanted };
  for (const { key, usual: value, set } of entity.get("usualMovement")?.settings ?? []) {
    if (settingOf(entity, key) !== set) continue;
    if (key in wanted) usual.set(key, value);
    else changes[key] = typeof entity.movement[key as keyof MovementSettings] === "boolean" ? value === 1 : value;
  }
  if (Object.keys(changes).length > 0) entity.setMovement(changes as Partial<MovementSettings>);
  const settings = Array.from(usual, ([key, value]) => ({ key, usual: value, set: settingOf(entity, key) }));
  if (settings.length > 0) entity.set("usualMovement", { settings });
  else entity.remove("usualMovement");
}

/** Makes an entity's movement and visibility what its effects, and being dead, call for. */
export function settleEffects(catalogue: Catalogue, entity: KitEntity): void {
  // A stun comes last, so that no haste undoes it.
  const effects = effectsOn(catalogue, entity).sort((a, b) => +(a.stuns ?? false) - +(b.stuns ?? false));
  const isDead = entity.has("dead");
  const wanted = Object.assign({}, ...effects.map(({ movement }) => movement), isDead ? DEAD_MOVEMENT : {});
  replaceMovement(entity, wanted);
  if (isDead || effects.some(({ hides }) => hides)) entity.set("hidden");
  else entity.remove("hidden");
}

/** It runs after a game's own systems, so that a stun overrules where they send a creature. */
export function runEffects(catalogue: Catalogue, world: KitWorld): void {
  for (const entity of world.with("usualMovement"))
    if (entity.get("usualMovement")?.settings.some(({ key, set }) => settingOf(entity, key) !== set))
      settleEffects(catalogue, entity);
  for (const entity of world.with("effects")) {
    const active = entity.exists ? entity.get("effects")?.active : undefined;
    // The list is empty if its effects have been removed from the kit.
    if (active?.length === 0) removeEffect(catalogue, entity);
    for (const { name, sinceTick, untilTick } of active ?? []) {
      if (!entity.exists) break;
      const { stuns, damagePerSecond = 0 } = catalogue.effects.get(name) ?? {};
      const pointsBy = (tick: number): number =>
        Math.floor((Math.abs(damagePerSecond) * Math.max(0, Math.min(tick, untilTick) - sinceTick)) / TICKS_PER_SECOND);
      const points = pointsBy(world.tick) - pointsBy(world.tick - 1);
      if (stuns && entity.kind !== "player") entity.halt();
      if (stuns && entity.hull?.pilot?.id === entity.id) entity.hull.setPilot(undefined);
      if (untilTick <= world.tick) removeEffect(catalogue, entity, name);
      if (points > 0 && damagePerSecond > 0) damage(world, entity, points, { cause: name });
      if (points > 0 && damagePerSecond < 0) heal(entity, points);
    }
  }
}
