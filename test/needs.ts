import { describe } from "vitest";

/**
 * Declares a suite that needs something from outside the repository. Without it the suite is skipped by name, with
 * the way to get it. With KEELSTONE_NO_SKIPS set, as in CI, it fails instead.
 */
export function describeWith(found, name, howToGetIt, suite) {
  if (found) return describe(name, suite);
  if (process.env.KEELSTONE_NO_SKIPS) throw new Error(`The suite "${name}" cannot run. ${howToGetIt}`);
  process.stderr.write(`Skipped "${name}". ${howToGetIt}\n`);
  return describe.skip(name, (test) => test(howToGetIt));
}
