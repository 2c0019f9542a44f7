import { checkColor, checkInteger, checkObject, checkOneOf, expected, fail, lookUp, show } from "../schema/checks.ts";
import type { BlockBox, BlockType, Properties } from "./block-type.ts";
import { PAINTED_BLOCKS } from "./painted.ts";

export const UP_DIRECTIONS = ["+y", "-y", "+x", "-x", "+z", "-z"] as const;
export type UpDirection = (typeof UP_DIRECTIONS)[number];

/** All that a cell can say about its block. `up` and `turn` give the 24 rotations. */
export interface BlockState<Name extends string = string> {
  readonly name: Name;
  /** Where the block's top points. */
  readonly up: UpDirection;
  /** Quarter turns about the vertical, anticlockwise seen from above, made after `up`. */
  readonly turn: number;
  readonly properties: Properties;
  readonly color: string;
  /** @internal What a saved world had here that the game no longer declares, as JSON. It is saved again with the cell. */
  readonly kept?: string;
}

/** A block's name, or its name with whatever differs from its default state. */
export type BlockSpec<Name extends string = string> = Name | ({ readonly name: Name } & Partial<BlockState<Name>>);

/** A state with everything that collision, rays and meshing ask of it worked out. */
export interface PaletteEntry {
  readonly state: BlockState;
  readonly type: BlockType;
  /** Six numbers to a box, rotated into place. */
  readonly boxes: Float64Array;
  /** Whether it is one box that fills its cell. */
  readonly cube: boolean;
  /** The list of states of every chunk that has only this one. */
  readonly alone: readonly number[];
  /** Of its boxes together, in cells. */
  readonly volume: number;
  /** A solid cube with an ordinary surface, about which its occupancy bit says everything. */
  readonly plain: boolean;
}

export const AIR = 0;
export const MAX_STATES = 65_536;

function tilt([x0, y0, z0, x1, y1, z1]: BlockBox, up: UpDirection): BlockBox {
  if (up === "-y") return [1 - x1, 1 - y1, z0, 1 - x0, 1 - y0, z1];
  if (up === "+x") return [y0, 1 - x1, z0, y1, 1 - x0, z1];
  if (up === "-x") return [1 - y1, x0, z0, 1 - y0, x1, z1];
  if (up === "+z") return [x0, 1 - z1, y0, x1, 1 - z0, y1];
  if (up === "-z") return [x0, z0, 1 - y1, x1, z1, 1 - y0];
  return [x0, y0, z0, x1, y1, z1];
}

function turnBox(box: BlockBox, quarters: number): BlockBox {
  const [x0, y0, z0, x1, y1, z1] = box;
  return quarters === 0 ? box : turnBox([z0, y0, 1 - x1, z1, y1, 1 - x0], quarters - 1);
}

/** Rotates one of a block's own boxes into place. */
export function placeBox(box: BlockBox, { up, turn }: BlockState): BlockBox {
  return turnBox(tilt(box, up), turn);
}

/** Numbers the block states in use. It only grows. Each declared type's default state comes first, in order. */
export class Palette {
  readonly entries: PaletteEntry[] = [];
  /** 1 once any state reaches into the cell above its own, so that searches know to look one cell lower. */
  overhangCells = 0;
  hasFluids = false;
  /** How many states every palette of the game starts with. */
  readonly firstStates: number;
  private readonly types: ReadonlyMap<string, BlockType>;
  private readonly defaults = new Map<string, number>();
  private readonly ids = new Map<string, number>();

  constructor(types: ReadonlyMap<string, BlockType>) {
    this.types = types;
    for (const name of types.keys()) {
      if (!Object.hasOwn(PAINTED_BLOCKS, name)) this.defaults.set(name, this.idOf({ name }, `blocks.${name}`));
    }
    this.firstStates = this.entries.length;
  }

  /** The number of a state, which joins the palette if it is new. */
  idOf(spec: BlockSpec, path: string): number {
    if (typeof spec === "string") return this.defaults.get(spec) ?? this.idOf({ name: spec }, path);
    if (typeof spec !== "object" || spec === null) expected(path, "a block's name, or { name, turn, ... }", spec);
    checkObject(spec, path, ["name", "up", "turn", "properties", "color", "kept"]);
    const type = lookUp(this.types, spec.name, "block", path);
    if (spec.name === "air" && this.entries.length > 0) return AIR;
    const state: BlockState = {
      name: type.name,
      up: checkOneOf(spec.up ?? "+y", UP_DIRECTIONS, `${path}.up`),
      turn: checkInteger(spec.turn ?? 0, `${path}.turn`, 0, 3),
      properties: completeProperties(type, spec.properties ?? {}, `${path}.properties`),
      color: checkColor(spec.color ?? type.color, `${path}.color`),
      ...(spec.kept && { kept: spec.kept }),
    };
    const key = JSON.stringify(state);
    const id = this.ids.get(key) ?? this.add(type, Object.freeze(state), path);
    this.ids.set(key, id);
    return id;
  }

  private add(type: BlockType, state: BlockState, path: string): number {
    if (this.entries.length === MAX_STATES) fail(path, `the world already has its limit of ${MAX_STATES} block states`);
    const upright = type.boxes(state.properties);
    if (upright.some((box) => box[4] > 1)) {
      if (state.up !== "+y")
        fail(`${path}.up`, `${show(type.name)} is taller than its cell, so it can only stand upright`);
      this.overhangCells = 1;
    }
    this.hasFluids ||= type.fluid;
    const boxes = Float64Array.from(upright.flatMap((box) => placeBox(box, state)));
    const cube = boxes.length === 6 && boxes.every((face, side) => face === (side < 3 ? 0 : 1));
    const plain = cube && type.solid && type.friction === 1 && type.bounce === 0 && !type.climbable;
    const volume = upright.reduce((sum, [x0, y0, z0, x1, y1, z1]) => sum + (x1 - x0) * (y1 - y0) * (z1 - z0), 0);
    return this.entries.push({ state, type, boxes, cube, alone: [this.entries.length], volume, plain }) - 1;
  }
}

function completeProperties(type: BlockType, given: Properties, path: string): Properties {
  checkObject(given, path, Object.keys(type.properties));
  const entries = Object.entries(type.properties).map(([key, values]) => {
    const value = given[key] ?? values[0];
    return [key, values.includes(value) ? value : expected(`${path}.${key}`, `one of ${show(values)}`, value)];
  });
  return Object.freeze(Object.fromEntries(entries));
}
