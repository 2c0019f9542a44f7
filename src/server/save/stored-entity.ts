import type { MovementSettings } from "../../physics/movement.ts";
import type { Rest } from "../../schema/refit.ts";

/** What many entities share. Only what differs from the kind is stored, so that a change to the kind reaches them. */
export interface Trait {
  readonly kind: string;
  /** The half-width, height and components that the kind declared when this was stored. */
  readonly kindSize: readonly [number, number];
  readonly kindComponents: readonly string[];
  readonly layer?: string;
  readonly movement?: Partial<MovementSettings>;
}

export interface StoredComponent {
  readonly version: number;
  readonly value: object;
}

/** What an entity has of one component, and the game cannot use. */
export interface KeptComponent {
  /** Whole values that are not declared, are of a later version, or whose migration failed. */
  readonly aside: readonly StoredComponent[];
  /** That of the value in use. */
  readonly rest: Rest | undefined;
}

export interface Kept {
  readonly layer?: string;
  readonly components?: Readonly<Record<string, KeptComponent>>;
}

export interface StoredProfile {
  readonly name: string;
  readonly account?: string;
  readonly roles: readonly string[];
  readonly hasAdminKey: boolean;
  readonly held: readonly string[];
  readonly steps: number;
  readonly readyAt: readonly (readonly [string, number])[];
}

export interface Extras {
  readonly player?: StoredProfile;
  readonly kept?: Kept;
}

/** All of an entity, as plain data that names everything that a game declares. */
export interface StoredEntity extends Extras {
  readonly id: number;
  readonly trait: Trait;
  readonly owner: number;
  /** The id of its home. */
  readonly frame: number;
  readonly flags: number;
  /** Doubles, as `PLACE` and `BODY` lay them out. */
  readonly place: Uint8Array;
  readonly row: Uint8Array;
  readonly components: Record<string, StoredComponent>;
}

/** The part of that which is not its body. */
export type StoredEssence = Pick<StoredEntity, "id" | "trait" | "owner" | "components" | "kept">;
