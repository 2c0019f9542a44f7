/**
 * Trigonometry from arithmetic and `sqrt` alone, which every JavaScript engine computes alike. The built-in
 * functions differ between engines in the last bit, and that is enough to part a prediction from its server.
 */
export const TURN = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;
// A quarter turn in two parts. The first is short, so multiplying it by a whole number below 2^20 is exact.
const QUARTER_TURN_HEAD = 1.5707963267341256;
const QUARTER_TURN_TAIL = 6.077100506506192e-11;

/** The Taylor series of cos(x) for `first` 0, or of sin(x) / x for `first` 1. Converges fully for |x| <= π/4. */
function series(squared: number, first: number): number {
  let sum = 1;
  for (let order = first + 16; order > first; order -= 2) sum = 1 - (squared / (order * (order - 1))) * sum;
  return sum;
}

function shiftedSine(radians: number, extraQuarters: number): number {
  const angle = Math.abs(radians) < 1e6 ? radians : radians % TURN;
  const quarters = Math.round(angle / QUARTER_TURN);
  const rest = angle - quarters * QUARTER_TURN_HEAD - quarters * QUARTER_TURN_TAIL;
  const quadrant = (quarters + extraQuarters) & 3;
  const value = quadrant & 1 ? series(rest * rest, 0) : rest * series(rest * rest, 1);
  return quadrant & 2 ? -value : value;
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

/** For ratios in 0..1. Halving the angle twice brings it to where a short series converges. */
function arcTangent(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const squared = quarter * quarter;
  let sum = 0;
  for (let order = 21; order > 0; order -= 2) sum = 1 / order - squared * sum;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(y);
  const along = Math.abs(x);
  const acute = across <= along ? arcTangent(across / along) : QUARTER_TURN - arcTangent(along / across);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** The same angle, between -π and π. */
export function wrapAngle(radians: number): number {
  return radians - TURN * Math.round(radians / TURN);
}

/** Where an eye looks. Yaw 0 faces -z and grows anticlockwise seen from above; pitch grows upwards. */
export function lookDirection(yaw: number, pitch: number): [number, number, number] {
  const level = cos(pitch);
  return [-sin(yaw) * level, sin(pitch), -cos(yaw) * level];
}
