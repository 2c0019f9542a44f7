import {
  BYTES_PER_SEEN,
  type ClientMessage,
  encodeClientMessage,
  FRAMES_PER_SEEN,
} from "../protocol/client-messages.ts";
import type { Link } from "../protocol/link.ts";

/** A client's sending end. It acknowledges frames by itself when no commands are going to do that. */
export class Uplink {
  private readonly link: Link;
  private isClosed = false;
  private framesUnacknowledged = 0;
  private bytesUnacknowledged = 0;

  constructor(link: Link) {
    this.link = link;
  }

  send(message: ClientMessage): void {
    if ("seenTick" in message) {
      this.framesUnacknowledged = 0;
      this.bytesUnacknowledged = 0;
    }
    this.sendBytes(encodeClientMessage(message));
  }

  sendBytes(bytes: Uint8Array): void {
    if (!this.isClosed) this.link.send(bytes);
  }

  frameApplied(tick: number, bytes: number): void {
    this.bytesUnacknowledged += bytes;
    if (++this.framesUnacknowledged >= FRAMES_PER_SEEN || this.bytesUnacknowledged >= BYTES_PER_SEEN) {
      this.send({ type: "seen", seenTick: tick });
    }
  }

  close(): void {
    this.isClosed = true;
    this.link.close();
  }
}
