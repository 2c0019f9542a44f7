import {
  checkList,
  checkObject,
  checkPosition,
  distance,
  fail,
  lookUp,
  type ReadonlyVec3,
  t,
  type Vec3,
} from "../../index.ts";
import { compileTable } from "../catalogue.ts";

export interface SiteDefinition {
  /** Where a traveller stands when it is there. */
  at: ReadonlyVec3;
  /** What players read. Its name by default. */
  label?: string;
  /** Where a ferry's origin is when it has docked, and its yaw. Passengers wait at `landing`, or else at the site. */
  berth?: { at: ReadonlyVec3; yaw?: number; landing?: ReadonlyVec3 };
}

/** It goes both ways, and is straight between its points. */
export interface RoadDefinition {
  from: string;
  to: string;
  via?: readonly ReadonlyVec3[];
}

export interface Site extends SiteDefinition {
  readonly name: string;
  readonly label: string;
  /** By the site that each leads to. */
  readonly roads: Map<string, Road>;
}

export const SITE_NAME = t.string({ max: 64 });
const MAX_SITES = 4096;
const MAX_ROAD_POINTS = 4096;

const enum ROW {
  mark = 3,
  stride = 4,
}

/** A line through some points, measured in blocks from the first. */
export class Road {
  readonly length: number;
  /** For each point: x, y, z, and how far along it is. */
  private readonly rows: number[] = [];

  constructor(points: readonly ReadonlyVec3[]) {
    let blocks = 0;
    for (const [at, point] of points.entries()) {
      blocks += distance(points[at - 1] ?? point, point);
      this.rows.push(...point, blocks);
    }
    this.length = blocks;
  }

  pointAt(blocks: number): Vec3 {
    const { rows } = this;
    const to = this.endOfStretch(blocks);
    const from = to - ROW.stride;
    const share = Math.min(
      1,
      Math.max(0, blocks - rows[from + ROW.mark]) / (rows[to + ROW.mark] - rows[from + ROW.mark] || 1),
    );
    const along = (axis: number): number => rows[from + axis] + share * (rows[to + axis] - rows[from + axis]);
    return [along(0), along(1), along(2)];
  }

  /** How far along the first bend after `blocks` is, or the end. */
  bendAfter(blocks: number): number {
    return this.rows[this.endOfStretch(blocks) + ROW.mark];
  }

  /** How far along it is the point nearest to a place on the map. */
  progressAt([x, , z]: ReadonlyVec3): number {
    const { rows } = this;
    let [least, progress] = [Infinity, 0];
    for (let from = 0, to = ROW.stride; to < rows.length; from = to, to += ROW.stride) {
      const [dx, dz, px, pz] = [
        rows[to] - rows[from],
        rows[to + 2] - rows[from + 2],
        x - rows[from],
        z - rows[from + 2],
      ];
      const share = Math.min(1, Math.max(0, (px * dx + pz * dz) / (dx * dx + dz * dz || 1)));
      const gap = distance([px, 0, pz], [share * dx, 0, share * dz]);
      if (gap > least) continue;
      least = gap;
      progress = rows[from + ROW.mark] + share * (rows[to + ROW.mark] - rows[from + ROW.mark]);
    }
    return progress;
  }

  /** Where in `rows` the point is that ends the stretch. */
  private endOfStretch(blocks: number): number {
    let [low, high] = [1, this.rows.length / ROW.stride - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.rows[middle * ROW.stride + ROW.mark] > blocks) high = middle;
      else low = middle + 1;
    }
    return low * ROW.stride;
  }
}

/** A world's sites, and the ways between them. */
export class Atlas {
  readonly sites: ReadonlyMap<string, Site>;
  readonly all: readonly Site[];

  constructor(sites: Readonly<Record<string, SiteDefinition>> | undefined, roads: readonly RoadDefinition[] = []) {
    this.sites = compileTable(sites, "sites", (site, path, name) => {
      const { at, label = name, berth } = checkObject(site, path, ["at", "label", "berth"]);
      const point = (value: ReadonlyVec3, key: string): ReadonlyVec3 => checkPosition(value, `${path}.${key}`);
      if (berth !== undefined) {
        point(checkObject(berth, `${path}.berth`, ["at", "yaw", "landing"]).at, "berth.at");
        point(berth.landing ?? at, "berth.landing");
        t.number().check(berth.yaw ?? 0, `${path}.berth.yaw`);
      }
      SITE_NAME.check(name, "sites: a name");
      return { name, at: point(at, "at"), label: SITE_NAME.check(label, `${path}.label`), berth, roads: new Map() };
    });
    this.all = [...this.sites.values()];
    if (this.all.length > MAX_SITES) fail("sites", `there are ${this.all.length}, and the limit is ${MAX_SITES}`);
    for (const [index, road] of checkList(roads, "roads").entries()) this.addRoad(road, `roads[${index}]`);
  }

  site(name: string, path: string): Site {
    return lookUp(this.sites, name, "site", path);
  }

  /** The road between two sites, or a straight line for a flier or where there is none. */
  way(from: Site, to: Site, flies: boolean): Road {
    return (flies ? undefined : from.roads.get(to.name)) ?? new Road([from.at, to.at]);
  }

  nearest(at: ReadonlyVec3): Site {
    return this.all.reduce((best, site) => (distance(site.at, at) < distance(best.at, at) ? site : best));
  }

  private addRoad(road: RoadDefinition, path: string): void {
    const { via = [] } = checkObject(road, path, ["from", "to", "via"]);
    const [from, to] = [this.site(road.from, `${path}.from`), this.site(road.to, `${path}.to`)];
    if (from === to) fail(path, `it leads from ${from.name} to itself`);
    if (from.roads.has(to.name)) fail(path, `${from.name} and ${to.name} have a road already. Each goes both ways.`);
    const points = [from.at, ...t.list(t.vec3(), { max: MAX_ROAD_POINTS }).check(via, `${path}.via`), to.at];
    from.roads.set(to.name, new Road(points));
    to.roads.set(from.name, new Road(points.toReversed()));
  }
}
