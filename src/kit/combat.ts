import { lookDirection, type Vec3 } from "../index.ts";
import { type Catalogue, HAND, type Weapon } from "./catalogue.ts";
import { playersNear } from "./chat.ts";
import { applyEffect, hindrance } from "./effects.ts";
import { heal } from "./health.ts";
import { bagOf } from "./holders.ts";
import type { Actions, Context, KitEntity } from "./names.ts";
import { launchProjectile } from "./projectiles.ts";
import { transfer } from "./transfer.ts";
import { wound } from "./wounds.ts";

/** The action that each kind of weapon is used with. */
export const ATTACKS = { melee: "strike", hitscan: "shoot", projectile: "launch" } as const;

/** How far off players are told of an attack, to animate it. */
const SWING_BLOCKS = 48;

export function weaponOf(catalogue: Catalogue, entity: KitEntity): Weapon {
  return catalogue.items.get(entity.get("equipment")?.[HAND]?.item ?? "")?.weapon ?? catalogue.fist;
}

/** `targets` are the layers that can be hurt. */
export function combatActions(
  catalogue: Catalogue,
  targets: readonly string[],
): Actions<"strike" | "shoot" | "launch" | "consume"> {
  const weapons = [catalogue.fist, ...[...catalogue.items.values()].flatMap(({ weapon }) => weapon ?? [])];
  const cooldown = (actor: KitEntity): number => weaponOf(catalogue, actor).cooldown;

  function ready({ world, server, actor, refuse }: Context<"strike">, kind: Weapon["kind"]): Weapon {
    const weapon = weaponOf(catalogue, actor);
    const { ammo } = weapon;
    const refusal =
      hindrance(catalogue, actor) ??
      (weapon.kind === kind ? undefined : "that needs another weapon") ??
      (ammo && transfer(catalogue, world, [{ item: ammo, count: 1, from: bagOf(actor) }]));
    if (refusal) refuse(refusal);
    const onlookers = server && !actor.has("hidden") ? playersNear(server, actor, SWING_BLOCKS) : [];
    for (const player of onlookers) if (player !== actor) player.send("swing", { by: actor.id });
    return weapon;
  }

  function aimed(kind: "melee" | "hitscan"): Actions<"strike">["strike"] {
    return {
      target: [...targets, "blocks"],
      needsTarget: false,
      reach: Math.max(0, ...weapons.map((weapon) => (weapon.kind === kind ? weapon.reach : 0))),
      cooldown,
      // The weapon's own cooldown sets the pace.
      window: 0,
      predicted: true,
      run(context) {
        const { world, actor, target, refuse } = context;
        const weapon = ready(context, kind);
        if (target?.entity === actor) refuse("that is you");
        // The action reaches as far as its longest weapon, so for a shorter one this is a miss.
        const victim = target && target.distance <= weapon.reach ? (target.entity ?? target.hull) : undefined;
        if (victim) wound(catalogue, world, victim, weapon, { by: actor, cause: kind });
      },
    };
  }

  return {
    strike: aimed("melee"),
    shoot: aimed("hitscan"),
    launch: {
      cooldown,
      window: 0,
      predicted: true,
      run(context) {
        const { server, actor } = context;
        const { speed, gravity, damage, effect } = ready(context, "projectile");
        const deck = actor.hull?.velocity ?? [0, 0, 0];
        const velocity = lookDirection(actor.yaw, actor.pitch).map((part, axis) => deck[axis] + speed * part) as Vec3;
        if (server) launchProjectile(server, { at: actor.eye, velocity, gravity, damage, effect, by: actor });
      },
    },
    consume: {
      args: { item: catalogue.itemField },
      cooldown: 0.5,
      predicted: true,
      run({ world, server, actor, args: { item }, refuse }) {
        const { heals = 0, effect } = catalogue.item(item).consume ?? refuse("that cannot be consumed");
        const refusal =
          hindrance(catalogue, actor) ?? transfer(catalogue, world, [{ item, count: 1, from: bagOf(actor) }]);
        if (refusal) refuse(refusal);
        if (heal(actor, heals) === 0 && heals > 0 && !effect) refuse("you are not hurt");
        if (server && effect) applyEffect(catalogue, server, actor, effect.name, effect.seconds);
      },
    },
  };
}
