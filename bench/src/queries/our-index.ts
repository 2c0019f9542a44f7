import type { Entity, World } from "keelstone";
import type { RayBatch } from "../workloads/ray-batch.ts";
import type { SpatialIndex } from "./playback.ts";
import { ENTITY_COUNT, RADIUS_BLOCKS } from "./script.ts";

export class OurIndex implements SpatialIndex<Entity> {
  readonly entities: readonly Entity[];
  private readonly world: World;
  private readonly numbers: Map<Entity, number>;

  constructor(world: World, positions: Float64Array) {
    this.world = world;
    this.entities = Array.from({ length: ENTITY_COUNT }, (_, entity) =>
      world.spawn("walker", { at: [positions[3 * entity], positions[3 * entity + 1], positions[3 * entity + 2]] }),
    );
    this.numbers = new Map(this.entities.map((entity, number) => [entity, number]));
  }

  moveAll(positions: Float64Array): void {
    const { entities } = this;
    for (let entity = 0, at = 0; entity < entities.length; entity++, at += 3) {
      entities[entity].teleport([positions[at], positions[at + 1], positions[at + 2]]);
    }
  }

  firstHit({ from, direction, lengthBlocks }: RayBatch): Entity | undefined {
    return this.world.raycast({ from, direction, distance: lengthBlocks, mask: ["walker"] })?.entity;
  }

  within(x: number, y: number, z: number): Entity[] {
    return this.world.querySphere({ centre: [x, y, z], radius: RADIUS_BLOCKS, mask: ["walker"] }).entities;
  }

  numberOf(entity: Entity): number {
    return this.numbers.get(entity) ?? -1;
  }
}
