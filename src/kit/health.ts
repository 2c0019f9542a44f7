import { t } from "../index.ts";
import { MAX_COUNT } from "./catalogue.ts";
import { type KitEntity, type KitHull, type KitScene, type KitWorld, serverOf } from "./names.ts";
import { populationOf, settingsOf } from "./settings.ts";

const POINTS = t.int({ min: 0, max: MAX_COUNT });
const CRUSH_TICKS = 15;
/** Falls are measured against the usual gravity, so that a landing hurts by its speed alone. */
const USUAL_GRAVITY = 28;

export interface Blame {
  readonly by?: KitEntity | undefined;
  /** "other" by default. */
  readonly cause?: string;
}

/** Returns how many points it took. What it kills dies later in the tick. It does nothing to what has no health. */
export function damage(world: KitScene, target: KitEntity | KitHull, amount: number, blame: Blame = {}): number {
  const { by, cause = "other" } = blame;
  const server = serverOf(world);
  const points = target.get("health")?.points ?? 0;
  const harm = { target, amount: Math.min(POINTS.check(amount, "damage"), points), by, cause };
  const { mayHurt, onHurt } = server ? settingsOf(server) : { mayHurt: undefined, onHurt: undefined };
  if (harm.amount === 0 || (server && mayHurt && !mayHurt(server, harm))) return 0;
  target.set("health", { points: points - harm.amount });
  if (server === undefined) return harm.amount;
  if (harm.amount === points && "kind" in target) target.set("dying", { by: by?.id, cause });
  else if (harm.amount === points) server.after(0, "wreck", { hull: target.id, by: by?.id });
  if (by && "kind" in target) populationOf(server).harmed(target, by);
  onHurt?.(server, harm);
  return harm.amount;
}

/** Returns how many points it gave. It does not bring back the dead. */
export function heal(target: KitEntity | KitHull, amount: number): number {
  const { points = 0, max = 0 } = target.get("health") ?? {};
  const healed = Math.min(POINTS.check(amount, "heal"), points === 0 ? 0 : Math.max(0, max - points));
  if (healed > 0) target.set("health", { points: points + healed });
  return healed;
}

/** For a spawn that gave only a `max`, and a lower one than its kind's. */
export function capHealth(_: KitWorld, { entity }: { entity: KitEntity }): void {
  const { points = 0, max = 0 } = (entity.exists && entity.get("health")) || {};
  if (points > max) entity.set("health", { points: max });
}

export function hurtByLanding(world: KitWorld, { entity, speed }: { entity: KitEntity; speed: number }): void {
  const blocks = Math.round((speed * speed) / (2 * USUAL_GRAVITY) - settingsOf(world).safeFallBlocks);
  if (entity.exists && blocks > 0) damage(world, entity, Math.min(blocks, MAX_COUNT), { cause: "fall" });
}

export function startCrushing(world: KitWorld, { entity }: { entity: KitEntity }): void {
  if (!entity.exists || !entity.has("health") || entity.has("crushed")) return;
  entity.set("crushed");
  damage(world, entity, settingsOf(world).crushDamage, { cause: "crush" });
}

export function keepCrushing(world: KitWorld): void {
  if (world.tick % CRUSH_TICKS !== 0) return;
  for (const entity of world.with("crushed")) {
    if (entity.squeezed) damage(world, entity, settingsOf(world).crushDamage, { cause: "crush" });
    else entity.remove("crushed");
  }
}

export function wreck(world: KitWorld, { hull: id, by }: { hull: number; by?: number }): void {
  const hull = world.hull(id);
  const { onWreck } = settingsOf(world);
  if (hull && onWreck) onWreck(world, { hull, by: world.entity(by ?? 0) });
  else hull?.despawn();
}
