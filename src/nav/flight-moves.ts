import type { Vec3 } from "../math/vector.ts";

/** The costs of moves along one, two and three axes. They are within 2e-7 of 1 : √2 : √3. */
export const enum COST {
  straight = 16_477,
  diagonal = 23_302,
  corner = 28_539,
}

/** The arrival of a node that a search starts from, or whose moves are not to be pruned. */
export const ANY_WAY = 26;

function cellBit([x, y, z]: Vec3): number {
  return 1 << (9 * (z + 1) + 3 * (x + 1) + y + 1);
}

function axesOf([x, y, z]: Vec3): number {
  return Math.abs(x) + Math.abs(y) + Math.abs(z);
}

/** The 3 × 3 × 3 places around a node. A neighbourhood has a bit for each that is blocked, in this order. */
const AROUND = Array.from(
  { length: 27 },
  (_, bit): Vec3 => [(Math.floor(bit / 3) % 3) - 1, (bit % 3) - 1, Math.floor(bit / 9) - 1],
);

/** Straight moves come first. */
export const MOVES = AROUND.filter((move) => axesOf(move) > 0).sort((a, b) => axesOf(a) - axesOf(b));
export const MOVE_COSTS = Int32Array.from(
  MOVES,
  (move) => [COST.straight, COST.diagonal, COST.corner][axesOf(move) - 1],
);

/** The bits of the box that a move spans, all of which must be free. */
function spanOf(from: Vec3, to: Vec3): number {
  const isInside = (place: Vec3): boolean => place.every((part, axis) => part === from[axis] || part === to[axis]);
  return AROUND.filter(isInside).reduce((bits, place) => bits | cellBit(place), 0);
}

function moveBetween(from: Vec3, to: Vec3): number {
  return MOVES.findIndex((move) => move.every((part, axis) => part === to[axis] - from[axis]));
}

export const MOVE_SPANS = Int32Array.from(MOVES, (move) => spanOf([0, 0, 0], move));

/**
 * The spans of the other ways from a node's parent to where a move leads, that are shorter, or as short and end in a
 * move that comes earlier. While one is free the move is needless. Of the shortest ways to any place, one whose last
 * move comes earliest is never dropped, so the search stays exact.
 */
function findDetours(arrival: number, move: number): number[] {
  const parent = MOVES[arrival].map((part) => 0 - part) as Vec3;
  const target = MOVES[move];
  if (cellBit(parent) === cellBit(target)) return [0];
  const cost = MOVE_COSTS[arrival] + MOVE_COSTS[move];
  const spans = moveBetween(parent, target) >= 0 ? [spanOf(parent, target)] : [];
  for (const [first, step] of MOVES.entries()) {
    const middle = step.map((part, axis) => parent[axis] + part) as Vec3;
    const last = middle.every((part) => Math.abs(part) <= 1) ? moveBetween(middle, target) : -1;
    const other = MOVE_COSTS[first] + MOVE_COSTS[last];
    if (last >= 0 && (other < cost || (other === cost && last < move)))
      spans.push(spanOf(parent, middle) | spanOf(middle, target));
  }
  return spans;
}

const detours: number[][][] = [];

function findMoves(blocked: number, arrival: number): number {
  detours[arrival] ??= MOVES.map((_, move) => (arrival === ANY_WAY ? [] : findDetours(arrival, move)));
  let moves = 0;
  for (let move = 0; move < MOVES.length; move++) {
    if ((MOVE_SPANS[move] & blocked) !== 0) continue;
    const spans = detours[arrival][move];
    let at = 0;
    while (at < spans.length && (spans[at] & blocked) !== 0) at++;
    if (at === spans.length) moves |= 1 << move;
  }
  return moves;
}

const REMEMBERED_BITS = 14;
/** Pairs of a question and its answer. No arrival is 31, so -1 is no question. */
const remembered = new Int32Array(2 << REMEMBERED_BITS).fill(-1);

/** A bit for each move worth making from a node with this neighbourhood, that was reached by the move `arrival`. */
export function movesFrom(blocked: number, arrival: number): number {
  const key = (blocked << 5) | arrival;
  const at = (Math.imul(key, 0x9e3779b1) >>> (32 - REMEMBERED_BITS)) << 1;
  if (remembered[at] !== key) {
    remembered[at] = key;
    remembered[at + 1] = findMoves(blocked, arrival);
  }
  return remembered[at + 1];
}
