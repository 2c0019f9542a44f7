/** A game's reasons are free text, and may have a player's words in them. */
const MAX_ACTION_REASONS = 200;
const MAX_REASON_CHARACTERS = 100;

export interface RefusalCount {
  /** "connection", or `actions.NAME`. */
  readonly of: string;
  readonly reason: string;
  count: number;
}

/** Counts refusals by reason, in bounded memory. */
export class Refusals {
  private readonly counts = new Map<string, RefusalCount>();

  get all(): RefusalCount[] {
    return [...this.counts.values()].sort((a, b) => b.count - a.count);
  }

  addConnection(cause: string): void {
    this.add("connection", cause);
  }

  addAction(action: string, reason: string): void {
    const [of, short] = [`actions.${action}`, reason.slice(0, MAX_REASON_CHARACTERS)];
    this.add(of, this.counts.size < MAX_ACTION_REASONS || this.counts.has(`${of} ${short}`) ? short : "other");
  }

  private add(of: string, reason: string): void {
    const key = `${of} ${reason}`;
    const known = this.counts.get(key);
    if (known) known.count++;
    else this.counts.set(key, { of, reason, count: 1 });
  }
}
