import type { ReadonlyVec3 } from "../math/vector.ts";
import { decodeClientMessage, decodeHello, type Hello, MAX_CLIENT_MESSAGE_BYTES } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { encodeGoodbye } from "../protocol/server-messages.ts";
import type { ByteWriter } from "../schema/bytes.ts";
import type { Game } from "../world/game.ts";
import { Flow } from "./flow.ts";
import { InputQueue, MAX_QUEUED_REQUESTS } from "./input-queue.ts";
import type { Monitor, RefusalCause, Traffic } from "./monitor.ts";

/** What a client may send at once. It is far above a backlog after a stall, which is at most 128 commands and 256 requests. */
const BURST = { messages: 2048, bytes: 1_048_576 };
/** What it may keep up. A tick takes one command and 8 requests. */
const PER_TICK = { messages: 16, bytes: 16_384 };

/** What the program that hosts a server vouches for. None of it comes from the client. */
export interface ConnectOptions {
  /** Where the player appears. */
  at?: ReadonlyVec3 | undefined;
  admin?: boolean | undefined;
}

/**
 * The server's end of one link. It only decodes and queues: the world changes when a tick takes from the queue.
 * Whatever is wrong with a client's bytes ends its connection and touches nothing else.
 */
export class Connection implements Endpoint {
  readonly options: ConnectOptions;
  readonly inputs = new InputQueue();
  readonly flow = new Flow();
  hello: Hello | undefined;
  /** It is "ended" once either side has said so, and "lost" if the link closed without that. */
  state: "open" | "lost" | "ended" = "open";
  private readonly allowed = { ...BURST };
  private readonly game: Game;
  private readonly link: Link;
  private readonly monitor: Monitor;
  private readonly received: Traffic["received"];

  constructor(game: Game, link: Link, options: ConnectOptions, monitor: Monitor, received: Traffic["received"]) {
    this.monitor = monitor;
    this.received = received;
    this.game = game;
    this.link = link;
    this.options = options;
  }

  get isOpen(): boolean {
    return this.state === "open";
  }

  receive(bytes: Uint8Array): void {
    if (!this.isOpen) return;
    this.allowed.bytes -= bytes.length;
    if (--this.allowed.messages < 0) this.refuse("message-rate", "The client sent too many messages.");
    else if (bytes.length > MAX_CLIENT_MESSAGE_BYTES)
      this.refuse("message-size", `A message was over ${MAX_CLIENT_MESSAGE_BYTES} bytes.`);
    else if (this.allowed.bytes < 0) this.refuse("message-rate", "The client sent too many bytes.");
    else {
      try {
        this.take(bytes);
      } catch (error) {
        this.refuse("malformed", `A message was malformed: ${(error as Error).message}`);
      }
    }
  }

  /** Call once a tick. */
  renewAllowance(): void {
    const { allowed } = this;
    allowed.messages = Math.min(allowed.messages + PER_TICK.messages, BURST.messages);
    allowed.bytes = Math.min(allowed.bytes + PER_TICK.bytes, BURST.bytes);
  }

  closed(): void {
    if (this.isOpen) this.state = "lost";
  }

  send(bytes: Uint8Array): void {
    if (this.isOpen) this.link.send(bytes);
  }

  /** Sends what a writer holds, and empties it. */
  flush(writer: ByteWriter): void {
    this.send(this.link.copies ? writer.bytes.subarray(0, writer.length) : writer.take());
    writer.length = 0;
  }

  /** Tells the client why, and closes the link. */
  end(reason: string): void {
    const wasOpen = this.isOpen;
    this.state = "ended";
    if (!wasOpen) return;
    this.link.send(encodeGoodbye(reason));
    this.link.close();
  }

  refuse(cause: RefusalCause, reason: string): void {
    if (this.isOpen) this.monitor.refusedConnection(cause, reason);
    this.end(reason);
  }

  private take(bytes: Uint8Array): void {
    if (this.hello === undefined) {
      this.received.hello += bytes.length;
      const hello = decodeHello(this.game, bytes);
      if (typeof hello === "string") this.refuse("version", hello);
      else this.hello = hello;
      return;
    }
    const message = decodeClientMessage(this.game, bytes);
    this.received[message.type] += bytes.length;
    if ("seenTick" in message) this.flow.seen(message.seenTick);
    if (message.type === "bye") this.end("The client left.");
    else if (message.type !== "seen" && !this.inputs.add(message)) {
      this.refuse("action-queue", `The client had more than ${MAX_QUEUED_REQUESTS} actions waiting.`);
    }
  }
}
