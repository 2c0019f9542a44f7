import type { Game, ReadonlyVec3 } from "keelstone";
import { Client } from "keelstone/client";
import type { Endpoint, Link, Server } from "keelstone/server";

/** Holds messages until they are delivered, so that sending one does none of the receiver's work. */
class Mailbox implements Link {
  private readonly messages: Uint8Array[] = [];

  send(bytes: Uint8Array): void {
    this.messages.push(bytes);
  }

  close(): void {}

  deliver(to: Endpoint): void {
    for (const bytes of this.messages.splice(0)) to.receive(bytes);
  }
}

/** A real client and its connection. The rig cannot stand in here, because it runs both halves of a tick as one. */
export class Viewer {
  readonly client: Client;
  private readonly serverEnd: Endpoint;
  private readonly toServer = new Mailbox();
  private readonly toClient = new Mailbox();

  constructor(game: Game, server: Server, at: ReadonlyVec3) {
    this.serverEnd = server.connect(this.toClient, { at });
    this.client = new Client(game, this.toServer);
  }

  deliverToServer(): void {
    this.toServer.deliver(this.serverEnd);
  }

  deliverToClient(): void {
    this.toClient.deliver(this.client);
  }
}
