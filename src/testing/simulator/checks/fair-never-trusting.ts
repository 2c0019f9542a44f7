import { TICKS_PER_SECOND } from "../../../math/lattice.ts";
import { type Box, distance, type Vec3 } from "../../../math/vector.ts";
import { TERRAIN_ID } from "../../../space/frame.ts";
import { cooldownOf } from "../../../world/action.ts";
import type { Entity } from "../../../world/entity.ts";
import type { Past } from "../../../world/past.ts";
import type { Player } from "../../../world/player.ts";
import type { Intent } from "../../../world/targeting.ts";
import type { CheckMaker, Stage } from "../check.ts";
import { boxAround, distanceTo, gridOf, overlapsOf } from "../plain-geometry.ts";
import { watch } from "../watch.ts";
import { isHidden, nameOf } from "../witness.ts";

const SAVED_TICKS = 8;
/** The wire rounds where a body is, and the server allows for that. */
const DOUBT_BLOCKS = 1e-3;

/** Why a player cannot have seen an entity within reach at any time that the server may rewind to, where that is certain. */
function whyUnseen(
  { game, rules, rig: { world }, witness }: Stage,
  player: Player,
  { action }: Intent,
  past: Past,
  entity: Entity,
): string | undefined {
  if (!action.target?.names.includes(entity.layer)) return `on the layer ${entity.layer}`;
  if (entity === player) return undefined;
  if (isHidden(rules, world, entity, player)) return "which is hidden from them";
  let nearest = Infinity;
  for (let tick = world.tick - Math.ceil(game.limits.rewind * TICKS_PER_SECOND) - 1; tick < world.tick; tick++) {
    const [from, to] = [tick, tick + 1].map((each) => witness.at(each)?.bodies.get(entity.id));
    if (from === undefined || witness.at(tick)?.hidden.get(player.id)?.includes(entity.id)) continue;
    const frame = world.hull(from.homeId)?.vessel.frame;
    const eye = frame ? past.placementOf(frame).localPoint(past.eye) : past.eye;
    // Between two ticks it is drawn on its way, and it is as wide as it is now.
    const way = to?.homeId === from.homeId ? distance(from.position, to.position) : 0;
    const growth = Math.max(0, ...entity.size.map((part, axis) => part - from.size[axis]));
    nearest = Math.min(nearest, distanceTo(eye, from.box) - way - growth);
  }
  return nearest > action.reach + DOUBT_BLOCKS ? `at least ${nearest} away` : undefined;
}

/** Why no honest client could have aimed so, where that is certain. */
function whyInfeasible(stage: Stage, player: Player, intent: Intent, past: Past): string | undefined {
  const { game, rig } = stage;
  const { world } = rig;
  const { action, claim } = intent;
  if (action.target === undefined) return undefined;
  if (claim === undefined) return action.needsTarget ? "no target" : undefined;
  if ("entityId" in claim) {
    const entity = world.entity(claim.entityId);
    const why = entity && whyUnseen(stage, player, intent, past, entity);
    return entity ? why && `${nameOf(entity)}, ${why}` : "an entity that is not there";
  }
  const { cell, frameId } = claim;
  const hull = world.hull(frameId);
  if (frameId !== TERRAIN_ID && hull === undefined) return "a hull that is not there";
  const [x, y, z] = cell;
  const extent: Box = { min: [x, y, z], max: [x + 1, y + 2, z + 1] };
  const gap = distanceTo(hull ? past.placementOf(hull.vessel.frame).localPoint(past.eye) : past.eye, extent);
  if (gap > action.reach + DOUBT_BLOCKS) return `the cell [${cell}], ${gap} away`;
  const grid = gridOf(world, frameId);
  const walls = overlapsOf(grid, boxAround(cell.map((part) => part + 0.5) as Vec3, 1.5)).filter(
    (found) => !game.blocks.get(found.type.name)?.fluid && grid.palette.entries[grid.stateAt(...found.cell) ?? 0].cube,
  );
  return gap > 0 && walls.length === 27 ? `the cell [${cell}], which is walled in` : undefined;
}

/** No player steps faster than time passes, acts sooner or further than is allowed, or is sent what is hidden. */
export const fairNeverTrusting: CheckMaker = (stage, report) => {
  const { rig, clients, witness } = stage;
  const accounts = new Map<number, { tick: number; steps: number; saved: number }>();
  const readyAt = new Map<string, number>();

  function judge(player: Player, intent: Intent, past: Past): (refusal: string | undefined) => void {
    const { name } = intent.action;
    const cooldownTicks = cooldownOf(intent.action, player);
    const use = `${nameOf(player)} used "${name}"`;
    const { steps } = player.profile;
    const infeasible = whyInfeasible(stage, player, intent, past);
    return (refusal) => {
      if (refusal !== undefined) return;
      const early = (readyAt.get(use) ?? 0) - steps;
      readyAt.set(use, steps + cooldownTicks);
      if (infeasible) report(`${use} on ${infeasible}`);
      if (early > 0) report(`${use} again ${early} ticks too soon`);
    };
  }

  function checkPace(player: Player): void {
    const { tick } = rig.world;
    const { steps } = player.profile;
    const old = accounts.get(player.id) ?? { tick, steps, saved: SAVED_TICKS };
    const saved = old.saved + (tick - old.tick) - (steps - old.steps);
    if (saved < 0) report(`${nameOf(player)} is ${SAVED_TICKS - saved} steps ahead of the server's ticks`);
    accounts.set(player.id, { tick, steps, saved: Math.min(saved, SAVED_TICKS) });
  }

  return {
    started() {
      accounts.clear();
      readyAt.clear();
      watch(rig.server.realm.deeds, "act", judge);
    },
    ticked() {
      for (const player of rig.world.players()) checkPace(player);
      for (const client of clients) {
        if (client.status !== "playing") continue;
        for (const id of witness.at(client.world.tick)?.hidden.get(client.id) ?? []) {
          const seen = client.entity(id);
          if (seen) report(`client ${client.id} was sent ${nameOf(seen)}, which was hidden from it`);
        }
      }
    },
  };
};
