import { median } from "../harness/race.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { createPeerFlier } from "./ngraph-flier.ts";
import { createOurFlier } from "./our-flier.ts";
import type { Scenario, VoxelMap } from "./voxel-map.ts";

const WARM_UP_MS = 750;
const TOLERANCE_BLOCKS = 1e-4;

type Flier = (scenario: Scenario, deadlineMs: number) => number | undefined;

interface Flight {
  readonly length: number | undefined;
  readonly ms: number;
}

export interface Outcome {
  /** The mean time of a search, over the scenarios that the peer got to. */
  readonly ours: number;
  readonly peer: number;
  readonly compared: number;
  /** Ours, over every scenario. */
  readonly oursOnAll: number;
  readonly lengths: number[];
}

/** Flies the scenarios in order, until they end or the time does. */
function flyAll(fly: Flier, scenarios: readonly Scenario[], allowedMs: number): Flight[] {
  const deadlineMs = performance.now() + allowedMs;
  const flights: Flight[] = [];
  for (const scenario of scenarios) {
    const startMs = performance.now();
    if (startMs > deadlineMs) break;
    flights.push({ length: fly(scenario, deadlineMs), ms: performance.now() - startMs });
  }
  return flights;
}

function meanMs(flights: readonly Flight[]): number {
  return flights.reduce((sum, { ms }) => sum + ms, 0) / flights.length;
}

function checkLengths({ name, scenarios }: VoxelMap, ours: readonly Flight[], peer: readonly Flight[]): void {
  for (const [index, { length }] of ours.entries()) {
    const others = { "the published length is": scenarios[index].published, "the peer finds": peer[index]?.length };
    for (const [source, other] of Object.entries(others)) {
      if (other !== undefined && other !== length && !(Math.abs(other - Number(length)) < TOLERANCE_BLOCKS))
        throw new WrongAnswer(`On ${name}, scenario ${index + 1}, we find ${length}, and ${source} ${other}.`);
    }
  }
}

/**
 * The peer needs many minutes for the larger maps, so it gets a time, and is compared on the scenarios that it reaches.
 * The one that it is cut off in counts as finished, which is in its favour.
 */
export async function raceOn(map: VoxelMap, peerMs: number): Promise<Outcome> {
  const { scenarios } = map;
  const [ours, peer] = [await createOurFlier(map), createPeerFlier(map)];
  for (const fly of [ours, peer])
    for (const endMs = performance.now() + WARM_UP_MS; performance.now() < endMs; )
      flyAll(fly, scenarios, endMs - performance.now());
  const all = flyAll(ours, scenarios, Infinity);
  const peers = flyAll(peer, scenarios, peerMs);
  const reached = scenarios.slice(0, peers.length);
  const rounds = [all.slice(0, peers.length), flyAll(ours, reached, Infinity), flyAll(ours, reached, Infinity)];
  checkLengths(map, all, peers);
  return {
    ours: median(rounds.map(meanMs)),
    peer: meanMs(peers),
    compared: peers.length,
    oursOnAll: meanMs(all),
    lengths: all.map(({ length }) => Number(length)),
  };
}
