import type { Vec3 } from "../../math/vector.ts";
import { TERRAIN_ID } from "../../space/frame.ts";
import type { Game } from "../../world/game.ts";
import type { World } from "../../world/world.ts";
import type { Counted } from "./census.ts";
import { nameOf } from "./witness.ts";

/** A world as its rules can read it, by the name of each thing in it. It owes nothing to the code that saves. */
export type Portrait = Map<string, unknown>;

export interface Cell {
  readonly gridId: number;
  readonly cell: Vec3;
}

export function componentsOf(game: Game, entity: Counted): unknown[] {
  return game.components.all.map(({ name }) => entity.get(name));
}

export function portray(world: World, away: Iterable<Counted>, cells: readonly Cell[]): Portrait {
  const { game } = world.tables;
  const portrait: Portrait = new Map();
  portrait.set("the tick", world.tick).set("the random state", [...world.random.state]);
  for (const { name } of game.worldData.all) portrait.set(`the world data "${name}"`, world.data(name));
  for (const entity of world.entities()) {
    const { hull, localPosition, velocity, size, layer, yaw, ownerId, movement } = entity;
    const body = { hull: hull?.id, localPosition, velocity, size, layer, yaw, ownerId, movement };
    portrait.set(nameOf(entity), body).set(`what ${nameOf(entity)} has`, componentsOf(game, entity));
  }
  for (const entity of world.allStowed()) portrait.set(`the stowed ${nameOf(entity)}`, componentsOf(game, entity));
  for (const entity of away) portrait.set(`the stored ${nameOf(entity)}`, componentsOf(game, entity));
  for (const { id, position, rotation, velocity, spin } of world.hulls())
    portrait.set(`hull ${id}`, { position, rotation, velocity, spin });
  for (const { gridId, cell } of cells) {
    const grid = gridId === TERRAIN_ID ? world : world.hull(gridId);
    const data = game.blockData.all.map(({ name }) => grid?.blockData(cell, name));
    portrait.set(`the cell [${cell}] of grid ${gridId}`, [grid?.blockState(cell), data]);
  }
  return portrait;
}

/** The first thing that differs, in words. */
export function findDifference(was: Portrait, is: Portrait): string | undefined {
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    const [before, after] = [was, is].map((portrait) => JSON.stringify(portrait.get(name)) ?? "missing");
    if (before !== after) return `${name} was ${before}, and is ${after}`;
  }
  return undefined;
}
