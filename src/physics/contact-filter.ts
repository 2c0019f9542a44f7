import { withRoom } from "../math/grow.ts";
import { PLACE, type Space } from "../space/space.ts";

/** Bodies up to this half-width can touch only those in their own bin and the bins around it. */
export const MAX_BINNED_HALF = 1;
/** A run of bins with more bodies than this is marked whole, so that a crowd costs no more than its size. */
const MAX_RUN = 32;

/**
 * Tells, for many small bodies at once, which may be touching another, so that the rest need no search. It never
 * misses one. The bodies are sorted into bins 2 blocks wide, laid out row after row and wrapped round, which puts
 * a body's neighbours in two short runs of one array.
 */
export class ContactFilter {
  /** The slots to test, which the caller fills, and after `run` the same in the order of their bins. */
  slots: Int32Array = new Int32Array(0);
  sorted: Int32Array = new Int32Array(0);
  /** 1 for each of `sorted` that may be touching another. */
  marks: Uint8Array = new Uint8Array(0);
  private readonly space: Space;
  private bins: Int32Array = new Int32Array(0);
  private starts: Int32Array = new Int32Array(0);
  /** x, z, half-width and bin for each of `sorted`. */
  private squares: Float64Array = new Float64Array(0);

  constructor(space: Space) {
    this.space = space;
  }

  reserve(count: number): void {
    this.slots = withRoom(this.slots, count + 1);
    this.sorted = withRoom(this.sorted, count);
    this.marks = withRoom(this.marks, count);
    this.bins = withRoom(this.bins, count);
    this.squares = withRoom(this.squares, 4 * count);
  }

  run(count: number): void {
    const binCount = 1 << (32 - Math.clz32(count + 64));
    const rowBins = Math.floor(Math.sqrt(binCount)) | 1;
    this.starts = withRoom(this.starts, binCount + rowBins + 4).fill(0);
    this.sort(count, binCount, rowBins);
    const { starts, marks, squares } = this;
    marks.fill(0);
    // The bins whose neighbours wrap round are not worth a case of their own.
    marks.fill(1, 0, starts[rowBins + 2]).fill(1, starts[binCount - rowBins - 2], count);
    let markedBeside = 0;
    let markedAhead = 0;
    for (let index = 0; index < count; index++) {
      const bin = squares[4 * index + 3] | 0;
      markedBeside = this.compare(index, index + 1, starts[bin + 2], markedBeside);
      markedAhead = this.compare(index, starts[bin + rowBins - 1], starts[bin + rowBins + 2], markedAhead);
    }
  }

  private sort(count: number, binCount: number, rowBins: number): void {
    const { slots, sorted, bins, starts, squares } = this;
    const { places } = this.space;
    for (let index = 0; index < count; index++) {
      const row = slots[index] * PLACE.stride;
      bins[index] =
        ((Math.floor(places[row]) >> 1) + Math.imul(Math.floor(places[row + 2]) >> 1, rowBins)) & (binCount - 1);
    }
    for (let index = 0; index < count; index++) starts[bins[index]]++;
    for (let bin = 0, sum = 0, end = binCount + rowBins + 4; bin < end; bin++) {
      sum = (sum + starts[bin]) | 0;
      starts[bin] = sum;
    }
    for (let index = 0; index < count; index++) sorted[--starts[bins[index]]] = index;
    for (let at = 0; at < count; at++) {
      const index = sorted[at];
      const row = slots[index] * PLACE.stride;
      sorted[at] = slots[index];
      squares[4 * at] = places[row];
      squares[4 * at + 1] = places[row + 2];
      squares[4 * at + 2] = places[row + PLACE.half];
      squares[4 * at + 3] = bins[index];
    }
  }

  /** Compares one body with a run. `marked` is where the last run that was marked whole ended, and is returned. */
  private compare(index: number, start: number, end: number, marked: number): number {
    const { marks, squares } = this;
    if (end - start > MAX_RUN) {
      marks[index] = 1;
      for (let other = Math.max(start, marked); other < end; other++) marks[other] = 1;
      return end;
    }
    const x = squares[4 * index];
    const z = squares[4 * index + 1];
    const half = squares[4 * index + 2];
    let any = 0;
    for (let other = start; other < end; other++) {
      const reach = half + squares[4 * other + 2];
      const touches = +(Math.abs(squares[4 * other] - x) < reach) & +(Math.abs(squares[4 * other + 1] - z) < reach);
      marks[other] |= touches;
      any |= touches;
    }
    marks[index] |= any;
    return marked;
  }
}
