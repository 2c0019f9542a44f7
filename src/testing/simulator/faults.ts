import type { Client } from "../../client/client.ts";
import { TICK_MS } from "../../math/lattice.ts";
import type { Random } from "../../math/random.ts";
import type { Rig } from "../rig.ts";

const FAULTS = [
  ...(["latencyChanges", "stalls", "hiddenTabs", "disconnects", "departures", "lateChunks", "slowDisks"] as const),
  ...([
    "readFaults",
    "writeFaults",
    "restarts",
    "crashesBeforeWrite",
    "crashesAfterWrite",
    "floods",
    "falseClaims",
  ] as const),
];

/** How many times each fault was injected. */
export type Tally = Record<(typeof FAULTS)[number], number>;

export const DISK_FAULT = "the simulated disk has failed";

export function emptyTally(): Tally {
  return Object.fromEntries(FAULTS.map((name) => [name, 0])) as Tally;
}

export function chunkDelayMs(random: Random, tally: Tally): number {
  if (random.next() > 0.15) return 0;
  tally.lateChunks++;
  return random.between(0, random.pick([300, 300, 3000]));
}

/** Troubles the clients' lines and the disk, each for a seeded while. */
export class Faults {
  private readonly rig: Rig;
  private readonly clients: readonly Client[];
  private readonly random: Random;
  private readonly tally: Tally;
  /** What ends each fault that is under way, by what it troubles. */
  private readonly mends = new Map<unknown, { dueTick: number; mend(): void }>();
  private tick = 0;

  constructor(rig: Rig, clients: readonly Client[], random: Random, tally: Tally) {
    this.rig = rig;
    this.clients = clients;
    this.random = random;
    this.tally = tally;
  }

  /** Call before each tick. */
  inject(): void {
    this.tick++;
    for (const [subject, { dueTick, mend }] of this.mends) {
      if (dueTick > this.tick) continue;
      this.mends.delete(subject);
      mend();
    }
    for (const client of this.clients) if (!this.mends.has(client)) this.troubleLine(client);
    this.troubleDisk();
  }

  private strikes(fault: keyof Tally, everyTicks: number): boolean {
    if (this.random.next() * everyTicks >= 1) return false;
    this.tally[fault]++;
    return true;
  }

  /** Most faults are brief, and some outlast the engine's patience. */
  private lasts(subject: unknown, maxTicks: number, mend: () => void): number {
    const ticks = this.random.int(1, this.random.pick([12, maxTicks]));
    this.mends.set(subject, { dueTick: this.tick + ticks, mend });
    return ticks;
  }

  private troubleLine(client: Client): void {
    const { rig, random } = this;
    const line = rig.line(client);
    if (client.status === "closed") this.lasts(client, 30, () => rig.reconnect(client));
    else if (this.strikes("latencyChanges", 300)) {
      line.roundTripMs = random.between(0, random.pick([60, 60, 150, 400]));
      line.jitterMs = random.between(0, random.pick([0, 20, 100]));
    } else if (this.strikes("stalls", 500)) {
      const ms = TICK_MS * this.lasts(client, 90, () => {});
      for (const pipe of random.pick([[line.toServer], [line.toClient], [line.toServer, line.toClient]]))
        pipe.stall(ms);
    } else if (this.strikes("hiddenTabs", 900)) {
      line.paused = true;
      this.lasts(client, 200, () => Object.assign(line, { paused: false }));
    } else if (this.strikes("disconnects", 900)) {
      // The server may hear of it only after the client is back, which then takes its own character over.
      if (random.next() < 0.3) line.toServer.stall(random.between(0, 2000));
      for (const pipe of [line.toServer, line.toClient]) pipe.cut();
      line.unreachable = true;
      this.lasts(client, 600, () => Object.assign(line, { unreachable: false }));
    } else if (this.strikes("departures", 1500)) {
      client.close();
      this.lasts(client, 200, () => rig.reconnect(client));
    }
  }

  private troubleDisk(): void {
    const { disk } = this.rig;
    for (const [fault, setting, value, sound] of [
      ["slowDisks", "delayMs", this.random.between(1, 1500), 0],
      ["readFaults", "readFault", DISK_FAULT, undefined],
      ["writeFaults", "writeFault", DISK_FAULT, undefined],
    ] as const) {
      if (this.mends.has(fault) || !this.strikes(fault, 500)) continue;
      Object.assign(disk, { [setting]: value });
      this.lasts(fault, 200, () => Object.assign(disk, { [setting]: sound }));
    }
  }
}
