/** Longer lists go to the library's sort. */
const MAX_DEALT = 128;
const MIN_DEALT = 7;
const RANGES = 1024;

/** A bit for each range that has an item, and how many have one before each word of them. */
const taken = new Int32Array(RANGES / 32);
const takenBefore = new Int32Array(RANGES / 32);
/** For each item, the item and its range. */
const dealt = new Int32Array(2 * MAX_DEALT);

function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Puts the first item in each of 1,024 even ranges of key straight into its place, which a bitmap gives. The few that
 * find their range taken go last. Returns how many are in order.
 */
function deal(items: Int32Array, count: number, keys: Float64Array, maxKey: number): number {
  const scale = RANGES / (maxKey + 1);
  for (let index = 0; index < count; index++) {
    dealt[2 * index] = items[index];
    dealt[2 * index + 1] = keys[items[index]] * scale;
  }
  let placed = count;
  for (let index = 0; index < count; index++) {
    const range = dealt[2 * index + 1];
    if (taken[range >> 5] & (1 << range)) {
      items[--placed] = dealt[2 * index];
      dealt[2 * index + 1] = -1;
    } else taken[range >> 5] |= 1 << range;
  }
  for (let word = 0, sum = 0; word < RANGES / 32; word++) {
    takenBefore[word] = sum;
    sum = (sum + countBits(taken[word])) | 0;
  }
  for (let index = 0; index < count; index++) {
    const range = dealt[2 * index + 1];
    if (range >= 0) dealt[2 * index + 1] = takenBefore[range >> 5] + countBits(taken[range >> 5] & ~(-1 << range));
  }
  for (let index = 0; index < count; index++)
    if (dealt[2 * index + 1] >= 0) items[dealt[2 * index + 1]] = dealt[2 * index];
  for (let word = 0; word < RANGES / 32; word++) taken[word] = 0;
  return placed;
}

/**
 * Sorts the first `count` of `items` by `keys[item]`, which are from 0 to `maxKey`. Every query's result goes through
 * here, and a sort that compares spends most of its time on mispredicted branches.
 */
export function sortByKey(items: Int32Array, count: number, keys: Float64Array, maxKey: number): void {
  if (count > MAX_DEALT) {
    items.subarray(0, count).sort((a, b) => keys[a] - keys[b]);
    return;
  }
  for (let sorted = count < MIN_DEALT ? 1 : deal(items, count, keys, maxKey); sorted < count; sorted++) {
    const item = items[sorted];
    const key = keys[item];
    let at = sorted;
    for (; at > 0 && keys[items[at - 1]] > key; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}
