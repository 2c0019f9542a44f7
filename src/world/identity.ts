import type { Names } from "./names.ts";
import type { World } from "./world.ts";

/** Who a credential belongs to. */
export interface Account {
  /** The same for that person every time, and at most 256 characters. Each id has one character. */
  readonly id: string;
  /** Replaces the name that the client asks for. */
  readonly name?: string;
  /** For as long as this connection lasts. */
  readonly admin?: boolean;
}

/** Returns undefined for a credential that is not valid. It runs outside the tick, and may take ten seconds. */
export type Authenticate = (credential: string) => Account | undefined | PromiseLike<Account | undefined>;

export interface NewCharacter<N extends Names = Names> {
  readonly name: string;
  readonly choices: N["choices"];
  /** The account's id, or undefined for a guest. */
  readonly account: string | undefined;
  /** Tells the player why they cannot have this character. */
  refuse(reason: string): never;
}

/** It may read the world, but not change it. */
export type CharacterRule<N extends Names = Names> = (world: World<N>, character: NewCharacter<N>) => void;
