export type Undo = () => void;

export function undoAll(steps: readonly Undo[]): void {
  for (let index = steps.length - 1; index >= 0; index--) steps[index]();
}

/** The undo log. It serves an action that is refused or throws, and a prediction that is taken back. */
export class Journal {
  /** Present while a transaction is open. Every change to the world adds the way to reverse it. */
  steps: Undo[] | undefined;
  /** Whether a transaction that failed is being reversed. */
  isUndoing = false;

  /** Runs `change` and returns the steps that reverse it. If it throws, it is reversed first. Transactions nest. */
  transact(change: () => void): Undo[] {
    const outer = this.steps;
    const steps: Undo[] = [];
    this.steps = steps;
    try {
      change();
    } catch (error) {
      this.steps = undefined;
      this.isUndoing = true;
      undoAll(steps);
      throw error;
    } finally {
      this.steps = outer;
      this.isUndoing = false;
    }
    outer?.push(() => undoAll(steps));
    return steps;
  }
}
