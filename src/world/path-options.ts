import { snap } from "../math/lattice.ts";
import { type Box, distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { METHODS, type Method, type Question } from "../nav/search.ts";
import { DEFAULT_DROP_BLOCKS } from "../nav/walker.ts";
import { Movement, type MovementSettings } from "../physics/movement.ts";
import { checkInteger, checkNumber, checkObject, checkOneOf, checkPosition, expected, fail } from "../schema/checks.ts";
import { Entity } from "./entity.ts";
import type { Hull } from "./hull.ts";
import { checkSize } from "./kinds.ts";
import type { Names } from "./names.ts";
import { checkBox } from "./region-queries.ts";
import type { Tables } from "./tables.ts";

/** Room for the largest hull to turn in. */
const MAX_FLIER_BLOCKS = 192;
const DEFAULT_NODES = 50_000;
const MAX_NODES = 20_000_000;
const MAX_WEIGHT = 8;
const MAX_DROP_BLOCKS = 64;
const MAX_WITHIN_BLOCKS = 1024;
/** Beyond either of these a flight is planned by RRT, unless a method is named. */
const GRID_FLIGHT = { sizeBlocks: 4, distanceBlocks: 64 } as const;

/** A body that need not exist. */
export interface BodyShape {
  size: readonly [width: number, height: number];
  movement?: Partial<MovementSettings>;
}

export interface PathOptions<N extends Names = Names> {
  /** Whose size and abilities count. A player's by default. */
  body?: Entity<N> | BodyShape;
  /** The centre of the body's feet, in the world or in the frame of the hull `on`. Where the entity is by default. */
  from?: ReadonlyVec3;
  to: ReadonlyVec3;
  /** The hull to search, in place of the terrain. */
  on?: Hull<N> | undefined;
  /** Any place this near to `to` will do. 0 by default. */
  within?: number;
  /** From 1, the default, to 8. A grid search may give a path this many times the shortest, and takes fewer nodes. */
  weight?: number;
  /** The search ends as partial after this much work. 50,000 by default. */
  maxNodes?: number;
  /** The furthest that a walker may fall. 3 by default, and at most 64. */
  maxDrop?: number;
  /** The body stays inside this box. */
  bounds?: { readonly min: ReadonlyVec3; readonly max: ReadonlyVec3 };
  /** How a flight is planned. By default "grid" for a small body going a short way, and otherwise "rrt". */
  method?: Method;
}

const FIELDS = ["body", "from", "to", "on", "within", "weight", "maxNodes", "maxDrop", "bounds", "method"];

type Body = Pick<Question, "half" | "height" | "movement">;

function checkBody(tables: Tables, body: Entity | BodyShape | undefined): Body {
  if (body === undefined) return tables.game.kinds.get("player", "findPath");
  if (body instanceof Entity) {
    if (tables.entity(body.id) !== body) fail("findPath.body", `entity ${body.id} is not in this world`);
    const [width, height] = body.size;
    return { half: width / 2, height, movement: tables.physics.bodies.movements[body.slot] };
  }
  const { size, movement } = checkObject(body, "findPath.body", ["size", "movement"]);
  const [half, height] = checkSize(size, "findPath.body.size", movement?.flies ? MAX_FLIER_BLOCKS : undefined);
  return { half, height, movement: Movement.forHeight(height).with(movement ?? {}, "findPath.body.movement") };
}

function placeOf(body: PathOptions["body"], on: Hull | undefined): ReadonlyVec3 {
  if (!(body instanceof Entity)) expected("findPath.from", "[x, y, z], since the body is not an entity", undefined);
  if (body.hull === on) return body.localPosition;
  return on ? on.toLocal(body.position) : body.position;
}

function checkPlace(at: ReadonlyVec3, path: string): Vec3 {
  checkPosition(at, path);
  return [snap(at[0]), snap(at[1]), snap(at[2])];
}

function checkBounds(bounds: NonNullable<PathOptions["bounds"]>): Box {
  const { min, max } = checkObject(bounds, "findPath.bounds", ["min", "max"]);
  checkBox(min, max, "findPath.bounds");
  return { min: checkPlace(min, "findPath.bounds.min"), max: checkPlace(max, "findPath.bounds.max") };
}

const pathsIn = (call: string) =>
  ({
    within: `${call}.within`,
    weight: `${call}.weight`,
    maxNodes: `${call}.maxNodes`,
    maxDrop: `${call}.maxDrop`,
  }) as const;
/** Made once, because a brain may call `goTo` in every tick. */
const PATHS = { findPath: pathsIn("findPath"), goTo: pathsIn("goTo") };

export function checkSearchOptions(
  { within, weight, maxNodes, maxDrop }: Record<keyof typeof PATHS.goTo, number>,
  call: keyof typeof PATHS,
): void {
  checkNumber(within, PATHS[call].within, 0, MAX_WITHIN_BLOCKS);
  checkNumber(weight, PATHS[call].weight, 1, MAX_WEIGHT);
  checkInteger(maxNodes, PATHS[call].maxNodes, 1, MAX_NODES);
  checkNumber(maxDrop, PATHS[call].maxDrop, 0, MAX_DROP_BLOCKS);
}

export function checkPathOptions(
  tables: Tables,
  options: PathOptions,
  seed: number,
): { frameId: number; question: Question; maxNodes: number } {
  const {
    body,
    on,
    within = 0,
    weight = 1,
    maxNodes = DEFAULT_NODES,
    maxDrop = DEFAULT_DROP_BLOCKS,
    bounds,
  } = checkObject(options, "findPath", FIELDS);
  const frameId = tables.fleet.frameFor(on, "findPath.on").id;
  const { half, height, movement } = checkBody(tables, body);
  const from = checkPlace(options.from ?? placeOf(body, on), "findPath.from");
  const to = checkPlace(options.to, "findPath.to");
  const { flies } = movement.settings;
  const isLarge = Math.max(2 * half, height) > GRID_FLIGHT.sizeBlocks;
  const usual = flies && (isLarge || distance(from, to) > GRID_FLIGHT.distanceBlocks) ? "rrt" : "grid";
  const method = checkOneOf(options.method ?? usual, METHODS, "findPath.method");
  if (method === "rrt" && !flies) fail("findPath.method", '"rrt" plans flights, and this body does not fly');
  checkSearchOptions({ within, weight, maxNodes, maxDrop }, "findPath");
  const question: Question = {
    from,
    to,
    within: within + 0,
    weight,
    maxDrop: maxDrop + 0,
    bounds: bounds === undefined ? undefined : checkBounds(bounds),
    half,
    height,
    movement,
    method,
    seed,
    overhangCells: tables.grid.palette.overhangCells,
  };
  return { frameId, question, maxNodes };
}
