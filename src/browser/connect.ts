import { Client } from "../client/client.ts";
import type { Game } from "../world/game.ts";
import { keepIdentity, recallIdentity } from "./identity.ts";

/** Places on the page that a connection may fill. */
export interface Slots {
  /** On the panel that shows while the game is paused, or has ended. */
  readonly tools: HTMLElement;
  /** Over everything, whenever it has text. */
  readonly banner: HTMLElement;
}

/** Opens a link to a server, and gives a client that has heard nothing on it yet. */
export type Connect = (game: Game, slots: Slots) => Promise<Client>;

/** `url` may be relative to the page. */
export function connectToSocket(url: string): Connect {
  return async (game) => {
    const identity = recallIdentity();
    const socket = new WebSocket(new URL(url, location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    await new Promise((resolve, reject) => {
      socket.addEventListener("open", resolve);
      socket.addEventListener("close", () => reject(new Error("The server cannot be reached.")));
    });
    const send = (bytes: Uint8Array): void => socket.send(bytes as Uint8Array<ArrayBuffer>);
    const client = new Client(game, { send, close: () => socket.close() }, identity);
    socket.addEventListener("message", ({ data }) => client.receive(new Uint8Array(data)));
    socket.addEventListener("close", () => client.closed());
    socket.addEventListener("message", function awaitToken(): void {
      if (client.token === undefined) return;
      socket.removeEventListener("message", awaitToken);
      keepIdentity(client.token, client.wasTokenValid ? undefined : identity.token);
    });
    return client;
  };
}
