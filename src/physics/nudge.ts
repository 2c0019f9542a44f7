import { PLAIN } from "./obstacles.ts";
import { HIGH, type Sweep } from "./sweep.ts";

/** For each axis: no move, the move up that clears every overlap, and the move down that does. */
const offsets = new Float64Array(9);

function shiftBy(sweep: Sweep, choice: number, sign: number): void {
  sweep.shift(0, sign * offsets[choice % 3]);
  sweep.shift(2, sign * offsets[6 + (Math.floor(choice / 3) % 3)]);
  sweep.shift(1, sign * offsets[3 + Math.floor(choice / 9)]);
}

/**
 * Frees a box that overlaps obstacles, by the shortest of the 27 moves that are zero or flush on each axis. Returns
 * false, and leaves the box alone, if none within `reachBlocks` is free. Obstacles must be gathered that far out.
 */
export function nudge(sweep: Sweep, reachBlocks: number): boolean {
  const { box, obstacles } = sweep;
  offsets.fill(0);
  for (let at = 0; at < obstacles.end; at += 6) {
    if (!sweep.overlapsAt(at)) continue;
    // Where a run of cubes ends depends on chunk borders, so only the cubes that the box is in count.
    const isRun = obstacles.states[at / 6] === PLAIN;
    for (let axis = 0; axis < 3; axis++) {
      const low = Math.max(obstacles.faces[at + axis], isRun ? Math.floor(box[axis]) : -Infinity);
      const high = Math.min(obstacles.faces[at + axis + HIGH], isRun ? Math.ceil(box[axis + HIGH]) : Infinity);
      offsets[3 * axis + 1] = Math.max(offsets[3 * axis + 1], high - box[axis]);
      offsets[3 * axis + 2] = Math.min(offsets[3 * axis + 2], low - box[axis + HIGH]);
    }
  }
  let best = 0;
  let shortest = reachBlocks * reachBlocks;
  for (let choice = 1; choice < 27; choice++) {
    const x = offsets[choice % 3];
    const z = offsets[6 + (Math.floor(choice / 3) % 3)];
    const y = offsets[3 + Math.floor(choice / 9)];
    const squared = x * x + y * y + z * z;
    if (squared > shortest || (squared === shortest && best !== 0)) continue;
    shiftBy(sweep, choice, 1);
    if (!sweep.overlaps()) {
      best = choice;
      shortest = squared;
    }
    shiftBy(sweep, choice, -1);
  }
  shiftBy(sweep, best, 1);
  return best !== 0;
}
