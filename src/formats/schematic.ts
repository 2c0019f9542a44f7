import type { Vec3 } from "../math/vector.ts";
import { checkInteger, checkObject } from "../schema/checks.ts";
import type { PaintedBlock } from "../voxel/painted.ts";
import { moveToZero, type Volume, type VolumeMaterial } from "../voxel/volume.ts";
import { type BlockMap, compileBlockMap, isAir, type Mapped } from "./block-map.ts";
import { checkBytes, describeOtherFile } from "./file-kind.ts";
import { FormatError } from "./format-error.ts";
import { inflate, isCompressed } from "./inflate.ts";
import { readLitematic } from "./litematic.ts";
import { readMcedit } from "./mcedit.ts";
import { readNbt } from "./nbt.ts";
import { COMPOUND } from "./nbt-bounds.ts";
import type { NamedBlock, Region } from "./region.ts";
import { MAX_FILLED_CELLS, MAX_INFLATED_BYTES, MAX_REGION_CELLS } from "./schematic-limits.ts";
import { readSponge } from "./sponge.ts";
import { readStructure } from "./structure.ts";
import { VolumeBuilder } from "./volume-builder.ts";

export interface SchematicOptions<Block extends string = string> {
  /** The game's block for each of the file's names. What is not named here keeps its shape, in a fitting colour. */
  blocks?: BlockMap<Block>;
  /** Which of a structure's palettes to use. 0 by default. */
  palette?: number;
}

export interface Schematic<Block extends string = string> extends Volume<Block> {
  format: "sponge" | "mcedit" | "litematic" | "structure";
  /** How many of its cells each of the file's names has, most first. */
  names: Map<string, number>;
  /** The names that are neither in the map nor known. Their cells are kept, with a shape and colour that are guessed. */
  unknown: string[];
  /** The cell that the file was saved around, from the low corner. Make it the `origin` to paste by it. */
  savedOrigin: Vec3;
}

/** What one entry of one palette becomes. */
interface Source extends Mapped {
  readonly block: NamedBlock;
}

const EMPTY = -1;

function unpack(bytes: Uint8Array): Uint8Array {
  const plain = isCompressed(bytes) ? inflate(bytes) : bytes;
  if (plain.length > MAX_INFLATED_BYTES)
    throw new FormatError(`the file is over the limit of ${MAX_INFLATED_BYTES >> 20} MiB`);
  if (plain.length === 0) throw new FormatError("the file is empty");
  if (plain[0] !== COMPOUND)
    throw new FormatError(`not a schematic: it is ${describeOtherFile(plain) ?? "not NBT data"}`);
  // An empty name, a tag's type, and then the length of that tag's name with its low byte first.
  if (plain[1] === 0 && plain[2] === 0 && plain[4] > 0 && plain[5] === 0) {
    throw new FormatError("it is little-endian NBT, such as Bedrock Edition's .mcstructure. Convert it to .schem");
  }
  return plain;
}

function readRegions(bytes: Uint8Array, palette: number): [Schematic["format"], Region[]] {
  const outer = readNbt(unpack(bytes));
  const root = outer.has("Schematic") ? outer.compound("Schematic") : outer;
  if (root.has("blocks") && root.has("size")) return ["structure", readStructure(root, palette)];
  checkInteger(palette, "readSchematic.palette", 0, 0);
  if (root.has("Regions")) return ["litematic", readLitematic(root)];
  if (root.has("Width") && root.has("Blocks") && root.has("Data")) return ["mcedit", readMcedit(root)];
  if (root.has("Width")) return root.has("Version") ? ["sponge", readSponge(root)] : ["mcedit", readMcedit(root)];
  throw new FormatError("not a schematic: it is NBT data of another kind, such as a level or a player");
}

/** Goes through the regions twice: to count and check their cells, and then to collect them by index in `sources`. */
function collectCells(regions: Region[], map: (block: NamedBlock) => Mapped, sources: Source[]): Int32Array {
  if (regions.reduce((sum, { cells }) => sum + cells, 0) > MAX_REGION_CELLS) {
    throw new FormatError(`the file spans more than the limit of ${MAX_REGION_CELLS} cells. Save it in parts`);
  }
  const addSource = (block: NamedBlock | undefined, entry: number): number => {
    if (block === undefined) throw new FormatError(`corrupt schematic: block ${entry} is not in its palette`);
    const mapped = map(block);
    return mapped.material ? sources.push({ ...mapped, block }) - 1 : EMPTY;
  };
  let filled = 0;
  const tables = regions.map(({ palette, visit }) => {
    const table: number[] = [];
    visit((_x, _y, _z, entry) => {
      table[entry] ??= addSource(palette[entry], entry);
      if (table[entry] !== EMPTY && ++filled > MAX_FILLED_CELLS) {
        throw new FormatError(`the file has more than the limit of ${MAX_FILLED_CELLS} blocks. Save it in parts`);
      }
    });
    return table;
  });
  const builder = new VolumeBuilder(filled);
  // The builder keeps a cell's first block. So later regions go first, and air that is kept goes after all blocks.
  for (const wantsAir of new Set([false, sources.some(({ block }) => isAir(block))])) {
    const isWanted = sources.map(({ block }) => isAir(block) === wantsAir);
    for (let index = regions.length - 1; index >= 0; index--) {
      const [left, bottom, back] = regions[index].corner;
      const table = tables[index];
      regions[index].visit((x, y, z, entry) => {
        if (table[entry] !== EMPTY && isWanted[table[entry]]) builder.add(left + x, bottom + y, back + z, table[entry]);
      });
    }
  }
  return builder.takeCells();
}

/** Turns each cell's index in `sources` into an index of the distinct materials in use. */
function tally(cells: Int32Array, sources: readonly Source[]): Pick<Schematic, "materials" | "names" | "unknown"> {
  const counts = new Uint32Array(sources.length);
  for (let at = 3; at < cells.length; at += 4) counts[cells[at]]++;
  const materials: VolumeMaterial[] = [];
  const indices = new Map<string, number>();
  const names = new Map<string, number>();
  const unknown = new Set<string>();
  const materialOf = sources.map(({ block: { name }, material, isUnknown }, source) => {
    if (counts[source] === 0) return EMPTY;
    names.set(name, (names.get(name) ?? 0) + counts[source]);
    if (isUnknown) unknown.add(name);
    const key = JSON.stringify(material);
    if (!indices.has(key)) indices.set(key, materials.push(material as VolumeMaterial) - 1);
    return indices.get(key) as number;
  });
  for (let at = 3; at < cells.length; at += 4) cells[at] = materialOf[cells[at]];
  return { materials, names: new Map([...names].sort((a, b) => b[1] - a[1])), unknown: [...unknown].sort() };
}

/**
 * Reads a Sponge `.schem`, an MCEdit `.schematic`, a `.litematic` or a structure `.nbt`, told apart by their contents.
 *
 * Throws a `FormatError` that names the cause if the file is damaged, of another format, or over a limit.
 */
export function readSchematic<const Block extends string = never>(
  bytes: Uint8Array,
  options: SchematicOptions<Block> = {},
): Schematic<NoInfer<Block> | PaintedBlock> {
  const { blocks = {}, palette = 0 } = checkObject(options, "readSchematic", ["blocks", "palette"]);
  const map = compileBlockMap(blocks, "readSchematic.blocks");
  const [format, regions] = readRegions(checkBytes(bytes, "readSchematic"), palette);
  const sources: Source[] = [];
  const cells = collectCells(regions, map, sources);
  const { size, corner } = moveToZero(cells);
  const savedOrigin = corner.map((part) => 0 - part) as Vec3;
  return { format, size, cells, savedOrigin, ...tally(cells, sources) } as Schematic<Block | PaintedBlock>;
}
