/** Exponentials and logarithms from arithmetic alone, so that every JavaScript engine gives the same bits. */

function wholePower(base: number, exponent: number): number {
  let result = 1;
  let factor = exponent < 0 ? 1 / base : base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= factor;
    factor *= factor;
  }
  return result;
}

export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const doublings = Math.floor(x / Math.LN2);
  const rest = x - doublings * Math.LN2;
  let sum = 1;
  for (let order = 18; order > 0; order--) sum = 1 + (rest / order) * sum;
  return sum * wholePower(2, doublings);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : Number.NaN;
  if (x === Infinity) return x;
  let doublings = 0;
  let rest = x;
  for (; rest > 1.5; doublings++) rest /= 2;
  for (; rest < 0.75; doublings--) rest *= 2;
  const ratio = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let order = 23; order > 0; order -= 2) sum = 1 / order + ratio * ratio * sum;
  return 2 * ratio * sum + doublings * Math.LN2;
}

export function pow(base: number, exponent: number): number {
  return Number.isInteger(exponent) ? wholePower(base, exponent) : exp(exponent * log(base));
}
