/** A promise or an invariant did not hold. */
export class SimulationFailure extends Error {
  override name = "SimulationFailure";
  /** The name of the promise, or of the invariant. */
  readonly check: string;
  readonly seed: number;
  /** Of the run. A crash takes the world's own tick back. */
  readonly tick: number;
  readonly found: string;

  /** @internal */
  constructor(check: string, found: unknown, at: { seed: number; tick: number; worldTick: number }) {
    const text = found instanceof Error ? found.message : String(found);
    super(
      `"${check}" failed at tick ${at.tick} (world tick ${at.worldTick}) of seed ${at.seed}: ${text}`,
      found instanceof Error ? { cause: found } : {},
    );
    this.check = check;
    this.seed = at.seed;
    this.tick = at.tick;
    this.found = text;
  }
}
