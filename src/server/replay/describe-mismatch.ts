import type { Mismatch } from "./replay.ts";

/** Lines for a person to read. `showValue` writes a value. */
export function describeMismatch(mismatch: Mismatch, showValue: (value: unknown) => string): string[] {
  const { second, lastGoodTick, tick, snapshotTick, differences } = mismatch;
  const when = `The replay differs from the recording in second ${second}, between ticks ${lastGoodTick} and ${tick}.`;
  if (snapshotTick === undefined) return [when, "The replay has not reached the next snapshot, which may show how."];
  if (differences.length === 0) return [when, "The next snapshot does not show the difference."];
  const show = (value: unknown): string => (value instanceof Uint8Array ? `${value.length} bytes` : showValue(value));
  const lines = differences.map(
    ({ subject, field, recorded, replayed }) =>
      `  ${subject}: ${field} was ${show(recorded)} in the recording, and is ${show(replayed)} in the replay`,
  );
  return [when, `At the next snapshot, which is of tick ${snapshotTick}:`, ...lines];
}
