import type { Server as HttpServer, RequestListener } from "node:http";
import { toTicks } from "../math/lattice.ts";
import { adminRoutes, answerText } from "./admin-routes.ts";
import type { HostedWorld } from "./host-world.ts";
import { createHttpServer, refuseUpgrade } from "./http-server.ts";
import { acceptSockets, type Sockets } from "./sockets.ts";

/** A save is due each second. */
const MAX_HEALTHY_UNSAVED_TICKS = toTicks(30);

/** A server's port: its pages, its health check and, while its world runs, its sockets and admins' routes. */
export class FrontDoor {
  readonly http: HttpServer;
  /** Players are let in only while it is running. */
  state: "starting" | "running" | "stopping" = "starting";
  private world: HostedWorld | undefined;
  private sockets: Sockets | undefined;
  private answerAdmin: ReturnType<typeof adminRoutes> | undefined;

  constructor(page: RequestListener) {
    this.http = createHttpServer({
      request: (request, response) => {
        if (request.url?.split("?")[0] === "/health") answerText(response, ...this.health());
        else if (!this.answerAdmin?.(request, response)) page(request, response);
      },
      upgrade: (request, socket, head) => {
        if (this.state !== "running") refuseUpgrade(socket, 503, `The server is ${this.state}.`);
        else if (this.sockets) this.sockets.upgrade(request, socket, head);
        else refuseUpgrade(socket, 404, "This server has only a single-player page.");
      },
      refused: (cause, reason) => this.world?.metrics.refusedConnection(cause, reason),
    });
  }

  /** The world must have had its first tick. There is none in single-player. */
  open(world?: HostedWorld): void {
    this.state = "running";
    if (world === undefined) return;
    this.world = world;
    this.answerAdmin = adminRoutes(world);
    this.sockets = acceptSockets(
      (link) => world.server.connect(link),
      (cause, reason) => world.metrics.refusedConnection(cause, reason),
    );
  }

  close(): void {
    this.sockets?.close();
    this.http.close().closeAllConnections();
  }

  /** Ticks run on this thread, so any answer at all shows that none has hung. */
  private health(): [status: number, text: string] {
    if (this.state !== "running") return [503, this.state];
    return (this.world?.server.status.unsavedTicks ?? 0) > MAX_HEALTHY_UNSAVED_TICKS
      ? [503, "not saving"]
      : [200, "ok"];
  }
}
