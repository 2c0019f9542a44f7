const QUIET_MS = 10_000;

/** Lets each sort of event through once in 10 seconds. The sorts must be few. */
export class Throttle {
  private readonly recent = new Map<string, { passedMs: number; skipped: number }>();

  /** Returns how many were held back since the last that passed, or undefined if this one is held back. */
  pass(sort: string): number | undefined {
    const last = this.recent.get(sort);
    if (last && performance.now() - last.passedMs < QUIET_MS) {
      last.skipped++;
      return undefined;
    }
    this.recent.set(sort, { passedMs: performance.now(), skipped: 0 });
    return last?.skipped ?? 0;
  }
}
