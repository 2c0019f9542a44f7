import { Vector4 } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { brightest, levelsOf, SUNLIGHT } from "../../mesh/light-levels.ts";
import { MAX_LIGHT } from "../../voxel/block-look.ts";
import type { MeshLink } from "./mesh-link.ts";

const ASK_EVERY_SECONDS = 0.1;
const EASE_SECONDS = 0.12;

/** The light where something is. Only the worker has the grids' light, so it is a moment old. */
export class Probe {
  /** Red, green, blue and the sky's level, each from 0 to 1. */
  readonly light = new Vector4(0, 0, 0, 1);
  /** In the world. */
  at: ReadonlyVec3 = [0, 0, 0];
  /** The grid of the hull that it is on, and its place in that. */
  aboard: { grid: number; at: ReadonlyVec3 } | undefined;
  wanted: Vector4 | undefined;
}

export class LightProbes {
  readonly all = new Set<Probe>();
  private readonly link: MeshLink;
  private readonly terrainGrid: number;
  private asked: Probe[] | undefined;
  private waitSeconds = 0;

  constructor(link: MeshLink, terrainGrid: number) {
    this.link = link;
    this.terrainGrid = terrainGrid;
    link.onLight = (lights) => this.take(lights);
  }

  add(): Probe {
    const probe = new Probe();
    this.all.add(probe);
    this.waitSeconds = 0;
    return probe;
  }

  /** Call once the probes are in place. */
  update(elapsedSeconds: number): void {
    const share = 1 - Math.exp(-elapsedSeconds / EASE_SECONDS);
    for (const { light, wanted } of this.all) if (wanted) light.lerp(wanted, share);
    this.waitSeconds -= elapsedSeconds;
    if (this.asked || this.waitSeconds > 0) return;
    this.waitSeconds = ASK_EVERY_SECONDS;
    this.asked = [...this.all];
    const cell = (grid: number, [x, y, z]: ReadonlyVec3) =>
      [grid, Math.floor(x), Math.floor(y), Math.floor(z)] as const;
    const cells = this.asked.flatMap(({ at, aboard }) => [
      cell(this.terrainGrid, at),
      cell(aboard?.grid ?? -1, aboard?.at ?? at),
    ]);
    this.link.send(() => [{ type: "probe", cells }]);
  }

  /** Aboard, a roof of either grid keeps the sun off, and a lamp of either gives light. */
  private take(lights: readonly number[]): void {
    for (const [index, probe] of (this.asked ?? []).entries()) {
      const [terrain, hull] = [lights[2 * index], lights[2 * index + 1]];
      const light = (brightest(terrain, hull) & ~SUNLIGHT) | Math.min(terrain & SUNLIGHT, hull & SUNLIGHT);
      const wanted = new Vector4(...levelsOf(light)).divideScalar(MAX_LIGHT);
      if (probe.wanted === undefined) probe.light.copy(wanted);
      probe.wanted = wanted;
    }
    this.asked = undefined;
  }
}
