import mesh from "ao-mesher";
import { Mesher, type ReadonlyVec3, type World } from "keelstone";
import ndarray, { type NdArray } from "ndarray";
import type { Side } from "../harness/benchmark.ts";
import { CHUNK_BLOCKS } from "../workloads/landscape-world.ts";
import { BLOCKS } from "./caves.ts";

const NAMES = ["air", ...Object.keys(BLOCKS)];
const PEER_OPAQUE_BIT = 1 << 15;
const PADDED_BLOCKS = CHUNK_BLOCKS + 2;

/** A rectangle of faces, in its chunk's coordinates. */
export interface Patch {
  min: number[];
  max: number[];
  sign: number;
  block: string;
}

/** A mesher that holds and has lit these chunks, from the top down as the page does. */
export function litMesher(world: World, chunks: readonly ReadonlyVec3[]): Mesher {
  const mesher = new Mesher(world);
  for (const chunk of chunks.toSorted((a, b) => b[1] - a[1])) mesher.update(chunk);
  return mesher;
}

export class OurMesher implements Side {
  bytes = 0;
  private readonly mesher: Mesher;
  private readonly chunks: readonly ReadonlyVec3[];

  constructor(mesher: Mesher, chunks: readonly ReadonlyVec3[]) {
    this.mesher = mesher;
    this.chunks = chunks;
  }

  run(): void {
    this.bytes = 0;
    for (const chunk of this.chunks) for (const pass of this.mesher.mesh(chunk)) this.bytes += pass.byteLength;
  }

  patches(index: number): Patch[] {
    const origin = this.chunks[index];
    const local = (point: ReadonlyVec3): number[] => point.map((part, axis) => part - origin[axis]);
    return this.mesher.quads(origin).map(({ min, max, face, block }) => ({
      min: local(min),
      max: local(max),
      sign: face & 1 ? -1 : 1,
      block: block.name,
    }));
  }
}

/** Each chunk is copied out beforehand, with the border that the peer needs. */
export class PeerMesher implements Side {
  bytes = 0;
  private readonly arrays: NdArray[];

  constructor(world: World, chunks: readonly ReadonlyVec3[]) {
    this.arrays = chunks.map(([left, bottom, back]) => {
      const array = ndarray(new Int32Array(PADDED_BLOCKS ** 3), [PADDED_BLOCKS, PADDED_BLOCKS, PADDED_BLOCKS]);
      for (let x = 0; x < PADDED_BLOCKS; x++) {
        for (let y = 0; y < PADDED_BLOCKS; y++) {
          for (let z = 0; z < PADDED_BLOCKS; z++) {
            const value = NAMES.indexOf(world.block([left + x - 1, bottom + y - 1, back + z - 1]) ?? "stone");
            array.set(x, y, z, value && value | PEER_OPAQUE_BIT);
          }
        }
      }
      return array;
    });
  }

  run(): void {
    this.bytes = 0;
    for (const array of this.arrays) this.bytes += mesh(array)?.length ?? 0;
  }

  patches(index: number): Patch[] {
    const bytes = mesh(this.arrays[index]) ?? new Uint8Array();
    return Array.from({ length: bytes.length / 48 }, (_, quad) => {
      const at = 48 * quad;
      const [min, max] = [Math.min, Math.max].map((end) =>
        [0, 1, 2].map((axis) => end(...[0, 8, 16, 24, 32, 40].map((vertex) => bytes[at + vertex + axis]))),
      );
      return { min, max, sign: bytes[at + 4] + bytes[at + 5] + bytes[at + 6] - 3 * 128, block: NAMES[bytes[at + 7]] };
    });
  }
}
