const ODD_NUMBERS = [0, -1, 0.5, 255, 65_536, 1e7, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 53 - 1, 1e300, NaN, Infinity];
const ODD_VALUES = [undefined, null, true, "", "__proto__", [], {}, [[]], new Uint8Array(0), ...ODD_NUMBERS];

function varint(value) {
  return value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
}

/** Changes a bit, a byte, a varint, an integer, a double or a stretch. */
export function mutateBytes(random, bytes) {
  const at = random.int(0, Math.max(bytes.length - 1, 0));
  const put = (part, start = at, length = part.length) =>
    new Uint8Array(Buffer.concat([bytes.subarray(0, start), Uint8Array.from(part), bytes.subarray(start + length)]));
  const odd = random.pick(ODD_NUMBERS);
  const changed = random.pick([
    () => put([bytes[at] ^ (1 << random.int(0, 7))]),
    () => put([bytes[at] + random.pick([-1, 1])]),
    () => put([random.int(0, 255)]),
    () => put(varint(2 ** random.int(7, 53) - 1), at, 1),
    () => put(new Uint8Array(Int32Array.of(odd).buffer), at - (at % 4)),
    () => put(new Uint8Array(Float64Array.of(odd).buffer), random.pick([at, at - (at % 8)])),
    () => put([], at, random.pick([1, 8, bytes.length])),
    () => put(bytes.subarray(at, at + random.int(1, 64)), at, 0),
  ])();
  return random.next() < 0.25 ? mutateBytes(random, changed) : changed;
}

/** A copy of plain data, with one part of it changed. */
export function mutateValue(random, value) {
  if (value instanceof Uint8Array && random.next() < 0.9) return mutateBytes(random, value);
  if (typeof value === "number" && random.next() < 0.8)
    return random.pick([value + 1, value - 1, -value, ...ODD_NUMBERS]);
  const keys = value && typeof value === "object" && !(value instanceof Uint8Array) ? Object.keys(value) : [];
  if (keys.length === 0 || random.next() < 0.05) return random.pick(ODD_VALUES);
  const key = random.pick(keys);
  if (!Array.isArray(value)) return { ...value, [key]: mutateValue(random, value[key]) };
  if (random.next() < 0.15) return value.toSpliced(key, random.int(0, 1), ...random.pick([[], [random.pick(value)]]));
  return value.with(key, mutateValue(random, value[key]));
}

/** A copy of a name or key, with one of its numbers changed. */
export function mutateKey(random, key) {
  const parts = key.split(/(-?\d+)/);
  const at = random.int(0, parts.length - 1);
  return parts.with(at, String(random.pick(ODD_NUMBERS))).join("");
}
