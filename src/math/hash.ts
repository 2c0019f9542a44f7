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
