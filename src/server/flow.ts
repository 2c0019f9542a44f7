import { BYTES_PER_SEEN, FRAMES_PER_SEEN } from "../protocol/client-messages.ts";

/** A client that is this many frames behind is sent no more until it has caught up. */
export const MAX_UNSEEN_FRAMES = 90;
const MAX_UNSEEN_BYTES = 4_194_304;
/** No new chunks are sent above this, so that on a slow line they delay play as little as they can. */
const CHUNK_WINDOW_BYTES = 131_072;

/** Tracks the frames that a client has not acknowledged, so that what is queued for it stays bounded. */
export class Flow {
  /** The tick of the last frame sent. */
  sentTick = 0;
  /** The tick of the last frame that the client says that it has applied. */
  seenTick = 0;
  /** While stalled it is sent nothing. It starts again from keyframes, once it has caught up. */
  isStalled = false;
  /** A ring of each unseen frame's tick and size. */
  private readonly ticks = new Float64Array(MAX_UNSEEN_FRAMES);
  private readonly sizes = new Float64Array(MAX_UNSEEN_FRAMES);
  private oldest = 0;
  private frames = 0;
  private bytes = 0;

  get isFull(): boolean {
    return this.frames === MAX_UNSEEN_FRAMES || this.bytes > MAX_UNSEEN_BYTES;
  }

  /** Whether so little is unseen that a client which had applied it all might not have said so. */
  get isDrained(): boolean {
    return this.frames < FRAMES_PER_SEEN && this.bytes < BYTES_PER_SEEN;
  }

  get hasRoomForChunks(): boolean {
    return this.bytes < CHUNK_WINDOW_BYTES;
  }

  sent(tick: number, bytes: number): void {
    const at = (this.oldest + this.frames++) % MAX_UNSEEN_FRAMES;
    this.ticks[at] = tick;
    this.sizes[at] = bytes;
    this.bytes += bytes;
    this.sentTick = tick;
  }

  seen(tick: number): void {
    this.seenTick = Math.max(this.seenTick, Math.min(tick, this.sentTick));
    for (; this.frames > 0 && this.ticks[this.oldest] <= this.seenTick; this.frames--) {
      this.bytes -= this.sizes[this.oldest];
      this.oldest = (this.oldest + 1) % MAX_UNSEEN_FRAMES;
    }
  }
}
