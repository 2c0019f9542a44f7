import { TICK_MS } from "../../math/lattice.ts";
import type { Random } from "../../math/random.ts";
import type { Disk } from "../disk.ts";
import { watch } from "./watch.ts";

export type Outage = "restarts" | "crashesBeforeWrite" | "crashesAfterWrite";

/** Decides when the server stops: one crash on each side of a write, and up to two more stops of any sort. */
export class Outages {
  private readonly disk: Disk;
  private readonly planned: { readonly outage: Outage; readonly fromTick: number }[];
  private hasWritten = false;

  constructor(disk: Disk, random: Random, ticks: number) {
    const crashes: Outage[] = ["crashesBeforeWrite", "crashesAfterWrite"];
    const more = Array.from({ length: random.int(0, 2) }, () =>
      random.pick<Outage>(["restarts", "restarts", ...crashes]),
    );
    this.disk = disk;
    this.planned = [...crashes, ...more].map((outage) => ({ outage, fromTick: random.int(1, ticks) }));
    this.planned.sort((a, b) => a.fromTick - b.fromTick);
    watch(disk.store, "write", () => () => {
      this.hasWritten = true;
    });
  }

  get areOver(): boolean {
    return this.planned.length === 0;
  }

  beforeTick(tick: number): void {
    this.hasWritten = false;
    // A write that takes no time has no moment at which it is under way.
    if (this.awaited(tick) === "crashesBeforeWrite") this.disk.delayMs ||= TICK_MS;
  }

  /** The outage that is due after a tick, if any. */
  take(tick: number): Outage | undefined {
    const outage = this.awaited(tick);
    const isDue = { restarts: true, crashesBeforeWrite: this.disk.isWriting, crashesAfterWrite: this.hasWritten };
    return outage && isDue[outage] ? this.planned.shift()?.outage : undefined;
  }

  private awaited(tick: number): Outage | undefined {
    const [next] = this.planned;
    return next?.fromTick <= tick ? next.outage : undefined;
  }
}
