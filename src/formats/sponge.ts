import { FormatError } from "./format-error.ts";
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

const MAX_VARINT_BYTES = 3;

function readIndexedPalette(names: Compound): NamedBlock[] {
  const palette: NamedBlock[] = [];
  for (const [count, text] of names.keys().entries()) {
    const entry = names.side(text);
    checkPaletteSize(Math.max(count, entry) + 1);
    if (palette[entry]) names.fail(text, "has the same number as another block");
    palette[entry] = parseBlock(text);
  }
  return palette;
}

/** Reads a Sponge schematic of version 1, 2 or 3. */
export function readSponge(root: Compound): Region[] {
  const version = root.integer("Version");
  if (version < 1 || version > 3)
    throw new FormatError(`it is a Sponge schematic of version ${version}, and 1 to 3 are read`);
  // Version 3 may hold only biomes or entities.
  if (version === 3 && !root.has("Blocks")) return [];
  const [blocks, dataKey] = version === 3 ? [root.compound("Blocks"), "Data"] : [root, "BlockData"];
  const size = readSize(root);
  const cells = size[0] * size[1] * size[2];
  const data = blocks.bytes(dataKey);
  // Before version 3, WorldEdit put the corner's place in the world in Offset, and the real offset in the metadata.
  const relative = version < 3 ? worldEditCorner(root.optional("Metadata")) : undefined;
  const misfit = (): never => blocks.fail(dataKey, `does not hold ${size.join(" x ")} blocks`);
  if (data.length < cells) misfit();
  return [
    {
      corner: relative ?? (root.has("Offset") ? root.vector("Offset") : [0, 0, 0]),
      cells,
      palette: readIndexedPalette(blocks.compound("Palette")),
      visit(visitor) {
        let at = 0;
        const nextEntry = (): number => {
          let entry = 0;
          for (let shift = 0; shift < 7 * MAX_VARINT_BYTES && at < data.length; shift += 7) {
            entry |= (data[at] & 127) << shift;
            if (data[at++] < 128) return entry;
          }
          return misfit();
        };
        visitBox(size, nextEntry, visitor);
        if (data.subarray(at).some((byte) => byte !== 0)) misfit();
      },
    },
  ];
}
