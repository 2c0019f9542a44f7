const QUIET_MS = 10_000;

/** Prints errors in a game's code. A rule that throws every tick is printed now and then, with a count. */
export function errorLog(): (error: unknown, where: string, when?: string) => void {
  const recent = new Map<string, { printedMs: number; skipped: number }>();
  return (error, where, when = "") => {
    const last = recent.get(where);
    if (last && performance.now() - last.printedMs < QUIET_MS) {
      last.skipped++;
      return;
    }
    recent.set(where, { printedMs: performance.now(), skipped: 0 });
    console.error(
      `Error in ${where}${when}${last?.skipped ? ` (and ${last.skipped} since the last shown)` : ""}:`,
      error,
    );
  };
}
