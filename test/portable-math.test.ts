import { atan2, cos, exp, log, lookDirection, pow, Random, sin, wrapAngle } from "keelstone";
import { expect, test } from "vitest";

/** The largest error over random inputs. */
function worst(error: (random: Random) => number): number {
  const random = new Random(1);
  return Math.max(...Array.from({ length: 20_000 }, () => Math.abs(error(random))));
}

const signed = (random: Random, decades: number) => random.pick([1, -1]) * 10 ** random.between(-decades, decades);

test("sin and cos are within 1e-15 of Math up to a million radians", () => {
  for (const [own, builtIn] of [
    [sin, Math.sin],
    [cos, Math.cos],
  ]) {
    const error = (angle: number) => own(angle) - builtIn(angle);
    expect(worst((random) => error(signed(random, 6)))).toBeLessThan(1e-15);
    expect(worst((random) => error((random.int(-999, 999) * Math.PI) / 4))).toBeLessThan(1e-15);
  }
  expect([sin(0), cos(0), sin(Infinity), cos(Number.NaN)]).toEqual([0, 1, Number.NaN, Number.NaN]);
});

test("atan2 is within 2e-15 of Math in every quadrant, and exact on the axes", () => {
  const error = (y: number, x: number) => atan2(y, x) - Math.atan2(y, x);
  expect(worst((random) => error(signed(random, 3), signed(random, 3)))).toBeLessThan(2e-15);
  expect([error(0, 1), error(1, 0), error(0, -1), error(-1, 0), error(0, 0)]).toEqual([0, 0, 0, 0, 0]);
});

test("exp, log and pow are within a relative 1e-13 of Math", () => {
  const ratio = (own: (x: number) => number, builtIn: typeof own, x: number) => own(x) / builtIn(x) - 1;
  expect(worst((random) => ratio(exp, Math.exp, random.between(-700, 709.7)))).toBeLessThan(1e-13);
  expect(worst((random) => ratio(log, Math.log, Math.abs(signed(random, 300))))).toBeLessThan(1e-13);
  expect(worst((random) => ratio(log, Math.log, 1 + signed(random, 4) * 1e-5))).toBeLessThan(1e-13);
  const powError = (base: number, exponent: number) => pow(base, exponent) / base ** exponent - 1;
  expect(worst((random) => powError(Math.abs(signed(random, 3)), random.between(-10, 10)))).toBeLessThan(1e-13);
  expect(worst((random) => powError(signed(random, 3), random.int(-30, 30)))).toBeLessThan(1e-13);
});

test("exp, log and pow agree with Math at their limits", () => {
  for (const x of [0, 710, -800, Infinity, -Infinity, Number.NaN]) expect(exp(x)).toBe(Math.exp(x));
  for (const x of [1, 0, -1, Infinity, Number.NaN]) expect(log(x)).toBe(Math.log(x));
  for (const base of [0, 1, -1, 2, -2, Infinity]) {
    for (const exponent of [0, 1, 3, -2, 52]) expect(pow(base, exponent)).toBe(base ** exponent);
  }
  expect([pow(0, 0.5), pow(-1, 0.5)]).toEqual([0, Number.NaN]);
});

test("yaw 0 looks along -z and turns anticlockwise, and angles wrap to within a half turn", () => {
  const rounded = (yaw: number, pitch: number) => lookDirection(yaw, pitch).map((part) => Math.round(part) + 0);
  expect(rounded(0, 0)).toEqual([0, 0, -1]);
  expect(rounded(Math.PI / 2, 0)).toEqual([-1, 0, 0]);
  expect(rounded(0, Math.PI / 2)).toEqual([0, 1, 0]);
  expect(wrapAngle(7 * Math.PI + 1)).toBeCloseTo(1 - Math.PI, 12);
});

test("a seed fixes its random numbers, and whole numbers cover their range evenly", () => {
  const draw = (seed: number) => {
    const random = new Random(seed);
    return Array.from({ length: 6000 }, () => random.int(1, 6));
  };
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2 ** 32 + 1));
  for (let face = 1; face <= 6; face++) {
    expect(Math.abs(draw(1).filter((value) => value === face).length - 1000)).toBeLessThan(120);
  }
});
