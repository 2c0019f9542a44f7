import { fail, toTicks } from "../index.ts";
import type { Catalogue, Stack } from "./catalogue.ts";
import { nameOf } from "./chat.ts";
import { removeEffect, settleEffects } from "./effects.ts";
import { bagOf, equipmentOf, stacksIn } from "./holders.ts";
import type { KitEntity, KitWorld } from "./names.ts";
import { populationOf, settingsOf } from "./settings.ts";
import { type Move, transfer } from "./transfer.ts";

/** It is never wider or taller than what died, so it fits where that was. */
const CORPSE_BLOCKS = { width: 1.2, height: 0.4 } as const;
const EXPIRY_TICKS = 15;

function rollLoot(world: KitWorld, kind: string): Stack[] {
  return (settingsOf(world).loot.get(kind) ?? []).flatMap(({ item, count: range, chance }) => {
    const count = world.random.next() < chance ? world.random.int(...(range as [number, number])) : 0;
    return count > 0 ? { item, count } : [];
  });
}

function belongingsOf(catalogue: Catalogue, entity: KitEntity): Move[] {
  const holders = [
    ...(entity.has("bag") ? [bagOf(entity)] : []),
    ...(entity.has("equipment") ? [equipmentOf(catalogue, entity)] : []),
  ];
  return holders.flatMap((from) => stacksIn(from).map((stack) => ({ ...stack, from })));
}

/** Removes an entity and destroys what it carries, which the census then leaves out. */
export function discard(catalogue: Catalogue, world: KitWorld, entity: KitEntity): void {
  if (entity.kind === "player") fail("discard", "a player leaves by disconnecting");
  transfer(catalogue, world, belongingsOf(catalogue, entity));
  entity.despawn();
}

function leaveCorpse(catalogue: Catalogue, world: KitWorld, entity: KitEntity): KitEntity {
  const stacks = [...belongingsOf(catalogue, entity), ...rollLoot(world, entity.kind)];
  const [width, height] = entity.size;
  const look = entity.get("look");
  const corpse = world.spawn("corpse", {
    at: entity.localPosition,
    on: entity.hull,
    yaw: entity.yaw,
    size: [Math.min(width, CORPSE_BLOCKS.width), Math.min(height, CORPSE_BLOCKS.height)],
    components: {
      bag: { size: catalogue.slotsFor(stacks) },
      corpse: { kind: entity.kind, name: nameOf(world, entity) },
      expires: { atTick: world.tick + toTicks(settingsOf(world).corpseSeconds) },
      ...(look && { look }),
    },
  });
  const to = bagOf(corpse);
  transfer(
    catalogue,
    world,
    stacks.map((stack) => ({ ...stack, to })),
  );
  if (stacks.length === 0) to.write([], world);
  return corpse;
}

export function reap(catalogue: Catalogue, world: KitWorld): void {
  const { onDeath, respawnSeconds } = settingsOf(world);
  for (const entity of world.with("dying")) {
    const dying = entity.exists ? entity.get("dying") : undefined;
    if (dying === undefined) continue;
    entity.remove("dying");
    const corpse = leaveCorpse(catalogue, world, entity);
    populationOf(world).wildlife.died(entity);
    try {
      onDeath?.(world, { entity, corpse, by: world.entity(dying.by ?? 0), cause: dying.cause });
    } finally {
      if (entity.kind !== "player") entity.despawn();
      else {
        if (entity.hull?.pilot?.id === entity.id) entity.hull.setPilot(undefined);
        entity.set("dead", { respawnTick: world.tick + toTicks(respawnSeconds), layer: entity.layer });
        entity.setLayer("dead");
        removeEffect(catalogue, entity);
      }
    }
  }
}

export function respawn(catalogue: Catalogue, world: KitWorld): void {
  for (const { id } of world.with("dead")) {
    const player = world.player(id);
    const dead = player?.get("dead");
    if (!player || !dead || dead.respawnTick > world.tick) continue;
    player.remove("dead");
    player.setLayer(world.game.layers.names.includes(dead.layer) ? dead.layer : "player");
    player.set("health", { points: player.get("health")?.max });
    player.teleport(world.spawnPoint);
    settleEffects(catalogue, player);
    settingsOf(world).onRespawn?.(world, player);
  }
}

/** Corpses, dropped items and projectiles. It goes by the tick, so one that was unloaded goes once it is back. */
export function expire(catalogue: Catalogue, world: KitWorld): void {
  if (world.tick % EXPIRY_TICKS !== 0) return;
  for (const entity of world.with("expires")) {
    if ((entity.get("expires")?.atTick ?? 0) <= world.tick) discard(catalogue, world, entity);
  }
}
