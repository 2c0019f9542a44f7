import type { Endpoint, Link } from "../protocol/link.ts";
import type { Game } from "../world/game.ts";
import type { Behaviour, Bot, LightBot } from "./bot.ts";
import type { Observer } from "./meter.ts";

/** Opens a link, and gives it to `attach`. It may throw or reject. */
export type Dial = (attach: (link: Link) => Endpoint) => unknown;

/** What all the bots of a swarm share. */
export interface Script extends Observer {
  readonly game: Game;
  readonly behaviours: readonly (readonly [name: string, Behaviour])[];
  readonly light: (bot: LightBot) => unknown;
  readonly credential: ((index: number) => string) | undefined;
  readonly dial: Dial;
}

export interface Visitor extends Omit<Bot, "client"> {
  /** Of the character to come back to, if any. */
  readonly token: string | undefined;
}

/** One bot's time on a server, from dialling to leaving. */
export interface Visit {
  readonly isPlaying: boolean;
  /** Why it has ended, once it has. */
  readonly endReason: string | undefined;
  readonly token: string | undefined;
  tick(): void;
  leave(): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Calls `failed` however the dialling fails. */
export function tryDial({ dial }: Script, attach: (link: Link) => Endpoint, failed: (reason: string) => void): void {
  try {
    const opening = dial(attach);
    if (opening instanceof Promise) opening.catch((error) => failed(messageOf(error)));
  } catch (error) {
    failed(messageOf(error));
  }
}

export function behave<Some>({ tally }: Script, name: string, behaviour: (bot: Some) => unknown, bot: Some): void {
  try {
    behaviour(bot);
  } catch (error) {
    tally.errors.add(`${name}: ${messageOf(error)}`);
  }
}
