/**
 * One end of a connection that delivers whole messages, in order. The protocol needs nothing else, so it runs over a
 * WebSocket, a MessagePort or a simulated network alike.
 */
export interface Link {
  /** The bytes are never written again, unless `copies` is set. */
  send(bytes: Uint8Array): void;
  close(): void;
  /** That `send` has finished with its bytes when it returns, which saves a copy of each frame. */
  readonly copies?: boolean;
}

/** What a transport tells of its link. */
export interface Endpoint {
  receive(bytes: Uint8Array): void;
  closed(): void;
}
