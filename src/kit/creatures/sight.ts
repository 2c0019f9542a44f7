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
const BLOCKS = ["blocks"] as const;

export function isThere(other: KitEntity | undefined): other is KitEntity {
  return other?.exists === true && !other.has("hidden") && other.get("health")?.points !== 0;
}

export function sees({ world, entity, creature }: Agent<Own>, other: KitEntity): boolean {
  return isThere(other) && entity.distanceTo(other) <= creature.sight && isClear(world, entity.eye, other.eye);
}

function foesNear({ world, entity }: Agent<Own>, radius: number): KitEntity[] | undefined {
  return entity.get("memory")?.entries.flatMap(({ of, what, untilTick }) => {
    const foe = what === HARM && untilTick > world.tick ? world.entity(of) : undefined;
    return foe && entity.distanceTo(foe) <= radius ? foe : [];
  });
}

export function nearestSeen(
  agent: Agent<Own>,
  { among, that, within = Infinity }: Lookout<Own>,
): KitEntity | undefined {
  const { world, entity, creature } = agent;
  const radius = Math.min(within, creature.sight);
  const centre = entity.eye;
  const { entities } = world.querySphere({ centre, radius, mask: among ?? creature.playerLayers, ignore: entity });
  const foes = among === undefined ? foesNear(agent, radius) : undefined;
  if (entities.length === 0 && foes === undefined) return undefined;
  return [...new Set([...entities, ...(foes ?? [])])]
    .filter((other) => isThere(other) && (that === undefined || that(other, agent)))
    .map((other) => ({ other, blocks: distance(centre, other.position) }))
    .sort((a, b) => a.blocks - b.blocks || a.other.id - b.other.id)
    .slice(0, MOST_RAYS)
    .find(({ other }) => isClear(world, centre, other.eye))?.other;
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
