import { encodeHello, type Hello } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import type { Game } from "../world/game.ts";
import { Uplink } from "./uplink.ts";

/** Opens a new link, and passes it to `attach`. It may throw or reject if the server cannot be reached. */
export type Redial = (attach: (link: Link) => Endpoint) => unknown;

/** A link on which nothing has come for this long has failed, whatever its transport thinks. */
const SILENCE_MS = 10_000;
/** Time in which the client's own clock stood still says nothing about the link. */
const MAX_COUNTED_MS = 250;
const RETRY_MS = { first: 250, longest: 5000 } as const;
const GIVE_UP_MS = 120_000;

export interface DialerEvents {
  hello(): Hello;
  /** A new link has been opened, and nothing has come on it. */
  opened(): void;
  receive(bytes: Uint8Array): void;
  /** The link has failed, and another will be tried. */
  dropped(): void;
  gaveUp(): void;
}

/** A client's link to its server. It opens another when one fails, and ignores all that comes on an old one. */
export class Dialer {
  uplink: Uplink | undefined;
  private readonly game: Game;
  private readonly redial: Redial | undefined;
  private readonly events: DialerEvents;
  /** Counts the tries, so that one that answers after it has been abandoned is known for that. */
  private attempt = 0;
  private isWanted = true;
  private silentMs = 0;
  /** How long it has been without the server, and until it tries again. */
  private lostMs: number | undefined;
  private waitMs: number | undefined;

  constructor(game: Game, redial: Redial | undefined, events: DialerEvents) {
    this.game = game;
    this.redial = redial;
    this.events = events;
  }

  get canRedial(): boolean {
    return this.redial !== undefined;
  }

  attach(link: Link): Endpoint {
    const uplink = new Uplink(link);
    this.hangUp(false);
    this.isWanted = true;
    this.uplink = uplink;
    this.events.opened();
    uplink.sendBytes(encodeHello(this.game, this.events.hello()));
    return {
      receive: (bytes) => {
        if (this.uplink !== uplink) return;
        this.silentMs = 0;
        this.lostMs = undefined;
        this.events.receive(bytes);
      },
      closed: () => this.uplink === uplink && this.fail(),
    };
  }

  /** Closes the link, and opens no other until it is told to. */
  hangUp(saysBye: boolean): void {
    const { uplink } = this;
    this.uplink = undefined;
    this.isWanted = false;
    this.waitMs = undefined;
    this.silentMs = 0;
    this.attempt++;
    if (saysBye) uplink?.send({ type: "bye" });
    uplink?.close();
  }

  dial(): void {
    this.hangUp(false);
    this.isWanted = true;
    const { attempt } = this;
    const attach = (link: Link): Endpoint => {
      if (attempt === this.attempt) return this.attach(link);
      link.close();
      return { receive() {}, closed() {} };
    };
    const failed = (): unknown => attempt === this.attempt && this.fail();
    try {
      const opening = this.redial?.(attach);
      if (opening instanceof Promise) opening.catch(failed);
    } catch {
      failed();
    }
  }

  advance(elapsedMs: number): void {
    if (!this.isWanted || this.redial === undefined) return;
    if (this.lostMs !== undefined) this.lostMs += Math.min(elapsedMs, RETRY_MS.longest);
    if (this.waitMs === undefined) {
      this.silentMs += Math.min(elapsedMs, MAX_COUNTED_MS);
      if (this.silentMs > SILENCE_MS) this.fail();
      return;
    }
    this.waitMs -= elapsedMs;
    if (this.waitMs <= 0) this.dial();
  }

  /** Gives up the link, and tries for another. */
  fail(): void {
    this.hangUp(false);
    const lostMs = this.lostMs ?? 0;
    if (this.redial === undefined || lostMs > GIVE_UP_MS) {
      this.lostMs = undefined;
      this.events.gaveUp();
      return;
    }
    this.isWanted = true;
    this.lostMs = lostMs;
    this.waitMs = Math.min(Math.max(lostMs, RETRY_MS.first), RETRY_MS.longest);
    if (lostMs === 0) this.events.dropped();
  }
}
