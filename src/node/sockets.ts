import type { Server as HttpServer, IncomingMessage } from "node:http";
import { WebSocket, WebSocketServer } from "ws";
import { MAX_CLIENT_MESSAGE_BYTES } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";

/** Acknowledgements bound what is sent to an honest client. This is for one that acknowledges without reading. */
const MAX_BUFFERED_BYTES = 16_777_216;
/** A socket that has not answered one ping by the next is dead. */
const PING_MS = 20_000;

function overSocket<End extends Endpoint>(socket: WebSocket, open: (link: Link) => End): End {
  const end = open({
    send(bytes) {
      if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate();
      else socket.send(bytes);
    },
    close: () => socket.close(),
  });
  socket.on("message", (data) => end.receive(data as Buffer));
  socket.on("close", () => end.closed());
  socket.on("error", () => end.closed());
  return end;
}

/** Browsers name the page that opens a socket. Other programs name none, and could name any. */
function isOwnPage({ headers }: IncomingMessage): boolean {
  if (headers.origin === undefined) return true;
  const host = URL.canParse(headers.origin) ? new URL(headers.origin).host : undefined;
  return host !== undefined && (host === headers.host || host === headers["x-forwarded-host"]);
}

/** Accepts WebSockets at `/socket`. Returns the function that ends them all. */
export function acceptSockets(http: HttpServer, connect: (link: Link) => Endpoint): () => void {
  const sockets = new WebSocketServer({
    server: http,
    path: "/socket",
    maxPayload: MAX_CLIENT_MESSAGE_BYTES,
    verifyClient: ({ req }, answer) => answer(isOwnPage(req), 403, "Only this server's own page may connect"),
  });
  const silent = new WeakSet<WebSocket>();
  sockets.on("connection", (socket) => {
    socket.on("pong", () => silent.delete(socket));
    overSocket(socket, connect);
  });
  const pings = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket)) socket.terminate();
      else socket.ping();
      silent.add(socket);
    }
  }, PING_MS);
  return () => {
    clearInterval(pings);
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  };
}

/** Connects to the server whose page is at `url`, and gives the link to `open`, which makes the client. */
export function dial<End extends Endpoint>(url: string, open: (link: Link) => End): Promise<End> {
  const socket = new WebSocket(new URL("socket", url));
  return new Promise((resolve, reject) => {
    socket.once("error", reject);
    socket.once("open", resolve);
  }).then(() => overSocket(socket, open));
}
