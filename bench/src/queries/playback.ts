import type { Side } from "../harness/benchmark.ts";
import type { RayBatch } from "../workloads/ray-batch.ts";
import type { ScriptedTick } from "./script.ts";

/** One implementation of the queries. `Item` is how it names an entity. */
export interface SpatialIndex<Item> {
  moveAll(positions: Float64Array): void;
  /** The first entity along the batch's selected ray. Of two at one distance, the one that was added first. */
  firstHit(rays: RayBatch): Item | undefined;
  /** The entities whose colliders come within `RADIUS_BLOCKS` of a point. */
  within(x: number, y: number, z: number): Item[];
  /** Which of the script's entities an item is. */
  numberOf(item: Item): number;
}

/** Plays the script to an index, one tick in each run. */
export class Playback<Item> implements Side {
  /** Totals over all runs, so that the timed answers are used and can be compared. */
  hits = 0;
  found = 0;
  readonly index: SpatialIndex<Item>;
  private readonly script: readonly ScriptedTick[];
  private ticks = 0;

  constructor(index: SpatialIndex<Item>, script: readonly ScriptedTick[]) {
    this.index = index;
    this.script = script;
  }

  run(): void {
    const { index, script } = this;
    const { positions, rays, centres } = script[this.ticks++ % script.length];
    index.moveAll(positions);
    for (let ray = 0; ray < rays.count; ray++) {
      rays.select(ray);
      if (index.firstHit(rays) !== undefined) this.hits++;
    }
    for (let at = 0; at < centres.length; at += 3) {
      this.found += index.within(centres[at], centres[at + 1], centres[at + 2]).length;
    }
  }
}
