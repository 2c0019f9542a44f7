import { checkInteger } from "../schema/checks.ts";
import type { Compound } from "./nbt.ts";
import { type Region, readPalette } from "./region.ts";

/** Reads what a structure block saves. Some, such as shipwrecks, have several palettes for the same cells. */
export function readStructure(root: Compound, variant: number): Region[] {
  const hasVariants = root.has("palettes");
  const variants = hasVariants ? root.length("palettes") : 1;
  if (variants === 0) root.fail("palettes", "is empty");
  checkInteger(variant, "readSchematic.palette", 0, variants - 1);
  const palette = readPalette(hasVariants ? root.compounds("palettes", variant) : root.compounds("palette"));
  const size = root.vector("size");
  // Of two blocks in one cell the later counts, and the first that is visited is kept.
  const blocks = root.compounds("blocks").reverse();
  return [
    {
      corner: [0, 0, 0],
      cells: blocks.length,
      palette,
      visit(visitor) {
        for (const block of blocks) {
          const at = block.vector("pos");
          if (at.some((part, axis) => part < 0 || part >= size[axis]))
            block.fail("pos", `is outside ${size.join(" x ")}`);
          visitor(...at, block.integer("state"));
        }
      },
    },
  ];
}
