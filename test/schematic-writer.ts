// Writes small schematics. Nothing is checked, so that tests can write broken ones.
import { gzipSync } from "node:zlib";
import { encode, Int, Short } from "@enginehub/nbt-ts";

const int = (value) => new Int(value);
const xyz = ([x, y, z]) => ({ x: int(x), y: int(y), z: int(z) });
const sides = ([x, y, z]) => ({ Width: new Short(x), Height: new Short(y), Length: new Short(z) });
const worldEditOffset = ([x, y, z]) => ({ WEOffsetX: int(x), WEOffsetY: int(y), WEOffsetZ: int(z) });

export const nbtFile = (root, name = "") => gzipSync(encode(name, root));

/** Every cell of a box, x fastest, then z, then y. */
export function cellsOf([width, height, length]) {
  return Array.from({ length: width * height * length }, (_, at) => [
    at % width,
    Math.floor(at / width / length),
    Math.floor(at / width) % length,
  ]);
}

/** `blocks` are states such as "oak_slab[type=top]", in the order of `cellsOf`. */
function indexed(blocks) {
  const palette = [...new Set(["air", ...blocks])];
  return { palette, entries: blocks.map((block) => palette.indexOf(block)) };
}

const qualified = (state) => (state.includes(":") ? state : `minecraft:${state}`);

function paletteEntry(state) {
  const [name, ...pairs] = qualified(state)
    .split(/[[\],]/)
    .filter(Boolean);
  return {
    Name: name,
    Properties: pairs.length ? Object.fromEntries(pairs.map((pair) => pair.split("="))) : undefined,
  };
}

export function spongeTags(version, size, blocks, offset = [0, 0, 0]) {
  const { palette, entries } = indexed(blocks);
  const data = Buffer.from(entries.flatMap((entry) => (entry < 128 ? [entry] : [entry | 128, entry >> 7])));
  const Palette = Object.fromEntries(palette.map((state, entry) => [qualified(state), int(entry)]));
  const head = { Version: int(version), ...sides(size) };
  if (version === 3)
    return { Schematic: { ...head, Offset: Int32Array.from(offset), Blocks: { Palette, Data: data } } };
  return { ...head, Offset: Int32Array.of(900, 64, -70), Metadata: worldEditOffset(offset), Palette, BlockData: data };
}

/** Each region is `{ position, size, blocks }`, and its size may be negative. */
export function litematicTags(regions) {
  const written = regions.map(({ position, size, blocks }, index) => {
    const { palette, entries } = indexed(blocks);
    const bits = BigInt(Math.max(2, Math.ceil(Math.log2(palette.length))));
    const packed = entries.reduceRight((all, entry) => (all << bits) | BigInt(entry), 0n);
    const length = Math.ceil((entries.length * Number(bits)) / 64);
    const BlockStates = BigInt64Array.from({ length }, (_, at) => BigInt.asIntN(64, packed >> BigInt(64 * at)));
    const region = {
      Position: xyz(position),
      Size: xyz(size),
      BlockStatePalette: palette.map(paletteEntry),
      BlockStates,
    };
    return [`part ${index}`, region];
  });
  return { Version: int(6), Regions: Object.fromEntries(written) };
}

/** Each of `variants` turns a state into that of one palette. */
export function structureTags(size, blocks, variants) {
  const { palette, entries } = indexed(blocks);
  return {
    size: size.map(int),
    blocks: cellsOf(size).map((cell, at) => ({ pos: cell.map(int), state: int(entries[at]) })),
    ...(variants
      ? { palettes: variants.map((vary) => palette.map((state) => paletteEntry(vary(state)))) }
      : { palette: palette.map(paletteEntry) }),
  };
}

/** Each block is an id, or `[id, data]`. With an offset it is laid out as WorldEdit does, and otherwise as MCEdit does. */
export function mceditTags(size, blocks, offset) {
  const pairs = blocks.map((block) => (Array.isArray(block) ? block : [block, 0]));
  const AddBlocks = Buffer.alloc((pairs.length + 1) >> 1);
  for (const [at, [id]] of pairs.entries()) AddBlocks[at >> 1] |= (id >> 8) << (at % 2 === (offset ? 0 : 1) ? 0 : 4);
  return {
    ...{ ...sides(size), ...(offset && worldEditOffset(offset)), Materials: "Alpha" },
    Blocks: Buffer.from(pairs.map(([id]) => id)),
    Data: Buffer.from(pairs.map(([, data]) => data)),
    ...(AddBlocks.some(Boolean) && { AddBlocks }),
  };
}
