import { CellMap, type Located } from "../math/cell-map.ts";
import type { Palette } from "./palette.ts";
import { blockOf, type Volume } from "./volume.ts";

/** A volume made ready to be pasted one chunk at a time, at a cost that follows the part of it near that chunk. */
export interface Stamp {
  readonly palette: Palette;
  /** The state of each material. */
  readonly states: readonly number[];
  /** For each cube of 32 cells, the offsets in the volume's `cells` of those that lie in it. */
  readonly parts: CellMap<Located & { readonly offsets: number[] }>;
}

const stamps = new WeakMap<Volume, Stamp>();

export function stampOf(volume: Volume, palette: Palette): Stamp {
  const known = stamps.get(volume);
  if (known?.palette === palette) return known;
  const states = volume.materials.map((material) => palette.idOf(blockOf(material), "terrain.generate: paste"));
  const stamp = { palette, states, parts: known?.parts ?? splitIntoParts(volume.cells) };
  stamps.set(volume, stamp);
  return stamp;
}

function splitIntoParts(cells: Int32Array): Stamp["parts"] {
  const parts: Stamp["parts"] = new CellMap();
  for (let at = 0; at < cells.length; at += 4) {
    const x = cells[at] >> 5;
    const y = cells[at + 1] >> 5;
    const z = cells[at + 2] >> 5;
    (parts.get(x, y, z) ?? parts.add({ x, y, z, offsets: [] })).offsets.push(at);
  }
  return parts;
}
