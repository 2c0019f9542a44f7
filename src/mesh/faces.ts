/** One of the six directions that a quad can face. `normal`, `u` and `v` are axes: 0 for x, 1 for y and 2 for z. */
export interface Face {
  readonly normal: number;
  readonly sign: 1 | -1;
  /** A quad's width runs along `u`, and its height along `v`. */
  readonly u: number;
  readonly v: number;
  /** Whether its corners run anticlockwise seen from outside. They are (0, 0), (1, 0), (1, 1), (0, 1) in u and v. */
  readonly isAnticlockwise: boolean;
}

/** +x, -x, +y, -y, +z, -z. */
export const FACES: readonly Face[] = [
  { normal: 0, sign: 1, u: 1, v: 2, isAnticlockwise: true },
  { normal: 0, sign: -1, u: 1, v: 2, isAnticlockwise: false },
  { normal: 1, sign: 1, u: 0, v: 2, isAnticlockwise: false },
  { normal: 1, sign: -1, u: 0, v: 2, isAnticlockwise: true },
  { normal: 2, sign: 1, u: 1, v: 0, isAnticlockwise: false },
  { normal: 2, sign: -1, u: 1, v: 0, isAnticlockwise: true },
];
