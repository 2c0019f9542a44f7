import type { Located } from "../math/cell-map.ts";
import { ABSENT } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import type { Box, Vec3 } from "../math/vector.ts";
import { chunkOf } from "../voxel/chunk.ts";
import type { Frame } from "./frame.ts";
import { HullIndex } from "./hull-index.ts";
import { type Level, PAGE } from "./level.ts";

/** A collider's row is 64 bytes. It starts with doubles: the centre of its feet, then its size. Faces are never stored. */
export const enum PLACE {
  x = 0,
  y = 1,
  z = 2,
  half = 3,
  height = 4,
  stride = 8,
}

/** The same row ends with whole numbers: its neighbours in its cell's list, that cell, its level, and its layer. */
export const enum LINK {
  next = 10,
  previous = 11,
  cell = 12,
  shift = 13,
  layer = 14,
  stride = 16,
}

export const MIN_COLLIDER_BLOCKS = 1 / 256;
export const MAX_COLLIDER_BLOCKS = 64;

const feet = new Float64Array(3);

/**
 * Where every collider is, in its home frame. Nothing else writes a position or a size, and each write here relinks the
 * index before it returns, so a query can never see a stale one.
 */
export class Space {
  readonly terrain: Frame;
  readonly hulls = new HullIndex();
  private readonly frames: Frame[] = [];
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

  get links(): Readonly<Int32Array> {
    return this.linkRows;
  }

  /** The position must be on the lattice, and the size on the shape grid. */
  insert(slot: number, frame: Frame, position: Readonly<Vec3>, half: number, height: number, layer: number): void {
    this.placeRows = withRoom(this.placeRows, (slot + 1) * PLACE.stride);
    if (this.linkRows.buffer !== this.placeRows.buffer) this.linkRows = new Int32Array(this.placeRows.buffer);
    this.frames[slot] = frame;
    this.placeRows.set(position, slot * PLACE.stride);
    this.linkRows[slot * LINK.stride + LINK.layer] = layer;
    this.enrol(slot, half, height);
  }

  remove(slot: number): void {
    const level = this.levelOf(slot);
    this.unlink(slot, level);
    this.frames[slot].riders.delete(slot);
    if (--level.count > 0) return;
    level.maxHalf = 0;
    level.maxHeight = 0;
  }

  move(slot: number, x: number, y: number, z: number): void {
    const places = this.placeRows;
    const row = slot * PLACE.stride;
    const sideways = (Math.floor(x) ^ Math.floor(places[row])) | (Math.floor(z) ^ Math.floor(places[row + 2]));
    const upwards = (Math.floor(y) ^ Math.floor(places[row + 1])) >> 1;
    places[row] = x;
    places[row + 1] = y;
    places[row + 2] = z;
    if (((sideways >> this.linkRows[slot * LINK.stride + LINK.shift]) | upwards) !== 0) this.relink(slot);
  }

  moveToFrame(slot: number, frame: Frame, x: number, y: number, z: number): void {
    if (frame !== this.frames[slot]) {
      this.remove(slot);
      this.frames[slot] = frame;
      this.enrol(slot, this.halfOf(slot), this.heightOf(slot));
    }
    this.move(slot, x, y, z);
  }

  frameOf(slot: number): Frame {
    return this.frames[slot];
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

  /** Writes where a collider's feet are in the world. */
  copyWorldPosition(slot: number, point: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) point[axis] = this.placeRows[slot * PLACE.stride + axis];
    if (this.frames[slot].isHull) this.frames[slot].now.toWorld(point);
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

  private levelOf(slot: number): Level {
    return this.frames[slot].levels[(this.linkRows[slot * LINK.stride + LINK.shift] >> 1) - 1];
  }

  private enrol(slot: number, half: number, height: number): void {
    const frame = this.frames[slot];
    const level = frame.levels[half <= 1 ? 0 : half <= 6 ? 1 : 2];
    level.count++;
    level.maxHalf = Math.max(level.maxHalf, half);
    level.maxHeight = Math.max(level.maxHeight, height);
    this.placeRows[slot * PLACE.stride + PLACE.half] = half;
    this.placeRows[slot * PLACE.stride + PLACE.height] = height;
    this.linkRows[slot * LINK.stride + LINK.shift] = level.shift;
    this.link(slot, level);
    if (!frame.isHull) return;
    frame.riders.add(slot);
    this.hulls.update(frame);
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
    const z = Math.floor(this.placeRows[row + 2]) >> level.shift;
    const cell = level.enter(x, Math.floor(this.placeRows[row + 1]) | 0, z);
    const next = level.cells[cell + PAGE.head];
    if (next !== ABSENT) links[next * LINK.stride + LINK.previous] = slot;
    links[link + LINK.next] = next;
    links[link + LINK.previous] = ABSENT;
    links[link + LINK.cell] = cell;
    level.cells[cell + PAGE.head] = slot;
  }

  private unlink(slot: number, level: Level): void {
    const links = this.linkRows;
    const link = slot * LINK.stride;
    const next = links[link + LINK.next];
    const previous = links[link + LINK.previous];
    if (next !== ABSENT) links[next * LINK.stride + LINK.previous] = previous;
    if (previous !== ABSENT) links[previous * LINK.stride + LINK.next] = next;
    else level.cells[links[link + LINK.cell] + PAGE.head] = next;
    level.leave(links[link + LINK.cell]);
  }
}
