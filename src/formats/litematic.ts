import type { Vec3 } from "../math/vector.ts";
import type { Compound } from "./nbt.ts";
import { checkPaletteSize, type Region, readPalette, visitBox } from "./region.ts";

function readRegion(region: Compound): Region {
  const reach = region.vector("Size");
  // A negative size runs back from the position, but blocks are always stored from the low corner.
  const corner = region.vector("Position").map((part, axis) => part + Math.min(0, reach[axis] + 1)) as Vec3;
  const size = reach.map(Math.abs) as Vec3;
  const cells = size[0] * size[1] * size[2];
  const palette = readPalette(region.compounds("BlockStatePalette"));
  const bits = Math.max(2, 32 - Math.clz32(Math.max(0, palette.length - 1)));
  const longs = region.longs("BlockStates");
  if (64 * longs.length < bits * cells) region.fail("BlockStates", `does not hold ${size.join(" x ")} blocks`);
  const words = new Uint32Array(longs.buffer, longs.byteOffset, 2 * longs.length);

  // Entries are packed from the low bit up, and run on from one long into the next.
  function entryAt(index: number): number {
    const word = (index * bits) >>> 5;
    const shift = (index * bits) & 31;
    const rest = shift + bits > 32 ? words[word + 1] << (32 - shift) : 0;
    return ((words[word] >>> shift) | rest) & ((1 << bits) - 1);
  }

  return { corner, cells, palette, visit: (visitor) => visitBox(size, entryAt, visitor) };
}

export function readLitematic(root: Compound): Region[] {
  const regions = root.compound("Regions");
  let entries = 0;
  return regions.keys().map((name) => {
    const region = readRegion(regions.compound(name));
    entries += Math.max(1, region.palette.length);
    checkPaletteSize(entries);
    return region;
  });
}
