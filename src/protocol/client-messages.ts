import { ByteReader, ByteWriter, MalformedError } from "../schema/bytes.ts";
import { checkCell, checkInteger, checkPosition } from "../schema/checks.ts";
import { type Command, type ControlEvent, LOOK_STEPS_PER_TURN, STICK_STEPS } from "../world/command.ts";
import type { Game } from "../world/game.ts";
import { type Moment, TICK_PARTS } from "../world/past.ts";
import type { Claim, Intent } from "../world/targeting.ts";

/** Rises with every change to any message. The start of a hello and the whole of a goodbye never change. */
export const PROTOCOL_VERSION = 1;
export const MAX_CLIENT_MESSAGE_BYTES = 65_536;
export const MAX_EVENTS_PER_COMMAND = 64;
export const MAX_LINE_CHARACTERS = 1024;
/** This many commands may stay queued at the server to even out jitter before they are hurried through. */
export const CUSHION_COMMANDS = 2;
/** With this many commands unanswered, a client holds still until it hears from the server. */
export const MAX_PENDING_COMMANDS = 128;
/** A client that is sending no commands still acknowledges frames after this many of them, or of their bytes. */
export const FRAMES_PER_SEEN = 10;
export const BYTES_PER_SEEN = 32_768;
const MAX_HELLO_TEXT_BYTES = 1024;
export const MAX_HELLO_LONG_CHARACTERS = 8192;
const MAGIC = "keelstone";

/** A client's first message. */
export interface Hello {
  readonly name: string;
  /** From an earlier welcome, or empty. */
  readonly token: string;
  /** Whether to displace a connection that is playing the token's character, or else to start a new character. */
  readonly takesOver: boolean;
  readonly adminKey: string;
  /** For the game's `authenticate`, or empty for a guest. */
  readonly credential: string;
  /** For a new character, as JSON, so that a wrong one can be refused by name. Empty if none has been chosen. */
  readonly choices: string;
}

/** Every later message. Commands and intents are numbered by their order. */
export type ClientMessage =
  /** `seenTick` is the newest frame that the client had applied. */
  | { readonly type: "command"; readonly seenTick: number; readonly command: Command }
  | { readonly type: "seen"; readonly seenTick: number }
  | { readonly type: "intent"; readonly intent: Intent; readonly moment: Moment }
  /** The player is leaving, and the connection is not merely lost. */
  | { readonly type: "bye" }
  | { readonly type: "line"; readonly line: string };

const TYPES = ["command", "seen", "intent", "line", "bye"] as const;
const CLAIM = { none: 0, entity: 1, cell: 2 } as const;

const writer = new ByteWriter();

export function encodeHello(game: Game, { name, token, takesOver, adminKey, credential, choices }: Hello): Uint8Array {
  writer.text(MAGIC);
  writer.uint(PROTOCOL_VERSION);
  writer.uint(game.fingerprint);
  for (const text of [name, token, adminKey, credential, choices]) writer.text(text);
  writer.byte(Number(takesOver));
  return writer.take();
}

/** Returns the hello, or why a client that sent it cannot be understood. */
export function decodeHello(game: Game, bytes: Uint8Array): Hello | string {
  const reader = new ByteReader(bytes);
  if (bytes[0] !== MAGIC.length || reader.text() !== MAGIC) throw new MalformedError("it is not a Keelstone hello");
  const version = reader.uint();
  if (version !== PROTOCOL_VERSION) {
    return `The server speaks protocol ${PROTOCOL_VERSION} and this client speaks ${version}. Reload or update the client.`;
  }
  if (reader.uint() !== game.fingerprint)
    return "The server runs another game, or another version of it. Reload the page.";
  const [name, token, adminKey] = [0, 1, 2].map(() => reader.text(MAX_HELLO_TEXT_BYTES));
  const [credential, choices] = [0, 1].map(() => reader.text(3 * MAX_HELLO_LONG_CHARACTERS));
  return finish(reader, { name, token, adminKey, credential, choices, takesOver: reader.uint(1) === 1 });
}

export function encodeClientMessage(message: ClientMessage): Uint8Array {
  writer.byte(TYPES.indexOf(message.type));
  if ("seenTick" in message) writer.uint(message.seenTick);
  if (message.type === "command") writeCommand(writer, message.command);
  else if (message.type === "intent") writeIntent(message.intent, message.moment);
  else if (message.type === "line") writer.text(message.line);
  return writer.take();
}

export function isCommand(bytes: Uint8Array): boolean {
  return TYPES[bytes[0]] === "command";
}

/** Throws unless every value is one that an honest client could send. */
export function decodeClientMessage(game: Game, bytes: Uint8Array): ClientMessage {
  const reader = new ByteReader(bytes);
  const type = reader.pick(TYPES);
  if (type === "command")
    return finish(reader, { type, seenTick: reader.uint(), command: readCommand(reader, game.controls.all.length) });
  if (type === "seen") return finish(reader, { type, seenTick: reader.uint() });
  if (type === "bye") return finish(reader, { type });
  if (type === "intent") {
    const moment = { bodiesTick: reader.uint() / TICK_PARTS, hullsTick: reader.uint() / TICK_PARTS };
    return finish(reader, { type, moment, intent: readIntent(game, reader) });
  }
  return finish(reader, { type, line: reader.text(3 * MAX_LINE_CHARACTERS) });
}

function finish<Message>(reader: ByteReader, message: Message): Message {
  if (!reader.done) throw new MalformedError("the message goes on past its end");
  return message;
}

export function writeCommand(writer: ByteWriter, { right, forward, frameId, yaw, pitch, held, events }: Command): void {
  writer.int(right);
  writer.int(forward);
  writer.uint(frameId);
  writer.uint(yaw);
  writer.int(pitch);
  writer.uint(held);
  writer.uint(events.length);
  for (const { control, pressed } of events) writer.uint(2 * control + Number(pressed));
}

export function readCommand(reader: ByteReader, controls: number): Command {
  const right = checkInteger(reader.int(), "right", -STICK_STEPS, STICK_STEPS);
  const forward = checkInteger(reader.int(), "forward", -STICK_STEPS, STICK_STEPS);
  const frameId = reader.uint();
  const yaw = reader.uint(LOOK_STEPS_PER_TURN - 1);
  const pitch = checkInteger(reader.int(), "pitch", -LOOK_STEPS_PER_TURN / 4, LOOK_STEPS_PER_TURN / 4);
  const held = reader.uint(-1 >>> (32 - controls));
  const events: ControlEvent[] = [];
  for (let count = reader.uint(MAX_EVENTS_PER_COMMAND); count > 0; count--) {
    const code = reader.uint(2 * controls - 1);
    events.push({ control: code >> 1, pressed: (code & 1) === 1 });
  }
  return { right, forward, frameId, yaw, pitch, held, events };
}

function writeIntent({ action, args, claim }: Intent, { bodiesTick, hullsTick }: Moment): void {
  writer.uint(bodiesTick * TICK_PARTS);
  writer.uint(hullsTick * TICK_PARTS);
  writer.uint(action.index);
  action.type.write(writer, args);
  writeClaim(writer, claim);
}

export function writeClaim(writer: ByteWriter, claim: Claim | undefined): void {
  writer.byte(claim === undefined ? CLAIM.none : "cell" in claim ? CLAIM.cell : CLAIM.entity);
  if (claim === undefined) return;
  writer.byte(Number(claim.point !== undefined));
  for (const part of claim.point ?? []) writer.float(part);
  if ("cell" in claim) {
    writer.uint(claim.frameId);
    for (const part of claim.cell) writer.int(part);
    writer.uint(claim.face + 1);
  } else writer.uint(claim.entityId);
}

function readIntent(game: Game, reader: ByteReader): Intent {
  const action = reader.pick(game.actions.all);
  return { action, args: action.type.check(action.type.read(reader), action.name), claim: readClaim(reader) };
}

export function readClaim(reader: ByteReader): Claim | undefined {
  const kind = reader.uint(CLAIM.cell);
  if (kind === CLAIM.none) return undefined;
  // A recording cannot tell -0 from 0.
  const part = (): number => reader.float() + 0;
  const point = reader.uint(1) ? checkPosition([part(), part(), part()], "point") : undefined;
  if (kind === CLAIM.entity) return { point, entityId: reader.uint() };
  return {
    point,
    frameId: reader.uint(),
    cell: checkCell([reader.int(), reader.int(), reader.int()], "cell"),
    face: reader.uint(6) - 1,
  };
}
