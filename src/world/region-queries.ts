import { clamp, gap, length3, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { checkNumber, checkObject, checkVec3, expected, fail } from "../schema/checks.ts";
import type { Frame } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import { RegionSearch } from "../space/region-search.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import { forEachBlockNear, forEachChunk } from "../voxel/grid-region.ts";
import type { Entity } from "./entity.ts";
import { BOX_FIELDS, checkExtras, SPHERE_FIELDS } from "./query-fields.ts";
import { type BoxQuery, type Contents, type Found, QUERY_LIMIT_BLOCKS, type SphereQuery } from "./query-types.ts";
import { BoxRegion, type Region, SphereRegion } from "./regions.ts";
import type { Tables } from "./tables.ts";

/** The most cells that one box or sphere may search for blocks: a cube 256 on a side, with its rim. */
export const MAX_QUERY_CELLS = 20_000_000;

const SPHERE_PATHS = {
  query: "querySphere",
  centre: "querySphere.centre",
  radius: "querySphere.radius",
  mask: "querySphere.mask",
};
const NEAREST_PATHS = { query: "nearest", centre: "nearest.centre", radius: "nearest.radius", mask: "nearest.mask" };

type FoundBlock = Contents["blocks"][0];

export function checkBox(min: ReadonlyVec3, max: ReadonlyVec3, path: string): void {
  checkVec3(min, `${path}.min`, QUERY_LIMIT_BLOCKS);
  checkVec3(max, `${path}.max`, QUERY_LIMIT_BLOCKS);
  if (min[0] > max[0] || min[1] > max[1] || min[2] > max[2]) expected(`${path}.max`, "no part below that of min", max);
}

/** Boxes, spheres and nearest, over the terrain and every hull, for blocks and entities together. */
export class RegionQueries {
  private readonly tables: Tables;
  private readonly search: RegionSearch;
  private readonly sphereRegion = new SphereRegion();
  private readonly boxRegion = new BoxRegion();
  private readonly faces = new Float64Array(6);
  /** The hulls that the region reaches, and then the terrain. */
  private readonly frames: Frame[] = [];
  private frameCount = 0;

  constructor(tables: Tables) {
    this.tables = tables;
    this.search = new RegionSearch(tables.space, tables.entities);
    this.search.isOrdered = true;
  }

  box(query: BoxQuery): Contents {
    const { min, max, on } = checkObject(query, "queryBox");
    checkBox(min, max, "queryBox");
    checkExtras(query, "queryBox", BOX_FIELDS, 3);
    this.boxRegion.set(min, max, this.tables.fleet.frameFor(on, "queryBox.on"));
    return this.contents(this.boxRegion, this.tables.game.layers.mask(query.mask, "queryBox.mask"), query.ignore);
  }

  sphere(query: SphereQuery): Contents {
    return this.contents(this.sphereRegion, this.setSphere(query, SPHERE_PATHS), query.ignore);
  }

  /** Searches ever larger spheres, so the work follows the distance to the answer and not the radius allowed. */
  nearest(query: SphereQuery): Found | undefined {
    const sphere = this.sphereRegion;
    const mask = this.setSphere(query, NEAREST_PATHS);
    this.findFrames(sphere, mask);
    for (sphere.radius = Math.min(3, query.radius); ; sphere.radius = Math.min(2 * sphere.radius, query.radius)) {
      const found = this.nearestWithin(sphere, mask, query.ignore);
      if (found === undefined && sphere.radius < query.radius) continue;
      const unknown = mask.blocks || mask.fluids ? this.nearestUnknown(found?.distance ?? query.radius) : undefined;
      if (found && unknown) found.unloaded = true;
      return found ?? unknown;
    }
  }

  /** The nearest ground that is not loaded, if it is less than `withinBlocks` from the sphere's centre. */
  private nearestUnknown(withinBlocks: number): Found | undefined {
    const { grid } = this.tables;
    const centre = [...this.sphereRegion.centre];
    const corner = (sign: number): Vec3 => centre.map((part) => Math.floor(part + sign * withinBlocks)) as Vec3;
    let best: Found | undefined;
    forEachChunk({ min: corner(-1), max: corner(1) }, (x, y, z) => {
      const low = [x * CHUNK_SIZE, y * CHUNK_SIZE, z * CHUNK_SIZE];
      const high = [low[0] + CHUNK_SIZE, Math.min(low[1] + CHUNK_SIZE, grid.ceiling), low[2] + CHUNK_SIZE];
      if (high[1] <= low[1] || grid.find(x, y, z) !== undefined) return;
      const distance = length3(...(centre.map((part, axis) => gap(part, low[axis], high[axis])) as Vec3));
      if (distance >= (best?.distance ?? withinBlocks)) return;
      const cell = centre.map((part, axis) => clamp(Math.floor(part), low[axis], high[axis] - 1)) as Vec3;
      best = { distance, entity: undefined, block: undefined, cell, hull: undefined, unloaded: true };
    });
    return best;
  }

  private setSphere(query: SphereQuery, paths: typeof SPHERE_PATHS): Mask {
    const centre = checkVec3(checkObject(query, paths.query).centre, paths.centre, QUERY_LIMIT_BLOCKS);
    const own = this.sphereRegion.centre;
    own[0] = centre[0];
    own[1] = centre[1];
    own[2] = centre[2];
    this.sphereRegion.radius = checkNumber(query.radius, paths.radius, 0, QUERY_LIMIT_BLOCKS);
    checkExtras(query, paths.query, SPHERE_FIELDS, 3);
    return this.tables.game.layers.mask(query.mask, paths.mask);
  }

  private findFrames(region: Region, mask: Mask): void {
    const { terrain, hulls } = this.tables.space;
    const around = this.search.region;
    if (mask.blocks || mask.fluids || hulls.all.length > 0) region.enter(terrain, around);
    const cells = (around[3] - around[0] + 2) * (around[4] - around[1] + 2) * (around[5] - around[2] + 2);
    if ((mask.blocks || mask.fluids) && cells > MAX_QUERY_CELLS) {
      fail("query", `it would search ${Math.ceil(cells)} cells for blocks, and the limit is ${MAX_QUERY_CELLS}`);
    }
    this.frameCount = hulls.all.length === 0 ? 0 : hulls.near(around, this.frames);
    this.frames[this.frameCount++] = terrain;
  }

  private contents(region: Region, mask: Mask, ignore: Entity | undefined): Contents {
    this.findFrames(region, mask);
    const entities = mask.entities ? this.listEntities(region, mask, ignore) : [];
    const contents: Contents = { entities, blocks: [], unloaded: false };
    if (mask.blocks || mask.fluids) this.addBlocks(region, mask, contents);
    return contents;
  }

  private addBlocks(region: Region, mask: Mask, contents: Contents): void {
    contents.unloaded = this.measureBlocks(region, mask, (found) => contents.blocks.push(found));
  }

  private listEntities(region: Region, mask: Mask, ignore: Entity | undefined): Entity[] {
    const { handles } = this.tables;
    let count = 0;
    for (let index = 0; index < this.frameCount; index++)
      count = this.addColliders(region, this.frames[index], mask, count);
    const list = pick(handles, this.search.found, count);
    const ignored = ignore === undefined ? -1 : list.indexOf(ignore);
    if (ignored >= 0) list.splice(ignored, 1);
    return list;
  }

  /** Adds the colliders of one frame that the region meets to the first `known` found, and returns the new count. */
  private addColliders(region: Region, frame: Frame, mask: Mask, known: number): number {
    const { search, faces } = this;
    const { space } = this.tables;
    region.enter(frame, search.region);
    const isExact = region.aim(search);
    search.search(frame, mask, known);
    if (isExact) return search.count;
    const { found } = search;
    let kept = known;
    for (let index = known; index < search.count; index++) {
      space.copyFaces(found[index], faces);
      found[kept] = found[index];
      kept += +(region.measure(faces) <= region.limit);
    }
    return kept;
  }

  private nearestWithin(region: Region, mask: Mask, ignore: Entity | undefined): Found | undefined {
    const { handles, space } = this.tables;
    let best: Found | undefined;
    let least = Infinity;
    for (let index = 0; mask.entities && index < this.frameCount; index++) {
      for (let at = this.addColliders(region, this.frames[index], mask, 0) - 1; at >= 0; at--) {
        const entity = handles[this.search.found[at]];
        space.copyFaces(entity.slot, this.faces);
        const squared = region.measure(this.faces);
        if (entity === ignore || squared > least || (squared === least && entity.id > (best?.entity?.id ?? 0)))
          continue;
        least = squared;
        best = {
          distance: Math.sqrt(squared),
          entity,
          block: undefined,
          cell: undefined,
          hull: undefined,
          unloaded: false,
        };
      }
    }
    if (!mask.blocks && !mask.fluids) return best;
    this.measureBlocks(region, mask, ({ block, cell, hull }, squared) => {
      if (squared >= least) return;
      least = squared;
      best = { distance: Math.sqrt(squared), entity: undefined, block, cell, hull, unloaded: false };
    });
    return best;
  }

  /** Visits the blocks that a region meets, with their squared distances. Returns whether any of it is not loaded. */
  private measureBlocks(region: Region, mask: Mask, visit: (found: FoundBlock, squared: number) => void): boolean {
    const { faces } = this;
    const around = this.search.region;
    let unloaded = false;
    for (const frame of this.frames.slice(0, this.frameCount)) {
      const hull = this.tables.fleet.hulls.get(frame.id);
      region.enter(frame, around);
      const corner = (side: number): Vec3 =>
        [side, side + 1, side + 2].map((at) =>
          hull ? clamp(around[at], frame.bounds[at % 3], frame.bounds[(at % 3) + 3] + 1) : around[at],
        ) as Vec3;
      const isUnknown = forEachBlockNear(frame.grid, { min: corner(0), max: corner(3) }, (x, y, z, { boxes, type }) => {
        if (!(type.fluid ? mask.fluids : mask.blocks)) return;
        let squared = Infinity;
        for (let at = 0; at < boxes.length; at += 6) {
          for (let side = 0; side < 6; side++)
            faces[side] = boxes[at + side] + (side % 3 === 0 ? x : side % 3 === 1 ? y : z);
          squared = Math.min(squared, region.measure(faces));
        }
        if (squared <= region.limit) visit({ block: type.name, cell: [x, y, z], ...(hull && { hull }) }, squared);
      });
      unloaded ||= isUnknown;
    }
    return unloaded;
  }
}

/** The handles in the first `count` slots. V8 checks all three arrays in every turn, so a turn takes two. */
function pick(handles: readonly Entity[], slots: Int32Array, count: number): Entity[] {
  const list = new Array<Entity>(count);
  if (count > 0) list[count - 1] = handles[slots[count - 1]];
  for (let index = 1; index < count; index += 2) {
    const first = handles[slots[index - 1]];
    const second = handles[slots[index]];
    list[index - 1] = first;
    list[index] = second;
  }
  return list;
}
