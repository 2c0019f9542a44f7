import { ABSENT } from "../math/cell-table.ts";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import { FACE_NORMALS, Ray } from "../math/ray.ts";
import { type Box, gap, type ReadonlyVec3 } from "../math/vector.ts";
import { checkNumber, checkObject, checkVec3, expected, fail } from "../schema/checks.ts";
import { type ColliderHit, ColliderRaycaster } from "../space/collider-ray.ts";
import type { Mask } from "../space/layers.ts";
import { RegionSearch } from "../space/region-search.ts";
import { PLACE } from "../space/space.ts";
import { type GridHit, GridRaycaster, UNLOADED } from "../voxel/grid-ray.ts";
import { forEachBlockNear } from "../voxel/grid-region.ts";
import type { Entity } from "./entity.ts";
import type { BoxQuery, Contents, Found, Hit, RayQuery, SphereQuery } from "./query-types.ts";
import type { Tables } from "./tables.ts";

export const MAX_RAY_BLOCKS = 65_536;
/** The most cells that one box or sphere may search for blocks: a cube 256 on a side, with its rim. */
export const MAX_QUERY_CELLS = 20_000_000;
/** Queries may start and reach outside the world, as far as the index can count. */
const QUERY_LIMIT_BLOCKS = 4 * WORLD_LIMIT_BLOCKS;

/** How a region meets a box given as six faces: the distance to it, or Infinity if they do not meet. */
type Measure = (faces: Float64Array) => number;

/** Rays, boxes, spheres and nearest, over blocks and entities together. */
export class Queries {
  private readonly tables: Tables;
  private readonly ray = new Ray();
  private readonly gridRay: GridRaycaster;
  private readonly colliderRay: ColliderRaycaster;
  private readonly search: RegionSearch;
  private readonly faces = new Float64Array(6);

  constructor(tables: Tables) {
    this.tables = tables;
    this.gridRay = new GridRaycaster(tables.grid, this.ray);
    this.colliderRay = new ColliderRaycaster(tables.space, tables.entities, this.ray);
    this.search = new RegionSearch(tables.space, tables.entities);
  }

  raycast(query: RayQuery): Hit | undefined {
    const mask = this.aim(query);
    const hitsGround = mask.blocks && this.gridRay.cast();
    if (mask.entities && this.colliderRay.cast(mask, query.ignore?.slot ?? ABSENT)) {
      return this.entityHit(this.colliderRay.hit);
    }
    return hitsGround ? this.blockHit(this.gridRay.hit) : undefined;
  }

  raycastAll(query: RayQuery): Hit[] {
    const mask = this.aim(query);
    const blocks: GridHit[] = [];
    const colliders: ColliderHit[] = [];
    if (mask.blocks && this.gridRay.cast(blocks)) blocks.push(this.gridRay.hit);
    if (mask.entities) this.colliderRay.cast(mask, query.ignore?.slot ?? ABSENT, colliders);
    const { ids } = this.tables.entities;
    colliders.sort((a, b) => ids[a.slot] - ids[b.slot]);
    const hits = [...colliders.map((hit) => this.entityHit(hit)), ...blocks.map((hit) => this.blockHit(hit))];
    return hits.filter((hit) => hit.distance <= this.ray.limit).sort((a, b) => a.distance - b.distance);
  }

  box(query: BoxQuery): Contents {
    const { min, max } = checkObject(query, "queryBox");
    checkBox(min, max, "queryBox");
    const mask = this.tables.game.layers.mask(query.mask, "queryBox.mask");
    const region: Box = { min: [min[0], min[1], min[2]], max: [max[0], max[1], max[2]] };
    const measure: Measure = (faces) => {
      for (let axis = 0; axis < 3; axis++)
        if (faces[axis] >= max[axis] || faces[axis + 3] <= min[axis]) return Infinity;
      return 0;
    };
    const { search, faces } = this;
    let kept = 0;
    for (let index = 0, count = this.findColliders(region, mask); index < count; index++) {
      this.tables.space.copyFaces(search.found[index], faces);
      if (measure(faces) === 0) search.found[kept++] = search.found[index];
    }
    return this.contents(kept, query.ignore, region, mask, measure);
  }

  sphere(query: SphereQuery): Contents {
    const mask = this.checkSphere(query, "querySphere");
    const { centre, radius } = query;
    const region = around(centre, radius);
    const count = this.keepWithin(this.findColliders(region, mask), centre, radius);
    return this.contents(count, query.ignore, region, mask, measureFrom(centre, radius));
  }

  /** Searches ever larger spheres, so the work follows the distance to the answer and not the radius allowed. */
  nearest(query: SphereQuery): Found | undefined {
    const mask = this.checkSphere(query, "nearest");
    if (mask.blocks) checkCellCount(around(query.centre, query.radius));
    for (let radius = Math.min(3, query.radius); ; radius = Math.min(2 * radius, query.radius)) {
      const found = this.nearestWithin(query, radius, mask);
      if (found !== undefined || radius === query.radius) return found;
    }
  }

  private aim(query: RayQuery): Mask {
    const from = checkVec3(checkObject(query, "raycast").from, "raycast.from", QUERY_LIMIT_BLOCKS);
    const direction = checkVec3(query.direction, "raycast.direction", 1e100);
    const distance = checkNumber(query.distance, "raycast.distance", 0, MAX_RAY_BLOCKS);
    if (Math.abs(direction[0]) + Math.abs(direction[1]) + Math.abs(direction[2]) < 1e-100) {
      expected("raycast.direction", "a direction that is not zero", direction);
    }
    this.ray.aim(from[0], from[1], from[2], direction[0], direction[1], direction[2], distance);
    return this.tables.game.layers.mask(query.mask, "raycast.mask");
  }

  private entityHit({ distance, face, slot }: ColliderHit): Hit {
    const entity = this.tables.handles[slot];
    const point = this.ray.pointAt(distance);
    return {
      distance,
      entity,
      block: undefined,
      cell: undefined,
      point,
      normal: FACE_NORMALS[face + 1],
      unloaded: false,
    };
  }

  private blockHit({ distance, face, x, y, z, state }: GridHit): Hit {
    const unloaded = state === UNLOADED;
    const block = unloaded ? undefined : this.tables.grid.palette.entries[state].state.name;
    const point = this.ray.pointAt(distance);
    return { distance, entity: undefined, block, cell: [x, y, z], point, normal: FACE_NORMALS[face + 1], unloaded };
  }

  private checkSphere(query: SphereQuery, path: "querySphere" | "nearest"): Mask {
    const names = path === "nearest" ? NEAREST_PATHS : SPHERE_PATHS;
    checkVec3(checkObject(query, path).centre, names.centre, QUERY_LIMIT_BLOCKS);
    checkNumber(query.radius, names.radius, 0, QUERY_LIMIT_BLOCKS);
    return this.tables.game.layers.mask(query.mask, names.mask);
  }

  private findColliders(region: Box, mask: Mask): number {
    if (!mask.entities) return 0;
    this.search.setRegion(region);
    this.search.search(mask);
    return this.search.count;
  }

  /** Keeps the found colliders that a sphere touches, and returns how many those are. */
  private keepWithin(count: number, centre: ReadonlyVec3, radius: number): number {
    const { found } = this.search;
    const { places } = this.tables.space;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const row = found[index] * PLACE.stride;
      const half = places[row + PLACE.half];
      const x = gap(centre[0], places[row] - half, places[row] + half);
      const y = gap(centre[1], places[row + 1], places[row + 1] + places[row + PLACE.height]);
      const z = gap(centre[2], places[row + 2] - half, places[row + 2] + half);
      found[kept] = found[index];
      kept += +(x * x + y * y + z * z <= radius * radius);
    }
    return kept;
  }

  private contents(count: number, ignore: Entity | undefined, region: Box, mask: Mask, measure: Measure): Contents {
    const { found } = this.search;
    const { handles } = this.tables;
    const contents: Contents = { entities: [], blocks: [], unloaded: false };
    this.tables.entities.sortById(found, count);
    for (let index = 0; index < count; index++) {
      if (handles[found[index]] !== ignore) contents.entities.push(handles[found[index]]);
    }
    if (mask.blocks) contents.unloaded = this.measureBlocks(region, measure, (found) => contents.blocks.push(found));
    return contents;
  }

  private nearestWithin({ centre, ignore }: SphereQuery, radius: number, mask: Mask): Found | undefined {
    const region = around(centre, radius);
    const measure = measureFrom(centre, radius);
    let best: Found | undefined;
    for (let index = 0, count = this.findColliders(region, mask); index < count; index++) {
      const entity = this.tables.handles[this.search.found[index]];
      this.tables.space.copyFaces(entity.slot, this.faces);
      const distance = entity === ignore ? Infinity : measure(this.faces);
      if (
        distance < (best?.distance ?? Infinity) ||
        (distance === best?.distance && entity.id < (best.entity?.id ?? 0))
      ) {
        best = { distance, entity, block: undefined, cell: undefined };
      }
    }
    if (!mask.blocks) return best;
    this.measureBlocks(region, measure, (found, distance) => {
      if (distance < (best?.distance ?? Infinity)) best = { distance, entity: undefined, ...found };
    });
    return best;
  }

  /** Visits the blocks that a region meets, and returns whether any of it is not loaded. */
  private measureBlocks(
    region: Box,
    measure: Measure,
    visit: (found: Contents["blocks"][0], distance: number) => void,
  ): boolean {
    const { faces } = this;
    checkCellCount(region);
    return forEachBlockNear(this.tables.grid, region, (x, y, z, { boxes, state }) => {
      let distance = Infinity;
      for (let at = 0; at < boxes.length; at += 6) {
        for (let side = 0; side < 6; side++)
          faces[side] = boxes[at + side] + (side % 3 === 0 ? x : side % 3 === 1 ? y : z);
        distance = Math.min(distance, measure(faces));
      }
      if (distance !== Infinity) visit({ block: state.name, cell: [x, y, z] }, distance);
    });
  }
}

const SPHERE_PATHS = { centre: "querySphere.centre", radius: "querySphere.radius", mask: "querySphere.mask" };
const NEAREST_PATHS = { centre: "nearest.centre", radius: "nearest.radius", mask: "nearest.mask" };

export function checkBox(min: ReadonlyVec3, max: ReadonlyVec3, path: string): void {
  checkVec3(min, `${path}.min`, QUERY_LIMIT_BLOCKS);
  checkVec3(max, `${path}.max`, QUERY_LIMIT_BLOCKS);
  if (min[0] > max[0] || min[1] > max[1] || min[2] > max[2]) expected(`${path}.max`, "no part below that of min", max);
}

function checkCellCount({ min, max }: Box): void {
  const cells = (max[0] - min[0] + 2) * (max[1] - min[1] + 2) * (max[2] - min[2] + 2);
  if (cells > MAX_QUERY_CELLS)
    fail("query", `it would search ${Math.ceil(cells)} cells for blocks, and the limit is ${MAX_QUERY_CELLS}`);
}

/** A box around a sphere, a hair larger so that rounding cannot cut off what the sphere touches. */
function around(centre: ReadonlyVec3, radius: number): Box {
  const reach = radius + 1e-6;
  return {
    min: [centre[0] - reach, centre[1] - reach, centre[2] - reach],
    max: [centre[0] + reach, centre[1] + reach, centre[2] + reach],
  };
}

function measureFrom(centre: ReadonlyVec3, radius: number): Measure {
  return (faces) => {
    const x = gap(centre[0], faces[0], faces[3]);
    const y = gap(centre[1], faces[1], faces[4]);
    const z = gap(centre[2], faces[2], faces[5]);
    const squared = x * x + y * y + z * z;
    return squared <= radius * radius ? Math.sqrt(squared) : Infinity;
  };
}
