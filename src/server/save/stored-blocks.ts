import { checkInteger, checkName, fail, InputError } from "../../schema/checks.ts";
import type { Properties } from "../../voxel/block-type.ts";
import { CHUNK_CELLS, type Chunk, type ChunkBlocks } from "../../voxel/chunk.ts";
import { packCells, unpackCells } from "../../voxel/chunk-codec.ts";
import { type Edit, packCell } from "../../voxel/edit.ts";
import type { BlockState, Palette } from "../../voxel/palette.ts";
import type { Game } from "../../world/game.ts";
import { checkBytes, Draft } from "./record.ts";
import type { Undeclared } from "./undeclared.ts";

/** A state by name. It has a colour only if that is not its type's, so that a type can be given a new one. */
type StoredState = Pick<BlockState, "name"> & Partial<Pick<BlockState, "up" | "turn" | "properties" | "color">>;

export interface StoredChunk {
  readonly states: readonly StoredState[];
  /** From `packCells`. */
  readonly cells: Uint8Array | undefined;
}

/** Its edits' states are indices into `states`. */
export interface StoredEdits {
  readonly states: readonly StoredState[];
  readonly edits: readonly Edit[];
}

/** A block that the game no longer declares shows as a solid cube of this colour. */
const MISSING_COLOR = "#ff00ff";
const PACKING_COST = 250;

function mapStates(edit: Edit, map: (state: number) => number): Edit {
  return "cells" in edit
    ? { cells: edit.cells.map((cell) => packCell(cell >> 16, map(cell & 0xffff))) }
    : { ...edit, state: map(edit.state) };
}

/** Blocks to and from the form in which they are stored, which names them. */
export class StoredBlocks {
  private readonly game: Game;
  private readonly palette: Palette;
  private readonly undeclared: Undeclared;

  constructor(game: Game, palette: Palette, undeclared: Undeclared) {
    this.game = game;
    this.palette = palette;
    this.undeclared = undeclared;
  }

  /** The chunk may be edited before the function is called. */
  capture({ states, cells }: Chunk): () => StoredChunk {
    const copy = { states, cells: cells?.slice() };
    return () => this.describe(states, packCells(copy));
  }

  draft(chunk: Chunk): Draft {
    return new Draft(this.capture(chunk), chunk.cells ? PACKING_COST : undefined);
  }

  describe(states: readonly number[], packed: Uint8Array | undefined): StoredChunk {
    return { states: states.map((state) => this.nameState(state)), cells: packed };
  }

  revive({ states, cells }: StoredChunk): ChunkBlocks {
    const ids = states.map((state) => this.findState(state));
    if (ids.length === 0 || (ids.length > 1 && !cells)) fail("a chunk", "it has no blocks");
    return { states: ids, cells: cells && unpackCells(checkBytes(cells, "cells"), ids.length) };
  }

  describeEdits(edits: readonly Edit[]): StoredEdits {
    const indices = new Map<number, number>();
    const indexOf = (state: number): number => indices.get(state) ?? indices.set(state, indices.size).size - 1;
    const mapped = edits.map((edit) => mapStates(edit, indexOf));
    return { states: Array.from(indices.keys(), (state) => this.nameState(state)), edits: mapped };
  }

  reviveEdits({ states, edits }: StoredEdits): Edit[] {
    const ids = states.map((state) => this.findState(state));
    const idAt = (index: number): number => ids[checkInteger(index, "an edit's state", 0, ids.length - 1)];
    for (const edit of edits) {
      const cells = "cells" in edit ? edit.cells.map((cell) => cell >> 16) : [edit.low, edit.high];
      for (const cell of cells) checkInteger(cell, "an edit's cell", 0, CHUNK_CELLS - 1);
    }
    return edits.map((edit) => mapStates(edit, idAt));
  }

  private nameState(id: number): StoredState {
    const { state, type } = this.palette.entries[id];
    const { up, turn, color } = state;
    const kept: Partial<StoredState> = JSON.parse(state.kept ?? "{}");
    const properties = { ...state.properties, ...kept.properties };
    const ownColor = kept.name ? kept.color : color === type.color ? undefined : color;
    return {
      name: kept.name ?? state.name,
      ...(up !== "+y" && { up }),
      ...(turn !== 0 && { turn }),
      ...(Object.keys(properties).length > 0 && { properties }),
      ...(ownColor && { color: ownColor }),
    };
  }

  findState(stored: StoredState): number {
    const { name, up, turn, color, properties = {} } = stored;
    const type = this.game.blocks.get(checkName(name, "a block"));
    if (type) {
      const isDeclared = ([key, value]: [string, Properties[string]]): boolean =>
        Object.hasOwn(type.properties, key) && type.properties[key].includes(value);
      const entries = Object.entries(properties);
      const others = entries.filter((entry) => !isDeclared(entry));
      for (const [key, value] of others) this.undeclared.noteName("block property", `${name}.${key}=${value}`);
      const kept = others.length > 0 ? JSON.stringify({ properties: Object.fromEntries(others) }) : undefined;
      try {
        return this.palette.idOf({ ...stored, properties: Object.fromEntries(entries.filter(isDeclared)), kept }, name);
      } catch (error) {
        // It has grown too tall to lie on its side.
        if (!(error instanceof InputError)) throw error;
      }
    }
    this.undeclared.noteName("block", name);
    const kept = JSON.stringify({ name, properties, color });
    return this.palette.idOf({ name: "painted", up, turn, color: MISSING_COLOR, kept }, name);
  }
}
