declare module "voxel-aabb-sweep" {
  export interface SweptBox {
    base: ArrayLike<number>;
    max: ArrayLike<number>;
    translate(by: number[]): void;
  }

  /** `collided` may change what is `left` of the move, and returns true to stop. */
  export default function sweep(
    voxelAt: (x: number, y: number, z: number) => number,
    box: SweptBox,
    move: ArrayLike<number>,
    collided: (distance: number, axis: number, sign: number, left: number[]) => boolean,
  ): number;
}

declare module "fast-voxel-raycast" {
  /** Returns the voxel that was hit, or 0. */
  export default function raycast(
    voxelAt: (x: number, y: number, z: number) => number,
    from: ArrayLike<number>,
    direction: ArrayLike<number>,
    distance: number,
    point: number[],
    normal: number[],
  ): number;
}

declare module "d3-octree" {
  interface Octree<Point> {
    cover(x: number, y: number, z: number): this;
    add(point: Point): this;
    find(x: number, y: number, z: number): Point | undefined;
  }

  export function octree<Point>(): Octree<Point>;
}

declare module "ndarray" {
  export interface NdArray {
    set(x: number, y: number, z: number, value: number): void;
  }

  export default function ndarray(data: Int32Array, shape: number[]): NdArray;
}

declare module "ao-mesher" {
  /** Six vertices for each quad, of eight bytes: x, y, z, occlusion, the normal plus 128, and the voxel. */
  export default function mesh(voxels: import("ndarray").NdArray): Uint8Array | null;
}
