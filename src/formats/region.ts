import type { Vec3 } from "../math/vector.ts";
import { show } from "../schema/checks.ts";
import type { Properties, PropertyValue } from "../voxel/block-type.ts";
import { FormatError } from "./format-error.ts";
import type { Compound } from "./nbt.ts";
import { MAX_PALETTE_ENTRIES, MAX_STATE_CHARACTERS } from "./schematic-limits.ts";

/** A block as a schematic names it. */
export interface NamedBlock {
  /** Without `minecraft:`. Any other namespace stays. */
  readonly name: string;
  /** `true`, `false` and whole numbers are given as such. */
  readonly properties: Properties;
}

export type CellVisitor = (x: number, y: number, z: number, entry: number) => void;

/** One box of blocks, in whichever format it was stored. */
export interface Region {
  /** Its low corner, from the point that the schematic was saved around. */
  readonly corner: Vec3;
  /** How many cells `visit` goes through. */
  readonly cells: number;
  /** It may have gaps, and may grow during the first visit. */
  readonly palette: readonly NamedBlock[];
  /** Goes through its cells, counted from its corner. An entry may be outside the palette, if the file is corrupt. */
  visit(visitor: CellVisitor): void;
}

const WORD = /^[\w.:/+-]{1,128}$/;

function typed(text: string): PropertyValue {
  if (text === "true" || text === "false") return text === "true";
  return /^\d{1,9}$/.test(text) ? Number(text) : text;
}

/** From text such as `minecraft:oak_stairs[facing=east,half=top]`. What passes is safe to print. */
export function parseBlock(text: string): NamedBlock {
  const [, name = "", listed] = (text.length <= MAX_STATE_CHARACTERS && /^([^[]*)(?:\[(.*)\])?$/.exec(text)) || [];
  const pairs = listed ? listed.split(",").map((pair) => pair.split("=").map((part) => part.trim())) : [];
  if (!WORD.test(name) || !pairs.every((pair) => pair.length === 2 && pair.every((part) => WORD.test(part)))) {
    throw new FormatError(`corrupt schematic: ${show(text)} is not a block's name`);
  }
  const properties = Object.fromEntries(pairs.map(([key, value]) => [key, typed(value)]));
  return { name: name.replace(/^minecraft:/, ""), properties };
}

export function checkPaletteSize(entries: number): void {
  if (entries > MAX_PALETTE_ENTRIES) {
    throw new FormatError(`the file has more than the limit of ${MAX_PALETTE_ENTRIES} palette entries`);
  }
}

/** A palette of `{ Name, Properties }`, as structures and litematics have. */
export function readPalette(entries: readonly Compound[]): NamedBlock[] {
  checkPaletteSize(entries.length);
  return entries.map((entry) => {
    const properties = entry.optional("Properties");
    return parseBlock(`${entry.text("Name")}[${properties.keys().map((key) => `${key}=${properties.text(key)}`)}]`);
  });
}

/** Goes through a full box in the order that three of the formats share: x fastest, then z, then y. */
export function visitBox(
  [width, height, length]: Vec3,
  entryAt: (index: number) => number,
  visitor: CellVisitor,
): void {
  if (width * height * length === 0) return;
  let index = 0;
  for (let y = 0; y < height; y++) {
    for (let z = 0; z < length; z++) for (let x = 0; x < width; x++) visitor(x, y, z, entryAt(index++));
  }
}

/** The size in the header of a Sponge or MCEdit file. */
export function readSize(root: Compound): Vec3 {
  return [root.side("Width"), root.side("Height"), root.side("Length")];
}

/** Where WorldEdit's own fields put the low corner, if they are there. */
export function worldEditCorner(fields: Compound): Vec3 | undefined {
  return fields.has("WEOffsetX")
    ? (["X", "Y", "Z"].map((axis) => fields.integer(`WEOffset${axis}`)) as Vec3)
    : undefined;
}
