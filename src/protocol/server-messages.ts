import { ByteReader, ByteWriter, MalformedError } from "../schema/bytes.ts";
import type { Game, Typed } from "../world/game.ts";

/**
 * A server's message starts with a number: `GOODBYE`, `WELCOME`, `BUNDLE`, or `BUNDLE` plus the ticks since the last frame.
 * A frame is then a list of operations, and applies whole. The first is always `own`.
 */
export const GOODBYE = 0;
export const WELCOME = 1;
/** Several frames follow, each behind its length. */
export const BUNDLE = 2;
const MAX_BUNDLED_FRAMES = 16;

/** The reason in a goodbye that asks the client to come back with choices. */
export const NEEDS_CHARACTER = "This game needs a character to be made first.";

/** The reason in a goodbye after which the client dials again, because the server may be restarting. */
export const SERVER_STOPPED = "The server has stopped.";

export const enum OP {
  /** The client missed frames, and forgets all its streams and hulls. Those in view follow afresh. */
  reset = 0,
  states = 1,
  chunk = 2,
  /** The chunk is unknown from now on, even if it is in the sky and was never sent. */
  dropChunk = 3,
  edit = 4,
  blockData = 5,
  keyframe = 6,
  enter = 7,
  dropStream = 8,
  introduce = 9,
  shape = 10,
  component = 11,
  own = 12,
  movement = 13,
  result = 14,
  message = 15,
  notice = 16,
  /** After either of these two, operations on blocks are about that hull, as are `course` and `hullState`. */
  newHull = 17,
  hull = 18,
  course = 19,
  hullState = 20,
  dropHull = 21,
  hullComponents = 22,
  dayShift = 23,
  /** How many ticks there are between a stream's steps from now on. */
  period = 24,
  /** One member leaves a stream, in a tick that is not one of its steps. */
  leave = 25,
  /** Plus a stream's handle: one step of that stream's motion. */
  motion = 26,
}

export interface Welcome {
  readonly entityId: number;
  readonly token: string;
  /** Whether the hello's token was this server's, even if its character was in play and a new one was made. */
  readonly wasTokenValid: boolean;
}

/** The frames in a bundle, or any other message by itself. */
export function unbundle(bytes: Uint8Array): Uint8Array[] {
  if (bytes[0] !== BUNDLE) return [bytes];
  const reader = new ByteReader(bytes);
  const frames: Uint8Array[] = [];
  for (reader.at = 1; !reader.done; ) {
    const frame = reader.blob();
    if (!(frame[0] > BUNDLE)) throw new MalformedError("a bundle holds something other than frames");
    if (frames.push(frame) > MAX_BUNDLED_FRAMES) throw new MalformedError("a bundle has too many frames");
  }
  return frames;
}

export function encodeGoodbye(reason: string): Uint8Array {
  const writer = new ByteWriter();
  writer.uint(GOODBYE);
  writer.text(reason);
  return writer.take();
}

export function encodeWelcome({ entityId, token, wasTokenValid }: Welcome): Uint8Array {
  const writer = new ByteWriter();
  writer.uint(WELCOME);
  writer.uint(entityId);
  writer.text(token);
  writer.byte(Number(wasTokenValid));
  return writer.take();
}

export function readWelcome(reader: ByteReader): Welcome {
  return { entityId: reader.uint(), token: reader.text(), wasTokenValid: reader.uint(1) === 1 };
}

/** Answers the oldest intent that has no answer yet. */
export function writeResult(writer: ByteWriter, refusal: string | undefined): void {
  writer.uint(OP.result);
  writer.byte(Number(refusal !== undefined));
  if (refusal !== undefined) writer.text(refusal);
}

export function readResult(reader: ByteReader): string | undefined {
  return reader.uint(1) === 1 ? reader.text() : undefined;
}

export function writeNotice(writer: ByteWriter, text: string): void {
  writer.uint(OP.notice);
  writer.text(text);
}

export function writeMessage(writer: ByteWriter, message: Typed, value: unknown): void {
  writer.uint(OP.message);
  writer.uint(message.index);
  message.type.write(writer, value);
}

export function readMessage(reader: ByteReader, game: Game): { name: string; value: unknown } {
  const { name, type } = reader.pick(game.messages.all);
  return { name, value: type.read(reader) };
}
