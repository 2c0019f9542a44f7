// A checksum finds accidents, but a world or a recording can come from anyone. These refuse what a record could hold
// that would make a later tick fail or never end.
import type { Located } from "../../math/cell-map.ts";
import { MAX_TICK, TICKS_PER_SECOND } from "../../math/lattice.ts";
import { MAX_ORIGIN_BLOCKS } from "../../math/ray.ts";
import { BODY } from "../../physics/bodies.ts";
import { MAX_SPEED } from "../../physics/movement.ts";
import { checkInteger, checkList, checkNumber, checkPosition, fail } from "../../schema/checks.ts";
import { MAX_COLLIDER_BLOCKS, PLACE } from "../../space/space.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { MAX_STRAIN } from "../../world/simulation.ts";
import type { Head } from "./head-section.ts";
import { doublesOf } from "./record.ts";
import type { StoredEntity } from "./stored-entity.ts";

/** A body's own speed, and as much again for the hull that threw it. */
const MAX_STEP_BLOCKS = (2 * MAX_SPEED) / TICKS_PER_SECOND;
/** Far enough below the last exact whole number that counting on from it works. */
const MAX_ID = 4_000_000_000_000_000;

export function checkId(value: number, path: string): number {
  return checkInteger(value, path, 0, MAX_ID);
}

/** Views reach a little past the world's edge. */
export function checkPlace<Place extends Located>(place: Place, maxBlocks = MAX_ORIGIN_BLOCKS): Place {
  const limit = maxBlocks / CHUNK_SIZE;
  for (const part of [place.x, place.y, place.z]) checkInteger(part, "a chunk's place", -limit, limit);
  return place;
}

export function checkHead(head: Head): Head {
  const { next } = head;
  checkInteger(head.tick, "tick", 0, MAX_TICK);
  checkInteger(head.seed, "seed", 0, Number.MAX_SAFE_INTEGER);
  for (const count of [next.id, next.timer, next.area, next.external, head.characters]) checkId(count, "a counter");
  checkPosition(head.spawnPoint, "spawnPoint");
  checkInteger(head.strain ?? 0, "strain", 0, MAX_STRAIN);
  checkNumber(head.dayShiftHours ?? 0, "the time of day");
  checkNumber(head.ceiling, "ceiling", -MAX_ORIGIN_BLOCKS, MAX_ORIGIN_BLOCKS);
  checkInteger(head.overhangCells, "overhang", 0, 1);
  checkList(head.events, "events");
  return head;
}

export function checkStoredEntity({ id, owner, flags, place, row }: StoredEntity): void {
  const path = `entity ${checkId(id, "an entity's id")}`;
  const [where, body] = [place, row].map(doublesOf);
  checkId(owner, path);
  checkId(flags, path);
  if (body.length !== BODY.stride) fail(path, `its body has ${body.length} numbers`);
  for (const part of [PLACE.x, PLACE.y, PLACE.z]) checkNumber(where[part], path, -MAX_ORIGIN_BLOCKS, MAX_ORIGIN_BLOCKS);
  for (const size of [where[PLACE.half], where[PLACE.height], body[BODY.standingHeight]])
    checkNumber(size, path, Number.MIN_VALUE, MAX_COLLIDER_BLOCKS);
  for (let part = BODY.velocity; part < BODY.clear; part++)
    checkNumber(body[part], path, -MAX_STEP_BLOCKS, MAX_STEP_BLOCKS);
  for (const part of [BODY.yaw, BODY.pitch, BODY.friction]) checkNumber(body[part], path, -100, 100);
}
