import type { Random } from "../math/random.ts";
import type { Endpoint, Link } from "../protocol/link.ts";

export interface Conditions {
  roundTripMs: number;
  /** Each message is up to this much later still, without overtaking another. */
  jitterMs: number;
}

/** Clock sums are rounded, so a message that is due exactly on a tick must not miss it. */
const DUE_SLACK_MS = 1e-6;

/** One direction of a simulated connection. */
export class Pipe implements Link {
  /** Told of each message as it is sent. */
  tap: ((bytes: Uint8Array) => void) | undefined;
  /** Undefined stands for the close. */
  private readonly queue: { dueMs: number; bytes: Uint8Array | undefined }[] = [];
  private readonly conditions: Conditions;
  private readonly random: Random;
  private readonly nowMs: () => number;
  private stalledUntilMs = 0;
  private isClosed = false;

  constructor(conditions: Conditions, random: Random, nowMs: () => number) {
    this.conditions = conditions;
    this.random = random;
    this.nowMs = nowMs;
  }

  /** The messages in flight. */
  get queued(): number {
    return this.queue.length;
  }

  send(bytes: Uint8Array): void {
    this.tap?.(bytes);
    this.enqueue(bytes);
  }

  close(): void {
    this.enqueue(undefined);
    this.isClosed = true;
  }

  /** Loses what is in flight, and tells the other end that the link has closed. */
  cut(): void {
    if (this.isClosed) return;
    this.queue.length = 0;
    this.close();
  }

  /** Delivers nothing for a time, and then all that has piled up. */
  stall(ms: number): void {
    this.stalledUntilMs = this.nowMs() + ms;
  }

  /** @internal */
  deliver(to: Endpoint): void {
    const nowMs = this.nowMs() + DUE_SLACK_MS;
    while (nowMs >= this.stalledUntilMs && this.queue.length > 0 && this.queue[0].dueMs <= nowMs) {
      const bytes = this.queue.shift()?.bytes;
      if (bytes) to.receive(bytes);
      else to.closed();
    }
  }

  private enqueue(bytes: Uint8Array | undefined): void {
    const { roundTripMs, jitterMs } = this.conditions;
    if (!this.isClosed)
      this.queue.push({ bytes, dueMs: this.nowMs() + roundTripMs / 2 + jitterMs * this.random.next() });
  }
}

/** The simulated connection of one client. Its conditions can be changed at any time. */
export interface Line extends Conditions {
  readonly toServer: Pipe;
  readonly toClient: Pipe;
  /** While true the client's clock stands still, as in a hidden tab, though it still receives. */
  paused: boolean;
  /** While true, the client cannot open a new connection. */
  unreachable: boolean;
}
