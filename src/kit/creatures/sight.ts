import { distance, type Entity, type Names, type ReadonlyVec3 } from "../../index.ts";
import type { KitEntity, KitWorld, Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import { HARM } from "./memory.ts";

export type Filter<N extends Names = Names> = (other: Entity<N>, agent: Agent<N>) => unknown;

/** Whom a creature looks for. */
export interface Lookout<N extends Names = Names> {
  /** The layers to look among. By default it looks at players, and at whoever has hurt it. */
  among?: readonly N["layer"][];
  /** Which of them count. All by default. */
  that?: Filter<N>;
  /** How far off, up to its sight. */
  within?: number;
}

/** So that a look into a crowd behind a wall costs no more than a look at a few. */
const MOST_RAYS = 4;
/** Sight is measured to a collider, which is nearer than the feet by up to this for a player of any usual size. */
const REACH_SPARE_BLOCKS = 1;
const BLOCKS = ["blocks"] as const;

export function isThere(other: KitEntity | undefined): other is KitEntity {
  return other?.exists === true && !other.has("hidden") && other.get("health")?.points !== 0;
}

export function sees({ world, entity, creature }: Agent<Own>, other: KitEntity): boolean {
  return isThere(other) && entity.distanceTo(other) <= creature.sight && isClear(world, entity.eye, other.eye);
}

/** Players, and whoever has hurt it. Some may be too far off. */
function usualSuspects({ world, entity, creature }: Agent<Own>, radius: number): readonly KitEntity[] | undefined {
  let found: readonly KitEntity[] | undefined = creature.company.around(entity.position, radius + REACH_SPARE_BLOCKS);
  for (const { of, what, untilTick } of entity.get("memory")?.entries ?? []) {
    const foe = what === HARM && untilTick > world.tick ? world.entity(of) : undefined;
    if (foe && foe.kind !== "player") found = [...(found ?? []), foe];
  }
  return found;
}

export function nearestSeen(
  agent: Agent<Own>,
  { among, that, within = Infinity }: Lookout<Own>,
): KitEntity | undefined {
  const { world, entity, creature } = agent;
  const radius = Math.min(within, creature.sight);
  const others = among
    ? world.querySphere({ centre: entity.eye, radius, mask: among, ignore: entity }).entities
    : usualSuspects(agent, radius);
  if (others === undefined) return undefined;
  const centre = entity.eye;
  const near: { other: KitEntity; blocks: number }[] = [];
  for (const other of others) {
    if (!other.exists || distance(centre, other.position) > radius + other.size[0] + other.size[1]) continue;
    const blocks = entity.distanceTo(other);
    if (blocks <= radius && isThere(other) && (that === undefined || that(other, agent))) near.push({ other, blocks });
  }
  near.sort((a, b) => a.blocks - b.blocks || a.other.id - b.other.id);
  return near.slice(0, MOST_RAYS).find(({ other }) => isClear(world, centre, other.eye))?.other;
}

/** Whether no solid block, and no unknown ground, lies between two points. */
export function isClear(world: KitWorld, from: ReadonlyVec3, to: ReadonlyVec3): boolean {
  const direction = [to[0] - from[0], to[1] - from[1], to[2] - from[2]] as const;
  const ray = { from, direction, distance: distance(from, to), mask: BLOCKS };
  const isSoft = ({ block }: { block?: string | undefined }): boolean =>
    world.game.blocks.get(block ?? "")?.solid === false;
  const first = ray.distance > 1e-9 ? world.raycast(ray) : undefined;
  return first === undefined || (isSoft(first) && world.raycastAll(ray).every(isSoft));
}
