export type TraceName = "walk" | "hard";

export const FIELD_BLOCKS = 272;
/** The viewers' own characters are among these, and come first. */
export const ENTITY_COUNT = 2000;
export const VIEWER_COUNT = 200;
/** Whole 32-block cells within this distance are sent, which comes to about 150 entities. */
export const VIEW_BLOCKS = 22;

/** The columns of an entity's row in `poses`. */
export const POSE = { x: 0, y: 1, z: 2, yaw: 3, stride: 4 } as const;

/** One tick as it truly was on our server. */
export interface Frame {
  readonly poses: Float64Array;
  /** For each viewer, the numbers of the entities that our client held, in rising order. */
  readonly visible: readonly Uint16Array[];
}

/** Running totals of what a side has sent. */
export interface Traffic {
  bytes: number;
  /** One for each entity that each viewer saw in each tick. */
  sightings: number;
}
