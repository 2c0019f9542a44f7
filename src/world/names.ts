/**
 * Everything that a game names, as one type. `defineGame` works it out, and it checks each name passed to the API.
 * Used as it stands, it accepts any name.
 */
export interface Names {
  block: string;
  kind: string;
  /** The layers of entities. A mask may also name "blocks" and "fluids". */
  layer: string;
  control: string;
  sound: string;
  components: Record<string, object>;
  blockData: Record<string, unknown>;
  messages: Record<string, unknown>;
  timers: Record<string, unknown>;
  worldData: Record<string, unknown>;
  actions: Record<string, object>;
  /** What a player chooses for a new character. */
  choices: object;
}

/** An object with no fields. TypeScript lets `{}` have any, and holds a type to its fields once it has one. */
export interface NoFields {
  readonly "has no fields"?: never;
}

export type MaskOf<N extends Names> = readonly (N["layer"] | "blocks" | "fluids")[];
export type ComponentName<N extends Names> = keyof N["components"] & string;

/** Some fields of some components. */
export type ComponentPatches<Components> = { readonly [Name in keyof Components]?: Partial<Components[Name]> };
