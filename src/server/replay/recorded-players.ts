import { readRecording } from "./recording.ts";
import { readTape } from "./tape.ts";

/** The first tick from `firstTick` on in which each player moves, by id. It reads the tapes, and runs nothing. */
export function recordedPlayers(file: Uint8Array, firstTick: number): Map<number, number> {
  const { stretches, provenance } = readRecording(file);
  const ticks = new Map<number, number>();
  for (let index = 1; index < stretches.length; index++) {
    for (const [offset, deeds] of readTape(stretches[index].tape, provenance.controls.length).entries()) {
      const tick = stretches[index - 1].tick + 1 + offset;
      for (const deed of deeds)
        if (deed.type === "step" && tick >= firstTick && !ticks.has(deed.id)) ticks.set(deed.id, tick);
    }
  }
  return ticks;
}
