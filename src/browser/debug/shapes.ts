import type { Client } from "../../client/client.ts";
import { type Box, distance, type ReadonlyVec3, type Vec3 } from "../../math/vector.ts";
import { CELL, SPOT } from "../../space/level.ts";
import type { Entity } from "../../world/entity.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import type { Lines } from "./lines.ts";

export const COLORS = {
  collider: 0xffe14d,
  hull: 0xff9f43,
  cell: 0x4dc3ff,
  predicted: 0x5dff7a,
  confirmed: 0xff5de1,
  path: 0xffffff,
  pending: 0xffffff,
  accepted: 0x5dff7a,
  refused: 0xff4d4d,
  dropped: 0xff4d4d,
} as const;

const CELL_HEIGHT_BLOCKS = 64;
const NEAR_BLOCKS = 64;
/** Keeps an outline from being lost in the floor that it lies on. */
const LIFT_BLOCKS = 0.02;

/** Draws an entity's collider with its feet at a point of the world. From inside, only its footprint makes sense. */
export function drawBody(lines: Lines, client: Client, entity: Entity, feet: ReadonlyVec3, color: number): void {
  const placement = drawnPlacement(client, entity.hull);
  const [x, y, z] = placement.localPoint(feet);
  const [width, height] = entity.size;
  const isInside = distance(lines.object.position.toArray(), feet) < height + width;
  const top = y + (isInside && entity === client.player ? LIFT_BLOCKS : height);
  lines.box(
    { min: [x - width / 2, y + LIFT_BLOCKS, z - width / 2], max: [x + width / 2, top, z + width / 2] },
    placement,
    color,
  );
}

export function drawColliders(lines: Lines, client: Client): void {
  const { world, player, game } = client;
  const query = { centre: player.position, radius: NEAR_BLOCKS, mask: game.layers.everyEntity.names, ignore: player };
  for (const entity of world.querySphere(query).entities)
    drawBody(lines, client, entity, client.pose(entity).position, COLORS.collider);
  for (const hull of world.hulls()) lines.box(hull.bounds, drawnPlacement(client, hull), COLORS.hull);
}

/** Each cell of the client's indexes that holds a collider. Cells are tall, so each has a ring at the player's feet. */
export function drawIndexCells(lines: Lines, client: Client): void {
  const { world } = client;
  for (const hull of [undefined, ...world.hulls()]) {
    const placement = drawnPlacement(client, hull);
    const ringY = placement.localPoint(client.pose().position)[1] + LIFT_BLOCKS;
    for (const { cells, shift, table } of (hull?.vessel.frame ?? world.tables.space.terrain).levels) {
      for (let cell = 0; cell + CELL.stride <= cells.length; cell += CELL.stride) {
        const [x, y, z] = cells.subarray(cell + CELL.place, cell + CELL.place + 3);
        if (cells[cell + CELL.count] === 0 || table.get(x, y, z) !== cell) continue;
        const side = 1 << shift;
        const min: Vec3 = [x * side, y * CELL_HEIGHT_BLOCKS - SPOT.dropBlocks, z * side];
        const box: Box = { min, max: [min[0] + side, min[1] + CELL_HEIGHT_BLOCKS, min[2] + side] };
        lines.box(box, placement, COLORS.cell);
        if (ringY > box.min[1] && ringY < box.max[1])
          lines.box(
            { min: box.min.with(1, ringY) as Vec3, max: box.max.with(1, ringY) as Vec3 },
            placement,
            COLORS.cell,
          );
      }
    }
  }
}
