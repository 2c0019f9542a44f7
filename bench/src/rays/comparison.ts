import { distance, type Hit, type ReadonlyVec3 } from "keelstone";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import type { RayBatch } from "../workloads/ray-batch.ts";
import type { OurCaster, PeerCaster } from "./casters.ts";

const ROUNDING_BLOCKS = 1e-9;

/**
 * Casts every ray on both sides, after a timed run of each, and returns how many hit and how many reached ground that
 * is not loaded. The peer has only air there, so it must miss with those.
 */
export function compare(ours: OurCaster, peer: PeerCaster, rays: RayBatch): { hits: number; unloaded: number } {
  let hits = 0;
  let unloaded = 0;
  for (let ray = 0; ray < rays.count; ray++) {
    const hit = ours.cast(ray);
    const peerHits = peer.cast(ray);
    const isSame = hit === undefined || hit.unloaded ? !peerHits : peerHits && isSameHit(hit, peer, rays.from);
    if (!isSame) {
      const theirs = peerHits ? `a hit at [${peer.point}]` : "a miss";
      throw new WrongAnswer(`from [${rays.from}] along [${rays.direction}]: ${JSON.stringify(hit)} against ${theirs}`);
    }
    if (peerHits) hits++;
    if (hit?.unloaded) unloaded++;
  }
  if (ours.hits !== hits || peer.hits !== hits) {
    throw new WrongAnswer(`expected ${hits} hits in the timed runs, got ${ours.hits} and the peer's ${peer.hits}`);
  }
  return { hits, unloaded };
}

function isSameHit(hit: Hit, { point, normal }: PeerCaster, from: ReadonlyVec3): boolean {
  const isSameFace = normal.every(
    (out, axis) => out === hit.normal[axis] && Math.floor(point[axis] - out / 2) === hit.cell?.[axis],
  );
  return isSameFace && Math.abs(distance(from, point) - hit.distance) <= ROUNDING_BLOCKS;
}
