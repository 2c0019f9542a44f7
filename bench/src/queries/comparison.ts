import { WrongAnswer } from "../harness/wrong-answer.ts";
import type { Playback, SpatialIndex } from "./playback.ts";
import type { ScriptedTick } from "./script.ts";

/** After equal numbers of timed runs, compares their totals, and then every answer of every tick in the script. */
export function compare<Ours, Peer>(ours: Playback<Ours>, peer: Playback<Peer>, script: readonly ScriptedTick[]): void {
  const [ourTotals, peerTotals] = [ours, peer].map(({ hits, found }) => `${hits} hits and ${found} found`);
  if (ourTotals !== peerTotals) throw new WrongAnswer(`the timed runs gave ${ourTotals} against ${peerTotals}`);
  for (const [number, tick] of script.entries()) {
    const ourAnswers = answers(ours.index, tick);
    const peerAnswers = answers(peer.index, tick);
    const at = ourAnswers.findIndex((answer, query) => answer !== peerAnswers[query]);
    if (at >= 0) throw new WrongAnswer(`in tick ${number}, ${ourAnswers[at]} against ${peerAnswers[at]}`);
  }
}

function answers<Item>(index: SpatialIndex<Item>, { positions, rays, centres }: ScriptedTick): string[] {
  const lines: string[] = [];
  index.moveAll(positions);
  for (let ray = 0; ray < rays.count; ray++) {
    rays.select(ray);
    const hit = index.firstHit(rays);
    lines.push(`ray ${ray} hits ${hit === undefined ? "nothing" : index.numberOf(hit)}`);
  }
  for (let at = 0; at < centres.length; at += 3) {
    const found = index.within(centres[at], centres[at + 1], centres[at + 2]).map((item) => index.numberOf(item));
    lines.push(`sphere ${at / 3} holds [${found.sort((a, b) => a - b)}]`);
  }
  return lines;
}
