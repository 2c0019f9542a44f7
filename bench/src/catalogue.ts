import type { Benchmark } from "./harness/benchmark.ts";

export interface Entry {
  /** Imported on demand, so that a process holds only the peers that it runs. */
  load(): Promise<{ benchmark: Benchmark }>;
  /** Left out of a run that names nothing. */
  onlyWhenNamed?: boolean;
}

/** Every name that the command takes, in the order that they run. */
export const CATALOGUE: ReadonlyMap<string, Entry> = new Map<string, Entry>([
  ["bodies", { load: () => import("./bodies/index.ts") }],
  ["rays", { load: () => import("./rays/index.ts") }],
  ["queries", { load: () => import("./queries/index.ts") }],
  ["wire", { load: () => import("./wire/index.ts") }],
  ["riders", { load: () => import("./riders/index.ts") }],
  ["brains", { load: () => import("./brains/index.ts") }],
  ["paths", { load: () => import("./paths/index.ts") }],
  ["shots", { load: () => import("./shots/index.ts") }],
  ["saving", { load: () => import("./saving/index.ts") }],
  ["mesh", { load: () => import("./mesh/index.ts") }],
  ["frame", { load: () => import("./mesh/frame.ts"), onlyWhenNamed: true }],
  ["crowds", { load: () => import("./players/crowds.ts") }],
  ["players", { load: () => import("./players/index.ts"), onlyWhenNamed: true }],
  ["explorers", { load: () => import("./players/explorers.ts"), onlyWhenNamed: true }],
  ["rush", { load: () => import("./players/rush.ts"), onlyWhenNamed: true }],
  ["soak", { load: () => import("./players/soak.ts"), onlyWhenNamed: true }],
  ["hostile", { load: () => import("./players/hostile.ts"), onlyWhenNamed: true }],
  ["measuring", { load: () => import("./players/measuring.ts"), onlyWhenNamed: true }],
]);
