import { FormatError } from "./format-error.ts";
import { MAX_TAG_DEPTH, MAX_TAGS } from "./schematic-limits.ts";

const [END, STRING, LIST] = [0, 8, 9];
export const COMPOUND = 10;
/** By type: the bytes of a number, and of one element of an array. */
const NUMBER_BYTES: Record<number, number> = { 1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8 };
const ELEMENT_BYTES: Record<number, number> = { 7: 1, 11: 4, 12: 8 };

/**
 * Steps over every tag without building any. NBT libraries believe the lengths in a file and recurse as deep as it
 * goes, so a dozen bytes can make one allocate gigabytes. What passes here is safe to decode.
 */
export function checkNbtBounds(view: DataView): void {
  let at = 0;
  let tags = 0;

  function take(bytes: number): number {
    if (bytes > view.byteLength - at) {
      throw new FormatError(`the file is truncated: a tag at byte ${at} runs past its end at ${view.byteLength}`);
    }
    at += bytes;
    return at - bytes;
  }

  function count(more: number): void {
    tags += more;
    if (tags > MAX_TAGS)
      throw new FormatError(`the file has more than the limit of ${MAX_TAGS} tags. Save it in parts`);
  }

  function skipNamed(type: number, depth: number): void {
    count(1);
    skip(STRING, depth);
    skip(type, depth);
  }

  function skip(type: number, depth: number): void {
    if (depth > MAX_TAG_DEPTH) throw new FormatError(`the file's tags nest deeper than the limit of ${MAX_TAG_DEPTH}`);
    if (type in NUMBER_BYTES) take(NUMBER_BYTES[type]);
    else if (type in ELEMENT_BYTES) take(ELEMENT_BYTES[type] * view.getUint32(take(4)));
    else if (type === STRING) take(view.getUint16(take(2)));
    else if (type === LIST) {
      const itemType = view.getUint8(take(1));
      const length = view.getUint32(take(4));
      count(length);
      for (let item = 0; item < length; item++) skip(itemType, depth + 1);
    } else if (type === COMPOUND) {
      for (let next = view.getUint8(take(1)); next !== END; next = view.getUint8(take(1))) skipNamed(next, depth + 1);
    } else throw new FormatError(`the file is damaged: there is no tag of type ${type}, as it has before byte ${at}`);
  }

  skipNamed(view.getUint8(take(1)), 0);
}
