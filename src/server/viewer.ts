import { CellTable } from "../math/cell-table.ts";
import type { Movement } from "../physics/movement.ts";
import { OwnState } from "../protocol/own-state.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Player } from "../world/player.ts";
import type { Tables } from "../world/tables.ts";
import { ChunkView } from "./chunk-feed.ts";
import type { WatchedCell } from "./interest.ts";
import type { Stream } from "./stream.ts";

/** What one client has been told, which decides what it is told next. */
export class Viewer {
  readonly player: Player;
  /** The frame being built. */
  readonly frame = new ByteWriter();
  /** Results, messages and notices. Unlike state, they cannot be worked out afresh, so they wait out a stall here. */
  readonly mail = new ByteWriter();
  readonly chunks: ChunkView;
  readonly own = new OwnState();
  movement: Movement | undefined;
  /** The cells that it watches, the same as a set, and where it was when they were chosen. */
  readonly watched: WatchedCell[] = [];
  readonly watchedSet = new CellTable();
  readonly watchedFrom = new Float64Array(3);
  /** The streams that it holds, with the tick of each one's keyframe. */
  readonly held = new Map<Stream, number>();

  constructor(tables: Tables, player: Player) {
    this.player = player;
    this.chunks = new ChunkView(tables);
  }
}
