import { mix } from "./hash.ts";

const WORD_RANGE = 4_294_967_296;

/** Seeded random numbers (the sfc32 generator). All of its state is in `state`. */
export class Random {
  readonly state: Uint32Array;

  constructor(seed: number) {
    const first = mix(Math.floor(seed / WORD_RANGE), seed % WORD_RANGE);
    this.state = Uint32Array.of(first, mix(first, 1), mix(first, 2), 1);
    for (let round = 0; round < 12; round++) this.next();
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const state = this.state;
    const word = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + word;
    return word / WORD_RANGE;
  }

  between(min: number, max: number): number {
    if (!(min <= max && max - min < Infinity))
      throw new RangeError(`random: expected a range from low to high, got ${min} to ${max}`);
    return min + (max - min) * this.next();
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    if (!(Number.isInteger(min) && Number.isInteger(max) && min <= max)) {
      throw new RangeError(`random.int: expected whole numbers from low to high, got ${min} to ${max}`);
    }
    return Math.floor(this.between(min, max + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("random.pick: the list is empty");
    return items[this.int(0, items.length - 1)];
  }
}
