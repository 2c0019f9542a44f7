import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { type ServerOptions, WebSocket, WebSocketServer } from "ws";
import { MAX_CLIENT_MESSAGE_BYTES } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { type HttpHandlers, refuseUpgrade } from "./http-server.ts";
import { JoinLimit } from "./join-limit.ts";
import type { SocketRefusalCause } from "./metrics/metrics.ts";

/** Acknowledgements bound what is sent to an honest client. This is for one that acknowledges without reading. */
const MAX_BUFFERED_BYTES = 16_777_216;
/** A socket that has not answered one ping by the next is dead. */
const PING_MS = 20_000;
/** Pings and pongs from a client in that time. They never reach the server's own count of messages. */
const MAX_CONTROL_FRAMES = 100;
/** Browsers and proxies cut a message into a few at most. */
const MAX_FRAGMENTS = 64;
/** For a goodbye to be read. */
const CLOSE_MS = 2000;
const DIAL_MS = 10_000;
const FINAL_BINARY_FRAME = 0x82;

type Refused = (cause: SocketRefusalCause, reason: string) => void;

export interface Sockets {
  readonly upgrade: HttpHandlers["upgrade"];
  /** Ends them all. */
  close(): void;
}

/** A server's binary message as one buffer. `ws` writes the head and the payload as two, which costs more than a copy. */
function framed(bytes: Uint8Array): Buffer {
  const { length } = bytes;
  const headBytes = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headBytes + length);
  frame[0] = FINAL_BINARY_FRAME;
  frame[1] = headBytes === 2 ? length : headBytes === 4 ? 126 : 127;
  if (headBytes === 4) frame.writeUInt16BE(length, 2);
  else if (headBytes === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(bytes, headBytes);
  return frame;
}

/** Without compression `ws` queues nothing of its own, so its pings and its close stay in order with these writes. */
function serverLink(socket: WebSocket, stream: Duplex, refused: Refused): Link {
  return {
    copies: true,
    send(bytes) {
      if (stream.writableLength > MAX_BUFFERED_BYTES)
        cutOff(socket, "slow-reader", "The client does not read what it is sent.", refused);
      else if (socket.readyState === WebSocket.OPEN) stream.write(framed(bytes));
    },
    close: () => socket.close(),
  };
}

function clientLink(socket: WebSocket): Link {
  return {
    // A copy from the pool costs less than the view that `ws` would make of a small array.
    send: (bytes) =>
      socket.bufferedAmount > MAX_BUFFERED_BYTES ? socket.terminate() : socket.send(Buffer.from(bytes)),
    close: () => socket.close(),
  };
}

function listenTo<End extends Endpoint>(socket: WebSocket, end: End, refused?: Refused): End {
  socket.on("message", (data) => {
    if (socket.readyState === WebSocket.OPEN) end.receive(data as Buffer);
    // One that goes on sending after its goodbye is not listened to while it closes.
    else if (refused) socket.pause();
  });
  socket.on("close", () => end.closed());
  socket.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH")
      refused?.("message-size", `A message was over ${MAX_CLIENT_MESSAGE_BYTES} bytes.`);
    else if (code?.startsWith("WS_ERR")) refused?.("malformed", message);
    end.closed();
  });
  return end;
}

function cutOff(socket: WebSocket, cause: SocketRefusalCause, reason: string, refused: Refused): void {
  if (socket.readyState === WebSocket.OPEN) refused(cause, reason);
  socket.terminate();
}

/** Browsers name the page that opens a socket. Other programs name none, and could name any. */
function isOwnPage({ headers }: IncomingMessage): boolean {
  if (headers.origin === undefined) return true;
  const host = URL.canParse(headers.origin) ? new URL(headers.origin).host : undefined;
  return host !== undefined && (host === headers.host || host === headers["x-forwarded-host"]);
}

/** Accepts WebSockets at `/socket`. */
export function acceptSockets(connect: (link: Link) => Endpoint, refused: Refused): Sockets {
  const sockets = new WebSocketServer({
    noServer: true,
    perMessageDeflate: false,
    path: "/socket",
    maxPayload: MAX_CLIENT_MESSAGE_BYTES,
    maxFragments: MAX_FRAGMENTS,
    closeTimeout: CLOSE_MS,
  } as ServerOptions);
  const joins = new JoinLimit();
  /** How many pings and pongs each has sent since it was last pinged. */
  const answers = new WeakMap<WebSocket, number>();
  const pings = setInterval(() => {
    for (const socket of sockets.clients) {
      if (answers.get(socket) === 0) socket.terminate();
      else socket.ping();
      answers.set(socket, 0);
    }
  }, PING_MS);

  function accept(socket: WebSocket, { socket: stream }: IncomingMessage): void {
    const count = (): void => {
      const frames = (answers.get(socket) ?? 0) + 1;
      answers.set(socket, frames);
      if (frames > MAX_CONTROL_FRAMES) cutOff(socket, "message-rate", "The client sent too many pings.", refused);
    };
    listenTo(socket.on("ping", count).on("pong", count), connect(serverLink(socket, stream, refused)), refused);
  }

  return {
    upgrade(request, socket, head) {
      const refuse = (cause: SocketRefusalCause, status: number, reason: string): void => {
        refused(cause, reason);
        refuseUpgrade(socket, status, reason);
      };
      if (!isOwnPage(request))
        refuse("origin", 403, "Only this server's own page may connect. A proxy must pass on the Host header.");
      else if (!joins.allows(request.socket.remoteAddress ?? "", performance.now()))
        refuse("join-rate", 429, "Too many are joining from this address. Try again in a moment.");
      else sockets.handleUpgrade(request, socket, head, accept);
    },
    close() {
      clearInterval(pings);
      for (const socket of sockets.clients) socket.terminate();
      sockets.close();
    },
  };
}

/** Connects to the server whose page is at `url`, and gives the link to `open`, which makes the client. */
export function dial<End extends Endpoint>(url: string, open: (link: Link) => End): Promise<End> {
  const socket = new WebSocket(new URL("socket", url), { handshakeTimeout: DIAL_MS });
  return new Promise((resolve, reject) => {
    socket.once("error", reject);
    socket.once("open", resolve);
    socket.once("unexpected-response", async (_, response) => {
      const reason = await text(response).catch(() => "");
      reject(new Error(`The server answered ${response.statusCode}: ${reason.trim().slice(0, 200)}`));
      socket.terminate();
    });
  }).then(() => listenTo(socket, open(clientLink(socket))));
}
