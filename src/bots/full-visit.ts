import { Client } from "../client/client.ts";
import type { Attempt } from "../client/prediction.ts";
import { TICK_MS } from "../math/lattice.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import type { Bot } from "./bot.ts";
import { Meter } from "./meter.ts";
import { seededChoices } from "./seeded-value.ts";
import { behave, messageOf, type Script, tryDial, type Visit, type Visitor } from "./visit.ts";

/** A client that remembers its attempts until they have been answered. */
class Recording extends Client {
  attempted: Attempt[] = [];

  override act(...parameters: Parameters<Client["act"]>): Attempt {
    const attempt = super.act(...parameters);
    this.attempted.push(attempt);
    return attempt;
  }
}

/** A real client, which makes a character when it is asked to and then follows the script. */
export class FullVisit implements Visit {
  endReason: string | undefined;
  private readonly script: Script;
  private readonly visitor: Visitor;
  private bot: (Bot & { client: Recording }) | undefined;
  private counted = { bytes: 0, corrections: 0 };

  constructor(script: Script, visitor: Visitor) {
    this.script = script;
    this.visitor = visitor;
    this.dial((link) => this.open(link));
  }

  get isPlaying(): boolean {
    return this.bot?.client.status === "playing";
  }

  get token(): string | undefined {
    return this.bot?.client.token;
  }

  tick(): void {
    const { script, bot } = this;
    if (bot === undefined) return;
    for (const [name, behaviour] of script.behaviours) if (this.isPlaying) behave(script, name, behaviour, bot);
    bot.client.advance(TICK_MS);
    this.count(bot.client);
  }

  leave(): void {
    this.end("The client left.");
  }

  private dial(attach: (link: Link) => Endpoint): void {
    const metered = (link: Link): Endpoint => {
      const meter = new Meter(link, this.script);
      const endpoint = attach(meter);
      if (this.endReason !== undefined) this.bot?.client.close();
      return {
        receive: (bytes) => {
          try {
            meter.note(bytes);
          } catch (error) {
            this.end(`The server sent a malformed message: ${messageOf(error)}`);
          }
          endpoint.receive(bytes);
        },
        closed: () => endpoint.closed(),
      };
    };
    tryDial(this.script, metered, (reason) => this.end(reason));
  }

  private open(link: Link): Client {
    const { game, credential } = this.script;
    const { token, ...bot } = this.visitor;
    const name = `bot ${bot.index}`;
    const client = new Recording(game, link, {
      name,
      token,
      credential: credential?.(bot.index),
      redial: (attach) => this.dial(attach),
    });
    client.on("create", ({ reason }) =>
      reason ? this.end(reason) : client.create(name, seededChoices(game, bot.random)),
    );
    client.on("drop", () => this.end("The connection was lost."));
    client.on("close", ({ reason }) => this.end(reason));
    this.bot = { ...bot, client };
    return client;
  }

  private count(client: Recording): void {
    const { tally } = this.script;
    const { bytesReceived, chunkBytesReceived, corrections } = client.stats;
    const bytes = bytesReceived - chunkBytesReceived;
    tally.fullBytesApartFromChunks += bytes - this.counted.bytes;
    tally.corrections += corrections - this.counted.corrections;
    this.counted = { bytes, corrections };
    for (const { action, status, reason } of client.attempted) {
      if (status === "accepted") tally.acceptedActions.add(action);
      else if (status !== "pending") tally.refusedActions.add(`${action}: ${reason}`);
    }
    client.attempted = client.attempted.filter(({ status }) => status === "pending");
  }

  private end(reason: string): void {
    this.endReason ??= reason;
    this.bot?.client.close();
  }
}
