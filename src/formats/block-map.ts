import { checkObject, expected } from "../schema/checks.ts";
import type { PaintedBlock } from "../voxel/painted.ts";
import type { BlockSpec, UpDirection } from "../voxel/palette.ts";
import type { VolumeMaterial } from "../voxel/volume.ts";
import { colorOf } from "./block-colors.ts";
import { type Form, shapeOf } from "./block-shapes.ts";
import type { NamedBlock } from "./region.ts";

/** A schematic's block, with the colour and the rotation that it would be given. */
export interface SchematicBlock extends NamedBlock {
  readonly color: string;
  readonly up: UpDirection;
  readonly turn: number;
}

/** `null` leaves the cell out. A function that returns `undefined` leaves the block as it would be without a map. */
export type BlockChoice<Block extends string> = BlockSpec<Block> | null;

/** By name. A key may have one `*`, which stands for anything. An exact name comes first, and then the order given. */
export type BlockMap<Block extends string = string> = Readonly<
  Record<string, BlockChoice<Block> | ((block: SchematicBlock) => BlockChoice<Block> | undefined)>
>;

/** `material` is left out where the cell is to stay empty. */
export interface Mapped {
  material?: VolumeMaterial;
  isUnknown: boolean;
}

/** Markers that no player sees. */
const UNSEEN = ["structure_void", "light"];

export function isAir({ name }: NamedBlock): boolean {
  return name === "air" || name === "cave_air" || name === "void_air";
}

function paintedBlock({ block, shape, up, turn }: Form, color: string): BlockSpec<PaintedBlock> | undefined {
  if (block === "paintedWater") return { name: block, color };
  if (shape !== "cube") return { name: block, color, up, turn, properties: { shape } };
  return block === "paintedShape" ? undefined : { name: block, color };
}

function matches(pattern: string, name: string): boolean {
  const [start, end] = pattern.split("*");
  return end !== undefined && name.startsWith(start) && name.slice(start.length).endsWith(end);
}

export function compileBlockMap(map: BlockMap, path: string): (block: NamedBlock) => Mapped {
  const entries = Object.entries(checkObject(map, path)).map(([key, choice]) => {
    if (key.split("*").length > 2) expected(path, "at most one * in a name", key);
    if (!["string", "object", "function"].includes(typeof choice)) {
      expected(`${path}.${key}`, "a block, null or a function", choice);
    }
    return [key.replace(/^minecraft:/, ""), choice] as const;
  });
  const exact = new Map(entries);
  const patterns = entries.filter(([key]) => key.includes("*"));

  return (block) => {
    // Otherwise "*_slab" would halve every double slab.
    const name = block.properties.type === "double" ? `${block.name}_double` : block.name;
    const isEmpty = isAir(block) || UNSEEN.includes(name);
    const key = isAir(block) ? "air" : name;
    const rule = exact.has(key) || isEmpty ? exact.get(key) : patterns.find(([pattern]) => matches(pattern, name))?.[1];
    const { color, isKnown } = colorOf(block.name);
    const form = shapeOf(block);
    const { up, turn } = form;
    const choice = typeof rule === "function" ? rule({ ...block, color, up, turn }) : rule;
    if (choice === null || (choice === undefined && isEmpty)) return { isUnknown: false };
    if (choice === undefined) {
      const painted = paintedBlock(form, color);
      return { material: { color, ...(painted && { block: painted }) }, isUnknown: !isKnown };
    }
    const state = { up, turn, ...(typeof choice === "string" ? { name: choice } : choice) };
    return { material: { color, block: state }, isUnknown: false };
  };
}
