type NumberArray = Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** Returns `array` if it holds `length` numbers, and otherwise a copy with an eighth more room than that. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(length + (length >> 3) + 16);
  larger.set(array);
  return larger;
}
