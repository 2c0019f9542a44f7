// Runs the cases of one target, and prints a line as each ends. Usage: node test/fuzz/run.js TARGET FIRST LAST
import { register } from "node:module";
import { Random } from "keelstone";

// Tests have no annotations, so Node can run them as they are.
const LOADER = `export const load = (url, context, next) => next(url, url.endsWith(".ts") ? { format: "module" } : context);`;
register(`data:text/javascript,${encodeURIComponent(LOADER)}`);

const [name, first, last] = process.argv.slice(2);
const { TARGETS } = await import("./targets.ts");
const runCase = await TARGETS[name]();
for (let seed = Number(first); seed <= Number(last); seed++) {
  let outcome;
  try {
    outcome = (await runCase(new Random(seed))) ? "accepted" : "refused";
  } catch (error) {
    outcome = `seed ${seed}: ${JSON.stringify(error.stack)}`;
  }
  await new Promise((written) => process.stdout.write(`${outcome}\n`, written));
}
