/** Stirs `value` into `hash`. Both are taken as 32-bit integers. */
export function mix(hash: number, value: number): number {
  let bits = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) ^ Math.imul(value + 0x632be5ab, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  return (bits ^ (bits >>> 13)) >>> 0;
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Stirs in the bytes from `start` to `end`. A change within any one word always changes the result. */
export function hashBytes(hash: number, view: DataView, start: number, end: number): number {
  let even = hash | 0;
  let odd = (end - start) | 0;
  let at = start;
  for (; at + 8 <= end; at += 8) {
    even = Math.imul(((even << 13) | (even >>> 19)) ^ view.getInt32(at, true), 0x9e3779b1);
    odd = Math.imul(((odd << 13) | (odd >>> 19)) ^ view.getInt32(at + 4, true), 0x85ebca6b);
  }
  for (; at < end; at++) even = mix(even, view.getUint8(at)) | 0;
  return mix(mix(even, odd), 0);
}

const double = new DataView(new ArrayBuffer(8));

/** Stirs in plain data. The names of an object's fields count by their order alone. */
export function hashValue(hash: number, value: unknown): number {
  if (typeof value === "number") {
    double.setFloat64(0, value);
    return mix(mix(hash, double.getInt32(0)), double.getInt32(4));
  }
  if (typeof value !== "object" || value === null) return mix(hash, hashText(String(value)));
  return mix((Array.isArray(value) ? value : Object.values(value)).reduce(hashValue, hash), 1);
}
