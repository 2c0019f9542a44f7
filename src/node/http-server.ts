import { createServer, type IncomingMessage, type RequestListener, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";

/** For a whole request to come. */
const REQUEST_MS = 10_000;
/** For a response that is not being read. */
const IDLE_MS = 30_000;
/** WebSockets do not count. */
const MAX_CONNECTIONS = 4096;

export interface HttpHandlers {
  readonly request: RequestListener;
  /** It must take the socket over, or refuse it. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  refused(cause: "handshake" | "busy", reason: string): void;
}

/** An HTTP server that connections cannot fill up by saying nothing. */
export function createHttpServer({ request, upgrade, refused }: HttpHandlers): Server {
  const limits = { headersTimeout: REQUEST_MS, requestTimeout: REQUEST_MS, connectionsCheckingInterval: 1000 };
  const http = createServer(limits, request).setTimeout(IDLE_MS);
  /** Oldest first. */
  const connections = new Set<Duplex>();
  http.on("connection", (socket) => {
    connections.add(socket);
    socket.on("close", () => connections.delete(socket));
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code === "ERR_HTTP_REQUEST_TIMEOUT") refused("handshake", "No whole request came in time.");
    });
    if (connections.size <= MAX_CONNECTIONS) return;
    // An honest request is soon over, so the oldest makes way. Refusing the newest would let idlers lock all others out.
    const [oldest] = connections;
    connections.delete(oldest);
    oldest.destroy();
    refused("busy", `There were over ${MAX_CONNECTIONS} HTTP connections.`);
  });
  http.on("upgrade", (asked, socket, head) => {
    connections.delete(socket);
    upgrade(asked, socket, head);
  });
  return http;
}

export function refuseUpgrade(socket: Duplex, status: number, reason: string): void {
  const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, "connection: close", "content-type: text/plain"];
  socket.end(`${head.join("\r\n")}\r\n\r\n${reason}\n`, () => socket.destroy());
}
