import type { Movement } from "../physics/movement.ts";
import { OwnState } from "../protocol/own-state.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import type { Entity } from "../world/entity.ts";
import type { Player } from "../world/player.ts";
import type { Tables } from "../world/tables.ts";
import { ChunkView } from "./chunk-feed.ts";
import type { Stream } from "./stream.ts";

/** What one client has been told, which decides what it is told next. */
export class Viewer {
  readonly player: Player;
  /** The frame being built. */
  readonly frame = new ByteWriter();
  /** Frames that wait to share a write with a later one. */
  readonly bundle = new ByteWriter();
  /** Results, messages and notices. Unlike state, they cannot be worked out afresh, so they wait out a stall here. */
  readonly mail = new ByteWriter();
  readonly chunks: ChunkView;
  readonly own = new OwnState();
  movement: Movement | undefined;
  dayShiftHours = 0;
  /** The hulls that it holds, and those whose riders it watches. */
  readonly hulls = new Set<Frame>();
  readonly watchedHulls = new Set<Frame>();
  /** The streams that it holds, with the tick of each one's keyframe. */
  readonly held = new Map<Stream, number>();
  /** The last tick in which a rule hid each entity from it. */
  readonly hiddenUntil = new WeakMap<Entity, number>();

  constructor(tables: Tables, player: Player) {
    this.player = player;
    this.chunks = new ChunkView(tables);
  }
}
