/** Enough for a whole server's players to come back at once through one proxy. */
const BURST = 2048;
/** Fewer than the server seats, so that one address cannot fill its lobby. */
const PER_SECOND = 200;
const MAX_ADDRESSES = 65_536;

/** Limits how often each address may open a socket. */
export class JoinLimit {
  /** When each address will have its whole burst again. The one that was let in longest ago is first. */
  private readonly restoredMs = new Map<string, number>();

  allows(address: string, nowMs: number): boolean {
    const { restoredMs } = this;
    const nextMs = Math.max(restoredMs.get(address) ?? nowMs, nowMs) + 1000 / PER_SECOND;
    if (nextMs - nowMs > (1000 * BURST) / PER_SECOND) return false;
    restoredMs.delete(address);
    restoredMs.set(address, nextMs);
    for (const [old, atMs] of restoredMs) {
      if (atMs > nowMs && restoredMs.size <= MAX_ADDRESSES) break;
      restoredMs.delete(old);
    }
    return true;
  }
}
