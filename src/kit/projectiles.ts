import { distance, type ReadonlyVec3, TICKS_PER_SECOND, toTicks, type Vec3, WORLD_LIMIT_BLOCKS } from "../index.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Flight, KitEntity, KitHull, KitWorld } from "./names.ts";
import { wound } from "./wounds.ts";

export const PROJECTILE_BLOCKS = 0.2;
export const MAX_REMEMBERED_TARGETS = 64;
const LIFE_TICKS = toTicks(10);
/** A target that moves further than this in a tick has been teleported. */
const TARGET_STEP_BLOCKS = 8;
/** Targets this near a projectile's next step are remembered. The rest are taken to have come at their velocity. */
const WATCHED_BLOCKS = 3;
/** A slower hull cannot carry a whole block across a projectile in a tick. */
const FAST_HULL_SPEED = 15;

export interface Launch<Effect extends string = string, Shooter = KitEntity>
  extends Pick<Flight<Effect>, "at" | "velocity" | "damage" | "effect"> {
  /** 0 by default. */
  readonly gravity?: number;
  /** It cannot hit them. */
  readonly by?: Shooter | undefined;
}

interface Impact {
  /** How much of the tick had passed. */
  readonly share: number;
  readonly victim: KitEntity | KitHull | undefined;
}

function along(from: ReadonlyVec3, velocity: ReadonlyVec3, ticks: number): Vec3 {
  return from.map((part, axis) => part + (velocity[axis] * ticks) / TICKS_PER_SECOND) as Vec3;
}

function feetFor([x, y, z]: ReadonlyVec3): Vec3 {
  return [x, y - PROJECTILE_BLOCKS / 2, z];
}

export function launchProjectile(world: KitWorld, { by, gravity = 0, ...launch }: Launch): KitEntity {
  const flight = { ...launch, gravity, by: by?.id };
  return world.spawn("projectile", {
    at: feetFor(launch.at),
    components: { flight, expires: { atTick: world.tick + LIFE_TICKS } },
  });
}

/** When a point that goes from `start` to `end`, both measured from a body's feet, first touches that body. */
function sweep(start: ReadonlyVec3, end: ReadonlyVec3, [width, height]: readonly [number, number]): number | undefined {
  let [enter, leave] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const low = (axis === 1 ? 0 : -width / 2) - PROJECTILE_BLOCKS / 2 - start[axis];
    const high = (axis === 1 ? height : width / 2) + PROJECTILE_BLOCKS / 2 - start[axis];
    const step = end[axis] - start[axis];
    if (step === 0 && (low > 0 || high < 0)) return undefined;
    if (step === 0) continue;
    enter = Math.max(enter, Math.min(low / step, high / step));
    leave = Math.min(leave, Math.max(low / step, high / step));
  }
  return enter <= leave ? enter : undefined;
}

/** Each fast hull is also tested in its own motion, or its wall could pass over the projectile between two ticks. */
function meetBlocks(world: KitWorld, start: ReadonlyVec3, end: ReadonlyVec3, fastHulls: readonly KitHull[]): Impact[] {
  return [undefined, ...fastHulls].flatMap((hull) => {
    const from = hull ? along(start, hull.velocity, 1) : start;
    const length = distance(from, end);
    const direction = end.map((part, axis) => part - from[axis]) as Vec3;
    const hit = length > 1e-9 ? world.raycast({ from, direction, distance: length, mask: ["blocks"] }) : undefined;
    return hit && (hull === undefined || hit.hull === hull) ? { share: hit.distance / length, victim: hit.hull } : [];
  });
}

/** Both move through the tick, so the sweep is of the projectile as the target sees it. */
function meetTarget({ at: start, near }: Flight, end: ReadonlyVec3, target: KitEntity): Impact[] {
  const { position } = target;
  const came = near.find(({ id }) => id === target.id)?.at ?? along(position, target.velocity, -1);
  const was = distance(came, position) > TARGET_STEP_BLOCKS ? position : came;
  const from = (point: ReadonlyVec3, feet: ReadonlyVec3): Vec3 => point.map((part, axis) => part - feet[axis]) as Vec3;
  const share = sweep(from(start, was), from(end, position), target.size);
  return share === undefined ? [] : [{ share, victim: target }];
}

export function flyProjectiles(catalogue: Catalogue, world: KitWorld): void {
  const projectiles = world.with("flight");
  if (projectiles.length === 0) return;
  const mask = world.game.actions.get("strike", "kit").target?.names.filter((name) => name !== "blocks") ?? [];
  const fastHulls = world.hulls().filter(({ velocity }) => distance(velocity, [0, 0, 0]) > FAST_HULL_SPEED);
  for (const projectile of projectiles) {
    const flight = projectile.exists ? projectile.get("flight") : undefined;
    if (flight === undefined) continue;
    const velocity = along(flight.velocity, [0, -flight.gravity, 0], 1);
    const end = along(flight.at, velocity, 1);
    const step = distance(flight.at, end);
    const { entities } = world.querySphere({ centre: end, radius: step + TARGET_STEP_BLOCKS, mask });
    const targets = entities.filter(({ id }) => id !== flight.by);
    const passing = fastHulls.filter(({ exists, position }) => exists && distance(position, end) < 256);
    const [impact] = [
      ...targets.flatMap((target) => meetTarget(flight, end, target)),
      ...meetBlocks(world, flight.at, end, passing),
    ].sort((a, b) => a.share - b.share);
    if (impact || end.some((part) => Math.abs(part) > WORLD_LIMIT_BLOCKS - 1)) {
      projectile.despawn();
      if (impact?.victim)
        wound(catalogue, world, impact.victim, flight, { by: world.entity(flight.by ?? 0), cause: "projectile" });
      continue;
    }
    const near = targets
      .map(({ id, position: at, size }) => ({ id, at, gap: distance(at, end) - Math.max(...size) }))
      .filter(({ gap }) => gap < step + WATCHED_BLOCKS)
      .sort((a, b) => a.gap - b.gap);
    projectile.set("flight", {
      at: end,
      velocity,
      near: near.slice(0, MAX_REMEMBERED_TARGETS).map(({ id, at }) => ({ id, at })),
    });
    projectile.teleport(feetFor(end));
  }
}
