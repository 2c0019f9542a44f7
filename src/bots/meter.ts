import { isCommand } from "../protocol/client-messages.ts";
import type { Link } from "../protocol/link.ts";
import { OwnState } from "../protocol/own-state.ts";
import { BUNDLE, OP, unbundle } from "../protocol/server-messages.ts";
import { ByteReader } from "../schema/bytes.ts";
import type { Tally } from "./tally.ts";

/** More than a client leaves unanswered. */
const REMEMBERED_COMMANDS = 256;

export interface Observer {
  readonly tally: Tally;
  now(): number;
}

/** Counts and times what passes on one link. It reads only the start of each frame, which has the player's state. */
export class Meter implements Link {
  readonly own = new OwnState();
  /** Of the newest frame. */
  tick = 0;
  commandsSent = 0;
  private readonly link: Link;
  private readonly observer: Observer;
  private readonly sentMs = new Float64Array(REMEMBERED_COMMANDS);

  constructor(link: Link, observer: Observer) {
    this.link = link;
    this.observer = observer;
  }

  send(bytes: Uint8Array): void {
    const { tally } = this.observer;
    tally.bytesSent += bytes.length;
    if (isCommand(bytes)) {
      tally.commands++;
      this.sentMs[this.commandsSent++ % REMEMBERED_COMMANDS] = this.observer.now();
    }
    this.link.send(bytes);
  }

  close(): void {
    this.link.close();
  }

  /** Returns how many frames it holds. Throws if it is malformed. */
  note(bytes: Uint8Array): number {
    this.observer.tally.bytesReceived += bytes.length;
    const frames = bytes[0] < BUNDLE ? [] : unbundle(bytes);
    for (const frame of frames) this.noteFrame(frame);
    return frames.length;
  }

  private noteFrame(bytes: Uint8Array): void {
    const { own, observer } = this;
    const reader = new ByteReader(bytes);
    const answered = own.commandsDone;
    const nowMs = observer.now();
    this.tick += reader.uint() - BUNDLE;
    observer.tally.frames++;
    if (reader.uint() === OP.own) own.read(reader);
    for (let command = answered; command < Math.min(own.commandsDone, this.commandsSent); command++)
      observer.tally.addLatency(nowMs - this.sentMs[command % REMEMBERED_COMMANDS]);
  }
}
