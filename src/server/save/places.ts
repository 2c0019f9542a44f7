import type { Located } from "../../math/cell-map.ts";
import { bytesOf, checkBytes } from "./record.ts";
import { checkPlace } from "./record-checks.ts";

export type MarkedPlace = Located & { readonly mark: number };

/** Packs places as whole numbers, each with one more of the caller's. */
export function listPlaces<Place extends Located>(
  places: readonly Place[],
  markOf: (place: Place) => number,
): Uint8Array {
  const numbers = new Int32Array(4 * places.length);
  for (let index = 0, at = 0; index < places.length; index++, at += 4) {
    const place = places[index];
    numbers[at] = place.x;
    numbers[at + 1] = place.y;
    numbers[at + 2] = place.z;
    numbers[at + 3] = markOf(place);
  }
  return bytesOf(numbers);
}

export function readPlaces(bytes: Uint8Array): MarkedPlace[] {
  const numbers = new Int32Array(new Uint8Array(checkBytes(bytes, "chunks")).buffer);
  return Array.from({ length: numbers.length / 4 }, (_, index) => {
    const at = 4 * index;
    return checkPlace({ x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], mark: numbers[at + 3] });
  });
}
