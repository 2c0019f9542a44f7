import { t, toTicks } from "../../index.ts";
import { SECONDS } from "../catalogue.ts";
import type { KitEntity, KitWorld, Own } from "../names.ts";

/** What a creature remembers of whoever hurts it. */
export const HARM = "harm";
export const MAX_MEMORIES = 256;
export const MEMORY_NAME = t.string({ max: 64 });
export const STRENGTH = t.number({ min: 0, max: 1e6 });

type Memory = Own["components"]["memory"]["entries"][number];

function strengthAt(tick: number, { strength, sinceTick, untilTick }: Memory): number {
  return tick >= untilTick ? 0 : (strength * (untilTick - tick)) / (untilTick - sinceTick);
}

export function memoryOf(entity: KitEntity, of: number, what: string): Memory | undefined {
  return entity.get("memory")?.entries.find((memory) => memory.of === of && memory.what === what);
}

export function recall({ tick }: KitWorld, entity: KitEntity, of: number, what: string): number {
  const memory = memoryOf(entity, of, what);
  return memory ? strengthAt(tick, memory) : 0;
}

/** Keeps at most `most`. The weakest go first, and among equals the oldest. */
export function remember(
  world: KitWorld,
  entity: KitEntity,
  { of, what, seconds, strength = 1 }: { of: number; what: string; seconds: number; strength?: number },
  most: number,
): void {
  const { tick } = world;
  const untilTick = tick + toTicks(SECONDS.check(seconds, "remember.seconds"));
  if (recall(world, entity, of, MEMORY_NAME.check(what, "remember")) > STRENGTH.check(strength, "remember.strength"))
    return;
  const old = memoryOf(entity, of, what);
  const others = (entity.get("memory")?.entries ?? []).filter((memory) => memory !== old);
  const entries = [{ of, what, strength, sinceTick: tick, untilTick }, ...others]
    .filter((memory) => strengthAt(tick, memory) > 0)
    .sort((a, b) => strengthAt(tick, b) - strengthAt(tick, a));
  entity.set("memory", { entries: entries.slice(0, most) });
}
