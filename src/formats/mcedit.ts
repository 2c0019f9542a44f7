import type { Vec3 } from "../math/vector.ts";
import { show } from "../schema/checks.ts";
import { SIDES } from "../voxel/painted.ts";
import { shapeOf } from "./block-shapes.ts";
import { FormatError } from "./format-error.ts";
import { legacyBlock } from "./legacy-names.ts";
import type { Compound } from "./nbt.ts";
import {
  checkPaletteSize,
  type NamedBlock,
  parseBlock,
  type Region,
  readSize,
  visitBox,
  worldEditCorner,
} from "./region.ts";

/** What a block's state needs from its neighbours, which this format leaves for the game to work out. */
type Family = "cube" | "fence" | "gate" | "pane" | "stair" | "door" | "tallPlant" | "other";

const TALL_PLANT = 175;
const UPPER_HALF = 8;
/** A stair's low two bits of data, as an index into `SIDES`. */
const STAIR_SIDES = [1, 3, 2, 0];
const STAIR_SHAPES = ["straight", "outer_left", "outer_right", "inner_left", "inner_right"];

function familyOf(id: number): Family {
  const block = legacyBlock(id, 0);
  if (id === TALL_PLANT) return "tallPlant";
  if (block === undefined || id === 0) return "other";
  if (block.name.endsWith("_door")) return "door";
  const { shape, block: type } = shapeOf(block);
  if (shape === "cube") return type === "paintedWater" ? "other" : "cube";
  if (shape === "stair" || shape === "gate") return shape;
  return shape === "pane0" ? "pane" : shape === "fence0" || shape === "wall0" ? "fence" : "other";
}

/** Gives each cell as its id times 16, plus its data. */
function cellReader(root: Compound, size: Vec3): (index: number) => number {
  const cells = size[0] * size[1] * size[2];
  const array = (key: string, least: number): Uint8Array =>
    root.bytes(key).length >= least ? root.bytes(key) : root.fail(key, `does not hold ${size.join(" x ")} blocks`);
  const [ids, data] = [array("Blocks", cells), array("Data", cells)];
  const nibbles = root.has("AddBlocks") ? array("AddBlocks", cells >> 1) : undefined;
  const wholeBytes = root.has("Add") ? array("Add", cells) : undefined;
  // WorldEdit puts an even cell in the low half of a byte. MCEdit and Schematica put it in the high half.
  const lowCells = root.has("WEOffsetX") || root.has("WEOriginX") ? 0 : 1;
  return (index) => {
    const high = nibbles ? nibbles[index >> 1] >> ((index & 1) === lowCells ? 0 : 4) : (wholeBytes?.[index] ?? 0);
    return ((high & 15) << 12) | (ids[index] << 4) | (data[index] & 15);
  };
}

/** The names that Schematica and MCEdit save for the ids of mods. */
function namesInFile(root: Compound): Map<number, string> {
  const [byName, byId] = [root.optional("SchematicaMapping"), root.optional("BlockIDs")];
  return new Map([
    ...byName.keys().map((name) => [byName.integer(name), name] as const),
    ...byId.keys().map((id) => [Number(id), byId.text(id)] as const),
  ]);
}

/** Reads the `.schematic` of MCEdit, Schematica and WorldEdit before 1.13. */
export function readMcedit(root: Compound): Region[] {
  const materials = root.has("Materials") ? root.text("Materials") : "Alpha";
  if (materials !== "Alpha")
    throw new FormatError(`its blocks are numbered for ${show(materials)}, and only "Alpha" (Java Edition) is read`);
  const size = readSize(root);
  const [width, height, length] = size;
  const cellAt = cellReader(root, size);
  const ownNames = namesInFile(root);
  const families = Array.from({ length: 256 }, (_, id) => familyOf(id));
  const palette: NamedBlock[] = [];
  const entries = new Map<number, number>();

  /** The cell on one of `SIDES`, which is air outside the box. */
  function beside(index: number, side: number): number {
    const [along, count, stride] =
      side & 1 ? [index % width, width, 1] : [Math.floor(index / width) % length, length, width];
    const step = side === 1 || side === 2 ? 1 : -1;
    return along + step < 0 || along + step >= count ? 0 : cellAt(index + step * stride);
  }

  function armsOf(index: number, family: Family): number {
    const joins = (other: Family): boolean =>
      other === "cube" || other === family || (other === "gate" && family === "fence");
    return SIDES.reduce((arms, _, side) => arms | (Number(joins(families[beside(index, side) >> 4])) << side), 0);
  }

  /** A stair turns a corner where one that lies across it, the same way up, is before or behind it. */
  function cornerOf(index: number, cell: number): number {
    const facing = STAIR_SIDES[cell & 3];
    for (const behind of [0, 2]) {
      const other = beside(index, (facing + behind) & 3);
      const turn = (STAIR_SIDES[other & 3] - facing) & 3;
      if (families[other >> 4] !== "stair" || (other ^ cell) & 4 || turn % 2 === 0) continue;
      const inLine = beside(index, (facing + turn + 2 - behind) & 3);
      if (families[inLine >> 4] !== "stair" || (inLine ^ cell) & 7) return behind + (turn === 3 ? 1 : 2);
    }
    return 0;
  }

  /** The data of the other half of a door or a tall plant. */
  function otherHalf(index: number, cell: number): number {
    const other = index + (cell & UPPER_HALF ? -1 : 1) * width * length;
    return other >= 0 && other < width * height * length && cellAt(other) >> 4 === cell >> 4 ? cellAt(other) & 15 : 0;
  }

  function describe(id: number, data: number, around: number): NamedBlock {
    const family = families[id];
    const isHalf = family === "door" || family === "tallPlant";
    const isUpper = isHalf && data >= UPPER_HALF;
    const block = isUpper ? legacyBlock(id, around, data) : legacyBlock(id, data, around);
    const ownName = ownNames.get(id);
    if (block === undefined || (ownName?.includes(":") && !ownName.startsWith("minecraft:"))) {
      return { name: parseBlock(ownName ?? `id:${id}`).name, properties: { data } };
    }
    const properties = { ...block.properties };
    if (isHalf) properties.half = isUpper ? "upper" : "lower";
    if (family === "stair") properties.shape = STAIR_SHAPES[around];
    if (family === "fence" || family === "pane") {
      for (const [bit, side] of SIDES.entries()) properties[side] = ((around >> bit) & 1) === 1;
    }
    return { name: block.name, properties };
  }

  function entryAt(index: number): number {
    const cell = cellAt(index);
    const family = families[cell >> 4];
    let around = 0;
    if (family === "fence" || family === "pane") around = armsOf(index, family);
    else if (family === "stair") around = cornerOf(index, cell);
    else if (family === "door" || family === "tallPlant") around = otherHalf(index, cell);
    const key = (cell << 4) | around;
    const known = entries.get(key);
    if (known !== undefined) return known;
    entries.set(key, palette.length);
    checkPaletteSize(palette.push(describe(cell >> 4, cell & 15, around)));
    return palette.length - 1;
  }

  const corner = worldEditCorner(root) ?? [0, 0, 0];
  return [{ corner, cells: width * height * length, palette, visit: (visitor) => visitBox(size, entryAt, visitor) }];
}
