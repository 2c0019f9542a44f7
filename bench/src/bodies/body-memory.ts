import type { Side } from "../harness/benchmark.ts";
import { allocatedBytes, retainedBytes } from "../harness/memory.ts";
import type { Figure } from "../harness/report.ts";
import { Landscape } from "../workloads/landscape.ts";
import { createWorld, KEEPING_NOTHING } from "../workloads/landscape-world.ts";
import { type March, startingPlaces, WALKER_COUNT } from "./march.ts";
import type { OurCrowd } from "./our-crowd.ts";

const MAX_BODY_BYTES = 400;
/** The smallest object takes 12 bytes, so a mean under 1 is the tick's own overhead and not a cost of each body. */
const MAX_ALLOCATED_BYTES = 1;
/** Enough that code which V8 happens to compile meanwhile adds little to each. */
const WATCHED_TICKS = 256;

/** `march` must be warm, because code that is not yet optimised boxes its numbers. */
export function measureAllocation(row: string, march: March<OurCrowd>): Figure {
  const { server } = march.crowd.rig;
  // Turning is the game's doing, and makes an array for each call to `walk`.
  const tickAlone: Side = {
    before() {
      march.before();
      march.turn();
      // A change between ticks has the recorder take a snapshot, which would otherwise fall inside the step.
      server.hash();
    },
    run: () => server.simulate(),
    after() {
      server.replicate();
      server.checkpoint();
    },
  };
  const value = allocatedBytes(tickAlone, WATCHED_TICKS) / WALKER_COUNT;
  return { label: `Allocated per body in a step of ${row}`, value, unit: "bytes", limit: MAX_ALLOCATED_BYTES };
}

/** Includes each body's handle, its share of the index, and the room that growing tables leave spare. */
export async function measureBody(seed: number): Promise<Figure> {
  const landscape = new Landscape(seed);
  const subject = { rig: await createWorld(landscape, KEEPING_NOTHING), places: startingPlaces(landscape, seed) };
  const bytes = await retainedBytes(subject, ({ rig, places }) => {
    for (const at of places) rig.world.spawn("walker", { at });
    rig.step(2);
    rig.hash();
  });
  return { label: "Memory of a plain body", value: bytes / WALKER_COUNT, unit: "bytes", limit: MAX_BODY_BYTES };
}
