/**
 * One end of a connection that delivers whole messages, in order. The protocol needs nothing else, so it runs over a
 * WebSocket, a MessagePort or a simulated network alike. Bytes handed to `send` are never written again.
 */
export interface Link {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** What a transport tells of its link. */
export interface Endpoint {
  receive(bytes: Uint8Array): void;
  closed(): void;
}
