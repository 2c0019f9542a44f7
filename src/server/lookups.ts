import { refuse } from "../world/action.ts";
import type { ErrorReporter } from "../world/simulation.ts";
import type { Keeper } from "./save/keeper.ts";

export const NOT_YET = Symbol("not yet");
const FAILED = Symbol("failed");
/** Twice what all who wait can need. The rest are of players who were refused or gave up. */
const MAX_ENTRIES = 16_384;

type Found = Uint8Array | undefined | typeof NOT_YET;

/** Records that joining players wait for. Whoever changes one calls `forget`, so that none is ever out of date. */
export class Lookups {
  private readonly keeper: Keeper;
  private readonly report: ErrorReporter;
  private readonly entries = new Map<string, { found: Found | typeof FAILED }>();

  constructor(keeper: Keeper, report: ErrorReporter) {
    this.keeper = keeper;
    this.report = report;
  }

  /** Ask again in each tick until it is there. Throws a `Refusal` if the store fails. */
  get(key: string): Found {
    const { found } = this.entries.get(key) ?? this.start(key);
    if (found !== FAILED) return found;
    this.forget(key);
    return refuse("This character could not be loaded. Try again in a moment.");
  }

  forget(key: string): void {
    this.entries.delete(key);
  }

  clear(): void {
    this.entries.clear();
  }

  private start(key: string): { found: Found | typeof FAILED } {
    const entry: { found: Found | typeof FAILED } = { found: NOT_YET };
    if (this.entries.size === MAX_ENTRIES) this.clear();
    this.entries.set(key, entry);
    this.keeper.read(
      [key],
      (found) => {
        entry.found = found.get(key);
      },
      (error) => {
        entry.found = FAILED;
        this.report(error, "loading");
      },
    );
    return entry;
  }
}
