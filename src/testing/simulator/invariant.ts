import type { Names } from "../../world/names.ts";
import type { World } from "../../world/world.ts";
import type { Counted } from "./census.ts";
import type { CheckMaker, Restart } from "./check.ts";

export interface InvariantContext<N extends Names = Names> {
  /** The invariant's own, for the whole run. It starts empty, and a crash does not take it back. */
  readonly state: Record<string, unknown>;
  /** Set in the one call between a restart and its first tick. */
  readonly restart: Restart | undefined;
  /** Every entity, whether it is in memory, is stowed or unloaded, or is a player who is away. */
  everything(): Counted<N>[];
  /** Every value of one kind of block data, on the terrain and on hulls, moored ones too. */
  blockData<Name extends keyof N["blockData"] & string>(name: Name): N["blockData"][Name][];
}

/** It fails by throwing, or by returning false or what it found as text. It may not change the world. */
export type Invariant<N extends Names = Names> = (world: World<N>, context: InvariantContext<N>) => unknown;

export function checkOf(invariant: Invariant): CheckMaker {
  return ({ rig, census }, report) => {
    const state = {};
    const everything = (): Counted[] => [...rig.world.entities(), ...rig.world.allStowed(), ...census.away.values()];
    const ask = (restart?: Restart): void => {
      const { world } = rig;
      const answer = world.tables.whileLocked("an invariant may read the world, but not change it", () =>
        invariant(world, { state, restart, everything, blockData: (name) => census.blockData(world, name) }),
      );
      if (answer === false || typeof answer === "string") report(answer || "it returned false");
    };
    return { started: ask, ticked: ask };
  };
}
