import { floorShape, snap } from "../math/lattice.ts";
import {
  checkBoolean,
  checkColor,
  checkList,
  checkNumber,
  checkObject,
  expected,
  fail,
  namedEntries,
} from "../schema/checks.ts";
import { type BlockLook, type BlockLookDefinition, compileBlockLook, LOOK_FIELDS } from "./block-look.ts";
import { PAINTED_BLOCKS } from "./painted.ts";

/** Min x, y, z, then max x, y, z, within the cell. Only the top may reach past it, up to 2. */
export type BlockBox = readonly [number, number, number, number, number, number];
export type PropertyValue = string | number | boolean;
export type Properties = Readonly<Record<string, PropertyValue>>;

/** Names of the game's sounds. */
export interface BlockSounds {
  step?: string;
  place?: string;
  break?: string;
}

export interface BlockDefinition extends BlockLookDefinition {
  color: string;
  /** What bodies and rays meet, and what is drawn. A full cube by default. */
  boxes?: readonly BlockBox[] | ((properties: Properties) => readonly BlockBox[]);
  /** The values that each property can take. The first is its default. */
  properties?: Readonly<Record<string, readonly PropertyValue[]>>;
  /** Whether bodies collide with it. Rays hit it either way. */
  solid?: boolean;
  /** Multiplies the grip of a body that stands on it. 1 by default, and about 0.05 for ice. */
  friction?: number;
  /** The share of a landing body's speed that comes back, from 0 to 1. */
  bounce?: number;
  climbable?: boolean;
  /** Water is 1. It is 1 by default for a fluid, and 2 for anything else. */
  density?: number;
  /** A fluid fills its cell, is on the layer "fluids", buoys up what is in it, and does not flow. */
  fluid?: boolean;
  /** A player can take control of a hull at this block. */
  helm?: boolean;
  sounds?: BlockSounds;
}

export interface BlockType extends Required<Omit<BlockDefinition, "boxes" | keyof BlockLookDefinition>> {
  name: string;
  look: BlockLook;
  boxes(properties: Properties): BlockBox[];
}

const CUBE: readonly BlockBox[] = [[0, 0, 0, 1, 1, 1]];
const MAX_BOXES = 64;
const FIELDS = [
  "color",
  "boxes",
  "properties",
  "solid",
  "friction",
  "bounce",
  "climbable",
  "density",
  "fluid",
  "helm",
  "sounds",
];

/** The blocks of every game. `painted` takes the colours of imported models. */
const BUILT_IN: Record<string, BlockDefinition> = {
  air: { color: "#000000", boxes: [], solid: false },
  painted: { color: "#ffffff" },
};

function checkBoxes(boxes: readonly BlockBox[], path: string): BlockBox[] {
  if (checkList(boxes, path).length > MAX_BOXES) fail(path, `has ${boxes.length} boxes, and the limit is ${MAX_BOXES}`);
  return boxes.map((box, index) => {
    const at = `${path}[${index}]`;
    if (!Array.isArray(box) || box.length !== 6) expected(at, "[minX, minY, minZ, maxX, maxY, maxZ]", box);
    const faces = box.map((face, side) => floorShape(checkNumber(face, `${at}[${side}]`, 0, side === 4 ? 2 : 1)) + 0);
    if (!(faces[0] < faces[3] && faces[1] < faces[4] && faces[2] < faces[5])) {
      expected(at, "each min to be below its max, by at least 1/2048", box);
    }
    return faces as unknown as BlockBox;
  });
}

function compileBlock(name: string, definition: BlockDefinition): BlockType {
  const path = `blocks.${name}`;
  checkObject(definition, path, [...FIELDS, ...LOOK_FIELDS]);
  const { boxes = CUBE, properties = {} } = definition;
  const fluid = checkBoolean(definition.fluid ?? false, `${path}.fluid`);
  if (fluid && (definition.solid || boxes !== CUBE))
    fail(path, "a fluid fills its cell, so it cannot be solid or have boxes");
  for (const [key, values] of namedEntries(properties, `${path}.properties`)) {
    const isPlain = (value: unknown): boolean => ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
    if (!Array.isArray(values) || values.length === 0 || !values.every(isPlain)) {
      expected(`${path}.properties.${key}`, "a list of its values, such as [false, true]", values);
    }
  }
  return {
    name,
    properties,
    color: checkColor(definition.color, `${path}.color`),
    look: compileBlockLook(definition, fluid, path),
    fluid,
    density: checkNumber(definition.density ?? (fluid ? 1 : 2), `${path}.density`, 0.001, 1000),
    helm: checkBoolean(definition.helm ?? false, `${path}.helm`),
    sounds: checkObject(definition.sounds ?? {}, `${path}.sounds`, ["step", "place", "break"]),
    solid: checkBoolean(definition.solid ?? !fluid, `${path}.solid`),
    friction: snap(checkNumber(definition.friction ?? 1, `${path}.friction`, 0, 100)),
    bounce: checkNumber(definition.bounce ?? 0, `${path}.bounce`, 0, 1),
    climbable: checkBoolean(definition.climbable ?? false, `${path}.climbable`),
    boxes: (values) => checkBoxes(typeof boxes === "function" ? boxes(values) : boxes, `${path}.boxes`),
  };
}

/** Checks a game's blocks, and adds the built-in ones. */
export function compileBlocks(definitions: Record<string, BlockDefinition>): Map<string, BlockType> {
  const declared = namedEntries(definitions, "blocks");
  for (const [name] of declared) {
    if (Object.hasOwn({ ...BUILT_IN, ...PAINTED_BLOCKS }, name))
      fail(`blocks.${name}`, "that block is built in. Choose another name.");
  }
  const all = [...Object.entries(BUILT_IN), ...declared, ...Object.entries(PAINTED_BLOCKS)];
  return new Map(all.map(([name, block]) => [name, compileBlock(name, block)]));
}
