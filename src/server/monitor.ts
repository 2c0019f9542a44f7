/** Why a server ended a connection that the player wanted to keep. */
export type RefusalCause =
  | "message-size"
  | "message-rate"
  | "malformed"
  | "version"
  | "action-queue"
  | "busy"
  | "full"
  | "handshake"
  | "account"
  | "character"
  | "slow-reader"
  | "kicked";

/** A host's view into a server. The server has no clock, so a monitor reads its own when it is called. */
export interface Monitor {
  /** A phase of the tick starts, and the one before it has ended. A game's system is `systems.NAME`. */
  phase(name: string): void;
  /** `reason` is what the client was told. */
  refusedConnection(cause: RefusalCause, reason: string): void;
  refusedAction(action: string, reason: string): void;
}

export const NO_MONITOR: Monitor = { phase() {}, refusedConnection() {}, refusedAction() {} };

/** Bytes since the server opened, by what they were about. */
export class Traffic {
  readonly sent = { chunks: 0, hulls: 0, entities: 0, player: 0, messages: 0 };
  readonly received = { hello: 0, command: 0, seen: 0, intent: 0, line: 0, bye: 0 };
}

export interface ServerStatus {
  readonly players: number;
  /** Connections that have no character yet. */
  readonly joining: number;
  readonly entities: number;
  readonly chunks: number;
  /** How many ticks a crash would lose now. */
  readonly unsavedTicks: number;
  readonly traffic: Traffic;
}
