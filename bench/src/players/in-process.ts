import { randomBytes } from "node:crypto";
import { type Game, type Rules, TICKS_PER_SECOND } from "keelstone";
import { type Endpoint, type Link, Server, terrainGenerator } from "keelstone/server";
import { Swarm, type SwarmOptions } from "keelstone/testing";
import type { Side } from "../harness/benchmark.ts";

/** A server and its bots on a fake clock, with no sockets. What is timed is reading the bots' messages, and the tick. */
export class InProcess implements Side {
  readonly server: Server;
  readonly swarm: Swarm;
  private nowMs = 0;
  private readonly toServer: [Endpoint, Uint8Array][] = [];
  private readonly toBots: [Endpoint, Uint8Array][] = [];

  static async open(game: Game, rules: Rules | undefined, options: SwarmOptions): Promise<InProcess> {
    const generate = terrainGenerator(game);
    const server = await Server.open(game, {
      rules,
      seed: options.seed,
      secret: randomBytes(32),
      jobs: { generate: (request, done) => done(generate(request)) },
      onError(error) {
        throw error;
      },
    });
    return new InProcess(game, server, options);
  }

  private constructor(game: Game, server: Server, options: SwarmOptions) {
    const dial = (attach: (link: Link) => Endpoint): void => {
      const serverEnd = server.connect({
        copies: true,
        send: (bytes) => this.toBots.push([botEnd, Buffer.from(bytes)]),
        close() {},
      });
      const botEnd: Endpoint = attach({ send: (bytes) => this.toServer.push([serverEnd, bytes]), close() {} });
    };
    this.server = server;
    this.swarm = new Swarm(game, { dial, now: () => this.nowMs }, options);
  }

  before(): void {
    this.nowMs += 1000 / TICKS_PER_SECOND;
    for (const [end, bytes] of this.toBots.splice(0)) end.receive(bytes);
    this.swarm.advance();
  }

  run(): void {
    for (const [end, bytes] of this.toServer.splice(0)) end.receive(bytes);
    this.server.tick();
  }
}
