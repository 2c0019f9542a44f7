import type { Client } from "../../client/client.ts";
import type { Random } from "../../math/random.ts";
import type { Game } from "../../world/game.ts";
import type { Rules } from "../../world/rules.ts";
import type { World } from "../../world/world.ts";
import type { Rig } from "../rig.ts";
import type { Census } from "./census.ts";
import type { Witness } from "./witness.ts";

/** What a check has to look at. */
export interface Stage {
  readonly game: Game;
  readonly rules: Rules;
  readonly rig: Rig;
  readonly clients: readonly Client[];
  readonly witness: Witness;
  readonly census: Census;
  readonly random: Random;
}

export interface Restart {
  readonly crash: boolean;
  /** The world's tick when its server stopped. */
  readonly stoppedAtTick: number;
}

/** The moments at which a check can look. */
export interface Check {
  /** A saved world has been loaded, and no game code has run in it. */
  loaded?(world: World, restart: Restart): void;
  /** A server is ready for its first tick. */
  started?(restart: Restart | undefined): void;
  ticked?(): void;
  stopping?(): void;
}

/** Fails the run once the tick is over. It does not throw, because the engine would take that for the game's error. */
export type Report = (found: unknown) => void;

export type CheckMaker = (stage: Stage, report: Report) => Check;
