import type { Entity } from "../world/entity.ts";
import type { Hull } from "../world/hull.ts";
import type { Names } from "../world/names.ts";
import type { Aim } from "./aim.ts";
import type { Listeners } from "./listeners.ts";
import type { Attempt } from "./prediction.ts";
import type { Replica } from "./replica.ts";
import type { BlocksChange } from "./replica-ground.ts";

export interface ClientEvents<N extends Names = Names> {
  /** The player has its ground, and can move. */
  ready: Record<never, never>;
  enter: { entity: Entity<N> };
  leave: { entity: Entity<N> };
  /** These cells, both corners included, were loaded, unloaded or changed. */
  blocks: BlocksChange<N>;
  hullEnter: { hull: Hull<N> };
  hullLeave: { hull: Hull<N> };
  /** A line of text from the server, such as the reply to a command. */
  notice: { text: string };
  /** `act` was called. The attempt has its answer already if the client refused it, and otherwise gets it in time. */
  act: { attempt: Attempt; args: object; aim: Aim | undefined };
  refused: { action: string; reason: string };
  /** The connection was lost, and the client is trying again. `ready` follows if it succeeds. */
  drop: Record<never, never>;
  /** The game wants `client.create`. `reason` says why the last try was refused. */
  create: { reason: string | undefined };
  close: { reason: string };
}

export const EVENT_NAMES = [
  "ready",
  "enter",
  "leave",
  "blocks",
  "hullEnter",
  "hullLeave",
  "notice",
  "act",
  "refused",
  "drop",
  "create",
  "close",
] as const;

/** Raises what has changed in a replica. A hull comes before its blocks and riders, and goes after them. */
export function raiseChanges({ entities, ground, hulls }: Replica, listeners: Listeners): void {
  for (const hull of hulls.entered.splice(0)) listeners.raise("hullEnter", { hull });
  for (const box of ground.takeChanges()) listeners.raise("blocks", box);
  for (const entity of entities.left.splice(0)) listeners.raise("leave", { entity });
  for (const entity of entities.entered.splice(0)) listeners.raise("enter", { entity });
  for (const hull of hulls.left.splice(0)) listeners.raise("hullLeave", { hull });
}
