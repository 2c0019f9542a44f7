import type { ReadonlyVec3 } from "../../index.ts";
import { ATTACKS } from "../combat.ts";
import type { KitEntity, KitHull } from "../names.ts";
import type { Ui } from "./ui.ts";

const BY_ACTION = new Map(
  Object.entries({ strike: "swing", shoot: "shoot", launch: "shoot", consume: "eat", craft: "craft", open: "open" }),
);
/** A creature that leaves the view this close to a corpse has died. */
const CORPSE_BLOCKS = 1.5;

/** Plays the game's sounds that have the kit's names, by what the player does and sees. */
export function addSounds({ client, kit, sounds, onFrame }: Ui): void {
  const seen = new WeakMap<KitEntity | KitHull, { points: number; at: ReadonlyVec3 }>();
  let before: { items: number; bag: string; isTrading: boolean; inviter: number | undefined } | undefined;

  function hearHealth(): void {
    for (const thing of [...client.world.with("health"), ...client.world.hulls()]) {
      const points = thing.get("health")?.points;
      if (points === undefined) continue;
      if (points < (seen.get(thing)?.points ?? 0)) {
        const name = points === 0 ? "death" : thing === client.player ? "hurt" : "hit";
        sounds.playIfDeclared(name, { on: thing });
      }
      seen.set(thing, { points, at: thing.position });
    }
  }

  function hearBag(): void {
    const { player } = client;
    const stacks = [...kit.bag(player).read(), ...kit.equipment(player).read()];
    const now = {
      items: stacks.reduce((sum, stack) => sum + (stack?.count ?? 0), 0),
      bag: JSON.stringify(stacks),
      isTrading: player.has("trade"),
      inviter: player.get("invitation")?.from,
    };
    if (before?.isTrading && now.bag !== before.bag && !now.isTrading) sounds.playIfDeclared("trade");
    else if (before && now.items > before.items) sounds.playIfDeclared("pickUp");
    if (now.inviter !== undefined && now.inviter !== before?.inviter) sounds.playIfDeclared("invitation");
    before = now;
  }

  if (client.game.sounds.all.length === 0) return;
  client.on("act", ({ attempt, args }) => {
    const isEquipping = attempt.action === "move" && "to" in args && args.to === "equipment";
    if (attempt.status === "pending") sounds.playIfDeclared(isEquipping ? "equip" : BY_ACTION.get(attempt.action));
  });
  client.onMessage("swing", ({ by }) => {
    const entity = client.entity(by);
    if (entity && by !== client.id)
      sounds.playIfDeclared(BY_ACTION.get(ATTACKS[kit.weapon(entity).kind]), { on: entity });
  });
  client.on("leave", ({ entity }) => {
    const { points, at } = seen.get(entity) ?? {};
    if (at && points && client.world.nearest({ centre: at, radius: CORPSE_BLOCKS, mask: ["corpse"] }))
      sounds.playIfDeclared("death", { at });
  });
  onFrame(() => {
    hearHealth();
    hearBag();
  });
}
