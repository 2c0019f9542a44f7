import type { Located } from "../math/cell-map.ts";
import { withRoom } from "../math/grow.ts";
import { type Box, length3, type Vec3 } from "../math/vector.ts";
import { chunkOf } from "../voxel/chunk.ts";
import type { Frame } from "./frame.ts";
import { HullIndex } from "./hull-index.ts";
import { layerBit } from "./layers.ts";
import { CELL, ENTRY, heightBit, indexCellY, type Level, spotAt } from "./level.ts";

/** A collider's row starts with doubles: the centre of its feet, then its size. Faces are never stored. */
export const enum PLACE {
  x = 0,
  y = 1,
  z = 2,
  half = 3,
  height = 4,
  stride = 7,
}

/** The same row ends with whole numbers: its cell, its entry there, and its layer. */
const enum LINK {
  cell = 10,
  entry = 11,
  layer = 12,
  stride = 14,
}

export const MIN_COLLIDER_BLOCKS = 1 / 256;
export const MAX_COLLIDER_BLOCKS = 64;
/** Colliders up to this half-width are on a frame's first level. */
export const SMALL_HALF_BLOCKS = 2;

const feet = new Float64Array(3);

/**
 * Where every collider is, in its home frame. Nothing else writes a position or a size, and each write here relinks the
 * index before it returns, so a query can never see a stale one.
 */
export class Space {
  readonly terrain: Frame;
  readonly hulls = new HullIndex();
  /** If set, it is given each slot that is put somewhere at once, or into another frame. */
  jumps: number[] | undefined = undefined;
  /** The level that each slot is on, which is one of its home frame's. */
  private readonly levels: Level[] = [];
  /** Told when a collider's size or layer changes. */
  private readonly reshaped: (slot: number) => void;
  private placeRows: Float64Array = new Float64Array(0);
  private linkRows: Int32Array = new Int32Array(0);

  constructor(terrain: Frame, reshaped: (slot: number) => void) {
    this.terrain = terrain;
    this.reshaped = reshaped;
  }

  get places(): Readonly<Float64Array> {
    return this.placeRows;
  }

  /** The position must be on the lattice, and the size on the shape grid. */
  insert(slot: number, frame: Frame, position: Readonly<Vec3>, half: number, height: number, layer: number): void {
    this.placeRows = withRoom(this.placeRows, (slot + 1) * PLACE.stride);
    if (this.linkRows.length !== 2 * this.placeRows.length) this.linkRows = new Int32Array(this.placeRows.buffer);
    this.placeRows.set(position, slot * PLACE.stride);
    this.linkRows[slot * LINK.stride + LINK.layer] = layer;
    this.enrol(slot, frame, half, height);
  }

  remove(slot: number): void {
    const level = this.levels[slot];
    this.unlink(slot, level);
    this.levels[slot].frame.riders.delete(slot);
    if (--level.count > 0) return;
    level.maxHalf = 0;
    level.maxHeight = 0;
    level.innerRadius = Infinity;
    level.outerRadius = 0;
    level.heights = 0;
    if (level.frame.isHull) this.hulls.update(level.frame);
    level.layerBits = 0;
  }

  move(slot: number, x: number, y: number, z: number): void {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    // No cell's border lies within 8 blocks that share their high bits.
    const across = ((Math.floor(x) ^ Math.floor(places[row])) | (Math.floor(z) ^ Math.floor(places[row + 2]))) >> 3;
    const isInCell = across === 0 && y === places[row + 1];
    places[row] = x;
    places[row + 1] = y;
    places[row + 2] = z;
    if (isInCell) this.writeSpot(slot);
    else this.reindex(slot);
  }

  /**
   * Puts a cell's entries in the order of their ids, which no history of moves can have affected. It is a Shell sort,
   * which for the usual short and nearly sorted cell is one pass of insertion.
   */
  sortCell({ cells, entries }: Level, cell: number, ids: Float64Array): void {
    const links = this.linkRows;
    const start = cells[cell + CELL.start];
    const end = start + cells[cell + CELL.count] * ENTRY.stride;
    for (let gap = (cells[cell + CELL.count] >> 4) | 1; gap > 0; gap = gap === 1 ? 0 : Math.floor(gap / 2.3) | 1) {
      const back = gap * ENTRY.stride;
      for (let next = start + back; next < end; next += ENTRY.stride) {
        const spot = entries[next + ENTRY.spot];
        const tag = entries[next + ENTRY.tag];
        const id = ids[tag & ENTRY.slotMask];
        let at = next;
        for (; at - back >= start && ids[entries[at - back + ENTRY.tag] & ENTRY.slotMask] > id; at -= back) {
          entries[at + ENTRY.spot] = entries[at - back + ENTRY.spot];
          entries[at + ENTRY.tag] = entries[at - back + ENTRY.tag];
          links[(entries[at + ENTRY.tag] & ENTRY.slotMask) * LINK.stride + LINK.entry] = at;
        }
        if (at === next) continue;
        entries[at + ENTRY.spot] = spot;
        entries[at + ENTRY.tag] = tag;
        links[(tag & ENTRY.slotMask) * LINK.stride + LINK.entry] = at;
      }
    }
    cells[cell + CELL.isSorted] = 1;
  }

  moveToFrame(slot: number, frame: Frame, x: number, y: number, z: number): void {
    if (frame !== this.levels[slot].frame) this.rehome(slot, frame);
    this.jumps?.push(slot);
    this.move(slot, x, y, z);
  }

  frameOf(slot: number): Frame {
    return this.levels[slot].frame;
  }

  resize(slot: number, half: number, height: number): void {
    this.remove(slot);
    this.enrol(slot, this.frameOf(slot), half, height);
    this.reshaped(slot);
  }

  setLayer(slot: number, layer: number): void {
    this.linkRows[slot * LINK.stride + LINK.layer] = layer;
    this.relink(slot);
    this.reshaped(slot);
  }

  layerOf(slot: number): number {
    return this.linkRows[slot * LINK.stride + LINK.layer];
  }

  positionOf(slot: number): Vec3 {
    const row = slot * PLACE.stride;
    return [this.placeRows[row], this.placeRows[row + 1], this.placeRows[row + 2]];
  }

  /** Writes where a collider's feet are in the world. */
  copyWorldPosition(slot: number, point: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) point[axis] = this.placeRows[slot * PLACE.stride + axis];
    if (this.levels[slot].frame.isHull) this.levels[slot].frame.now.toWorld(point);
  }

  /** The terrain's chunk at a collider's feet. */
  chunkAround(slot: number): Located {
    this.copyWorldPosition(slot, feet);
    return { x: chunkOf(feet[0]), y: chunkOf(feet[1]), z: chunkOf(feet[2]) };
  }

  halfOf(slot: number): number {
    return this.placeRows[slot * PLACE.stride + PLACE.half];
  }

  heightOf(slot: number): number {
    return this.placeRows[slot * PLACE.stride + PLACE.height];
  }

  boxOf(slot: number): Box {
    const [x, y, z] = this.positionOf(slot);
    const half = this.halfOf(slot);
    return { min: [x - half, y, z - half], max: [x + half, y + this.heightOf(slot), z + half] };
  }

  /** Writes a collider's faces into `faces`: min x, y, z, then max x, y, z. */
  copyFaces(slot: number, faces: Float64Array): void {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    const half = places[row + PLACE.half];
    faces[0] = places[row] - half;
    faces[1] = places[row + 1];
    faces[2] = places[row + 2] - half;
    faces[3] = places[row] + half;
    faces[4] = places[row + 1] + places[row + PLACE.height];
    faces[5] = places[row + 2] + half;
  }

  private rehome(slot: number, frame: Frame): void {
    this.remove(slot);
    this.enrol(slot, frame, this.halfOf(slot), this.heightOf(slot));
  }

  private enrol(slot: number, frame: Frame, half: number, height: number): void {
    const index = half <= SMALL_HALF_BLOCKS ? 0 : half <= 10 ? 1 : 2;
    const level = frame.levels[index];
    level.count++;
    level.maxHalf = Math.max(level.maxHalf, half);
    level.innerRadius = Math.min(level.innerRadius, half, height / 2);
    level.outerRadius = Math.max(level.outerRadius, length3(half, height / 2, half));
    level.maxHeight = Math.max(level.maxHeight, height);
    this.placeRows[slot * PLACE.stride + PLACE.half] = half;
    this.placeRows[slot * PLACE.stride + PLACE.height] = height;
    this.levels[slot] = level;
    this.link(slot, level);
    if (!frame.isHull) return;
    frame.riders.add(slot);
    this.hulls.update(frame);
  }

  private relink(slot: number): void {
    const level = this.levels[slot];
    this.unlink(slot, level);
    this.link(slot, level);
  }

  /** Brings a collider's entry up to date with its position. */
  private reindex(slot: number): void {
    const places = this.placeRows;
    const level = this.levels[slot];
    const { cells, shift } = level;
    const row = slot * PLACE.stride;
    const cell = this.linkRows[slot * LINK.stride + LINK.cell];
    const middleY = places[row + 1] + places[row + PLACE.height] / 2;
    const isInCell =
      Math.floor(places[row]) >> shift === cells[cell + CELL.place] &&
      indexCellY(middleY) === cells[cell + CELL.place + 1] &&
      Math.floor(places[row + 2]) >> shift === cells[cell + CELL.place + 2];
    if (!isInCell) {
      this.relink(slot);
      return;
    }
    const spot = this.writeSpot(slot);
    cells[cell + CELL.heights] |= heightBit(spot);
    level.heights |= heightBit(spot);
  }

  private writeSpot(slot: number): number {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    const spot = spotAt(places[row], places[row + 1] + places[row + PLACE.height] / 2, places[row + 2]);
    this.levels[slot].entries[this.linkRows[slot * LINK.stride + LINK.entry]] = spot;
    return spot;
  }

  private link(slot: number, level: Level): void {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    const y = indexCellY(places[row + 1] + places[row + PLACE.height] / 2);
    const cell = level.open(Math.floor(places[row]) >> level.shift, y, Math.floor(places[row + 2]) >> level.shift);
    const oldStart = level.cells[cell + CELL.start];
    const entry = level.append(cell);
    const { entries } = level;
    const start = level.cells[cell + CELL.start];
    entries[entry + ENTRY.tag] = slot | (this.layerOf(slot) << ENTRY.layerShift);
    level.layerBits |= layerBit(this.layerOf(slot));
    // A full cell has moved its entries to a longer run.
    for (let at = start === oldStart ? entry : start; at <= entry; at += ENTRY.stride) {
      this.linkRows[(entries[at + ENTRY.tag] & ENTRY.slotMask) * LINK.stride + LINK.entry] = at;
    }
    this.linkRows[slot * LINK.stride + LINK.cell] = cell;
    this.reindex(slot);
  }

  private unlink(slot: number, level: Level): void {
    const links = this.linkRows;
    const entry = links[slot * LINK.stride + LINK.entry];
    links[level.removeAt(links[slot * LINK.stride + LINK.cell], entry) * LINK.stride + LINK.entry] = entry;
  }
}
