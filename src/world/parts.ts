import { checkFunction, checkList } from "../schema/checks.ts";
import type { GameDefinition } from "./definition.ts";
import type { Names } from "./names.ts";

/** Declarations that many games share, such as the kit's. A game takes them in with `with`. */
export interface Part<N extends Names = Names> {
  /** Carries its names for the type checker. It has no value. */
  readonly names?: N;
  /** Returns the definition with its own declarations added. */
  extend(definition: GameDefinition): GameDefinition;
}

/** The names of a game that takes no part in. */
export interface NoNames extends Names {
  block: never;
  kind: never;
  layer: never;
  control: never;
  sound: never;
  components: Record<never, never>;
  blockData: Record<never, never>;
  messages: Record<never, never>;
  timers: Record<never, never>;
  worldData: Record<never, never>;
  actions: Record<never, never>;
  choices: Record<never, never>;
}

export function withParts({ with: parts = [], ...own }: GameDefinition): GameDefinition {
  return checkList(parts, "with").reduce<GameDefinition>((definition, part, index) => {
    checkFunction(part?.extend, `with[${index}].extend`);
    return part.extend(definition);
  }, own);
}
