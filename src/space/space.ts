import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import type { Box, Vec3 } from "../math/vector.ts";

/** A collider's row: the centre of its feet, then its size. Faces are never stored. */
export const PLACE = { x: 0, y: 1, z: 2, half: 3, height: 4, stride: 5 } as const;
/** A collider's links: its neighbours in its cell's list, that cell, and what it is. */
export const LINK = { next: 0, layer: 1, previous: 2, shift: 3, cellX: 4, cellY: 5, cellZ: 6, stride: 8 } as const;

export const MIN_COLLIDER_BLOCKS = 1 / 256;
export const MAX_COLLIDER_BLOCKS = 64;

/** Index cells are tall, because bodies spread over the ground, and offset so that y = 0 is inside one. */
export function indexCellY(y: number): number {
  return (Math.floor(y) + 12) >> 6;
}

/** Colliders of similar width, listed by the cell that holds their feet. A search widens by the largest of them. */
export class Level {
  /** The first slot in each cell's list. */
  readonly heads = new CellTable();
  /** A cell is 2^shift blocks wide. */
  readonly shift: number;
  count = 0;
  maxHalf = 0;
  maxHeight = 0;

  constructor(shift: number) {
    this.shift = shift;
  }
}

/**
 * Where every collider in a frame is. Nothing else writes a position or a size, and each write here relinks the
 * index before it returns, so a query can never see a stale one.
 */
export class Space {
  readonly levels: readonly Level[] = [new Level(2), new Level(4), new Level(6)];
  /** Told when a collider's size or layer changes. */
  private readonly reshaped: (slot: number) => void;
  private placeRows: Float64Array = new Float64Array(0);
  private linkRows: Int32Array = new Int32Array(0);

  constructor(reshaped: (slot: number) => void) {
    this.reshaped = reshaped;
  }

  get places(): Readonly<Float64Array> {
    return this.placeRows;
  }

  get links(): Readonly<Int32Array> {
    return this.linkRows;
  }

  /** The position must be on the lattice, and the size on the shape grid. */
  insert(slot: number, position: Readonly<Vec3>, half: number, height: number, layer: number): void {
    this.placeRows = withRoom(this.placeRows, (slot + 1) * PLACE.stride);
    this.linkRows = withRoom(this.linkRows, (slot + 1) * LINK.stride);
    this.placeRows.set(position, slot * PLACE.stride);
    this.linkRows[slot * LINK.stride + LINK.layer] = layer;
    this.enrol(slot, half, height);
  }

  remove(slot: number): void {
    const level = this.levelOf(slot);
    this.unlink(slot, level);
    if (--level.count > 0) return;
    level.maxHalf = 0;
    level.maxHeight = 0;
  }

  move(slot: number, x: number, y: number, z: number): void {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    places[row] = x;
    places[row + 1] = y;
    places[row + 2] = z;
    const links = this.linkRows;
    const link = slot * LINK.stride;
    const shift = links[link + LINK.shift];
    const changeX = (Math.floor(x) >> shift) ^ links[link + LINK.cellX];
    const changeZ = (Math.floor(z) >> shift) ^ links[link + LINK.cellZ];
    if ((changeX | changeZ | (indexCellY(y) ^ links[link + LINK.cellY])) !== 0) this.relink(slot);
  }

  resize(slot: number, half: number, height: number): void {
    this.remove(slot);
    this.enrol(slot, half, height);
    this.reshaped(slot);
  }

  setLayer(slot: number, layer: number): void {
    this.linkRows[slot * LINK.stride + LINK.layer] = layer;
    this.reshaped(slot);
  }

  layerOf(slot: number): number {
    return this.linkRows[slot * LINK.stride + LINK.layer];
  }

  positionOf(slot: number): Vec3 {
    const row = slot * PLACE.stride;
    return [this.placeRows[row], this.placeRows[row + 1], this.placeRows[row + 2]];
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

  private levelOf(slot: number): Level {
    return this.levels[(this.linkRows[slot * LINK.stride + LINK.shift] >> 1) - 1];
  }

  private enrol(slot: number, half: number, height: number): void {
    const level = this.levels[half <= 1 ? 0 : half <= 6 ? 1 : 2];
    level.count++;
    level.maxHalf = Math.max(level.maxHalf, half);
    level.maxHeight = Math.max(level.maxHeight, height);
    this.placeRows[slot * PLACE.stride + PLACE.half] = half;
    this.placeRows[slot * PLACE.stride + PLACE.height] = height;
    this.linkRows[slot * LINK.stride + LINK.shift] = level.shift;
    this.link(slot, level);
  }

  private relink(slot: number): void {
    const level = this.levelOf(slot);
    this.unlink(slot, level);
    this.link(slot, level);
  }

  private link(slot: number, level: Level): void {
    const links = this.linkRows;
    const link = slot * LINK.stride;
    const row = slot * PLACE.stride;
    const x = Math.floor(this.placeRows[row]) >> level.shift;
    const y = indexCellY(this.placeRows[row + 1]);
    const z = Math.floor(this.placeRows[row + 2]) >> level.shift;
    const next = level.heads.get(x, y, z);
    if (next !== ABSENT) links[next * LINK.stride + LINK.previous] = slot;
    links[link + LINK.next] = next;
    links[link + LINK.previous] = ABSENT;
    links[link + LINK.cellX] = x;
    links[link + LINK.cellY] = y;
    links[link + LINK.cellZ] = z;
    level.heads.set(x, y, z, slot);
  }

  private unlink(slot: number, level: Level): void {
    const links = this.linkRows;
    const link = slot * LINK.stride;
    const next = links[link + LINK.next];
    const previous = links[link + LINK.previous];
    if (next !== ABSENT) links[next * LINK.stride + LINK.previous] = previous;
    if (previous !== ABSENT) links[previous * LINK.stride + LINK.next] = next;
    else if (next === ABSENT)
      level.heads.delete(links[link + LINK.cellX], links[link + LINK.cellY], links[link + LINK.cellZ]);
    else level.heads.set(links[link + LINK.cellX], links[link + LINK.cellY], links[link + LINK.cellZ], next);
  }
}
