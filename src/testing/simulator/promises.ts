import type { CheckMaker } from "./check.ts";
import { exactGeometry } from "./checks/exact-geometry.ts";
import { fairNeverTrusting } from "./checks/fair-never-trusting.ts";
import { faithfulWire } from "./checks/faithful-wire.ts";
import { freshIndex } from "./checks/fresh-index.ts";
import { masksDecide } from "./checks/masks-decide.ts";
import { nothingLost } from "./checks/nothing-lost.ts";
import { replayable } from "./checks/replayable.ts";
import { shipsAreGround } from "./checks/ships-are-ground.ts";

export const NOTHING_LOST = "nothing lost or doubled";

/** In the order that they are checked, which has each before those that its failure would also break. */
export const PROMISES: Readonly<Record<string, CheckMaker>> = {
  "exact geometry": exactGeometry,
  "fresh index": freshIndex,
  "masks decide": masksDecide,
  "ships are ground": shipsAreGround,
  "faithful wire": faithfulWire,
  "fair, never trusting": fairNeverTrusting,
  [NOTHING_LOST]: nothingLost,
  replayable,
};
