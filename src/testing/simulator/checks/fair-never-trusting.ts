import type { Box, Vec3 } from "../../../math/vector.ts";
import { TERRAIN_ID } from "../../../space/frame.ts";
import type { Player } from "../../../world/player.ts";
import type { Intent } from "../../../world/targeting.ts";
import type { CheckMaker, Stage } from "../check.ts";
import { boxAround, distanceTo, gridOf, overlapsOf } from "../plain-geometry.ts";
import { watch } from "../watch.ts";
import { isHidden, nameOf } from "../witness.ts";

const SAVED_TICKS = 8;
const DOUBT_BLOCKS = 1e-5;

/** Why no honest client could have aimed so, where that is certain. */
function whyInfeasible(
  { game, rules, rig: { world } }: Stage,
  player: Player,
  { action, claim }: Intent,
): string | undefined {
  if (action.target === undefined) return undefined;
  if (claim === undefined) return "no target";
  if ("entityId" in claim) {
    const entity = world.entity(claim.entityId);
    if (entity === undefined) return "an entity that is not there";
    if (!action.target.names.includes(entity.layer)) return `${nameOf(entity)}, on the layer ${entity.layer}`;
    if (isHidden(rules, world, entity, player)) return `${nameOf(entity)}, which is hidden from them`;
    const distance = distanceTo(entity.hull?.toLocal(player.eye) ?? player.eye, entity.box);
    return distance > action.reach + DOUBT_BLOCKS ? `${nameOf(entity)}, ${distance} away` : undefined;
  }
  const { cell, frameId } = claim;
  const hull = world.hull(frameId);
  if (frameId !== TERRAIN_ID && hull === undefined) return "a hull that is not there";
  const [x, y, z] = cell;
  const extent: Box = { min: [x, y, z], max: [x + 1, y + 2, z + 1] };
  const distance = distanceTo(hull?.toLocal(player.eye) ?? player.eye, extent);
  if (distance > action.reach + DOUBT_BLOCKS) return `the cell [${cell}], ${distance} away`;
  const grid = gridOf(world, frameId);
  const walls = overlapsOf(grid, boxAround(cell.map((part) => part + 0.5) as Vec3, 1.5)).filter(
    (found) => !game.blocks.get(found.type.name)?.fluid && grid.palette.entries[grid.stateAt(...found.cell) ?? 0].cube,
  );
  return distance > 0 && walls.length === 27 ? `the cell [${cell}], which is walled in` : undefined;
}

/** No player steps faster than time passes, acts sooner or further than is allowed, or is sent what is hidden. */
export const fairNeverTrusting: CheckMaker = (stage, report) => {
  const { rig, clients, witness } = stage;
  const accounts = new Map<number, { tick: number; steps: number; saved: number }>();
  const lastUses = new Map<string, number>();

  function judge(player: Player, intent: Intent): (refusal: string | undefined) => void {
    const { name, cooldownTicks } = intent.action;
    const use = `${nameOf(player)} used "${name}"`;
    const { steps } = player.profile;
    const infeasible = whyInfeasible(stage, player, intent);
    return (refusal) => {
      if (refusal !== undefined) return;
      const waited = steps - (lastUses.get(use) ?? -Infinity);
      lastUses.set(use, steps);
      if (infeasible) report(`${use} on ${infeasible}`);
      if (waited < cooldownTicks) report(`${use} again after ${waited} of its ${cooldownTicks} ticks`);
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
      lastUses.clear();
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
