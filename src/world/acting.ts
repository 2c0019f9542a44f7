import type { ReadonlyVec3 } from "../math/vector.ts";
import { checkCell, checkObject, expected, fail } from "../schema/checks.ts";
import { WAS } from "../space/history.ts";
import { type Action, type ActionContext, COOLING_DOWN, cooldownOf, Refusal, refuse } from "./action.ts";
import { Entity } from "./entity.ts";
import type { Hull } from "./hull.ts";
import { COOLDOWNS } from "./kinds.ts";
import type { Names } from "./names.ts";
import type { Past } from "./past.ts";
import type { Hit } from "./query-types.ts";
import type { Simulation } from "./simulation.ts";
import type { Tables } from "./tables.ts";
import { type Claim, findTarget } from "./targeting.ts";

export interface ActOptions<N extends Names = Names, Name extends keyof N["actions"] = keyof N["actions"]> {
  args?: N["actions"][Name];
  target?: Entity<N> | { readonly cell: ReadonlyVec3; readonly hull?: Hull<N> | undefined };
}

type Cooldowns = { readonly until: readonly { readonly action: string; readonly tick: number }[] };

/** Has an entity that is no player use an action, under the checks that a player's is. Returns why not, if it is refused. */
export function act(simulation: Simulation, actor: Entity, name: string, options: ActOptions): string | undefined {
  const { tables, world, rules } = simulation;
  const action = tables.game.actions.get(name, "act");
  const { args: given = {}, target: aim } = checkObject(options, "act", ["args", "target"]);
  if (!(actor instanceof Entity)) expected("act", "an entity", actor);
  if (tables.players.has(actor.id)) fail("act", "a player acts through its client");
  const args = action.type.check(given, "act.args");
  const claim = aim === undefined ? undefined : claimFor(tables, aim);
  const pending = ((actor.get(COOLDOWNS) as Cooldowns | undefined)?.until ?? []).filter(
    ({ tick }) => tick > tables.tick,
  );
  if (pending.some((each) => each.action === name)) return COOLING_DOWN;
  try {
    tables.journal.transact(() => {
      if (action.needsTarget && claim === undefined) refuse("it needs a target");
      const ticks = cooldownOf(action, actor);
      const context: ActionContext = {
        ...{ world, server: world, actor, args, refuse },
        target: action.target && claim && aimAt(simulation, actor, action, claim),
        seen: { eye: actor.eye, raycast: (query) => world.raycast(query) },
        get player(): never {
          return fail(`actions.${name}`, `it reads player, but ${actor.kind} ${actor.id} used it. Read actor instead.`);
        },
      };
      action.run?.(context);
      rules.actions.get(name)?.(world, context);
      if (ticks > 0 && actor.exists)
        actor.set(COOLDOWNS, { until: [...pending, { action: name, tick: tables.tick + ticks }] });
    });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

function claimFor(tables: Tables, aim: NonNullable<ActOptions["target"]>): Claim {
  if (aim instanceof Entity) return { entityId: aim.id, point: undefined };
  const { id } = tables.fleet.frameFor(checkObject(aim, "act.target").hull, "act.target.hull");
  return { frameId: id, cell: checkCell(aim.cell, "act.target.cell"), face: -1, point: undefined };
}

function aimAt({ tables, world }: Simulation, actor: Entity, action: Action, claim: Claim): Hit {
  const { space, hindsight } = tables;
  if (hindsight.isInUse) fail("act", "it cannot aim while a player's action runs. Do it from a timer.");
  const mask = action.target?.names.filter((name) => name !== "blocks" && name !== "fluids") ?? [];
  const near = mask.length > 0 ? world.querySphere({ centre: actor.eye, radius: action.reach, mask }).entities : [];
  const present: Past = {
    eye: actor.eye,
    slack: undefined,
    candidates: near.map(({ slot }) => slot),
    hullsNear: () => space.hulls.all,
    placementOf: (hull) => hull.now,
    colliderOf(slot, out) {
      out.set(space.positionOf(slot), WAS.x);
      out[WAS.height] = space.heightOf(slot);
      out[WAS.frame] = space.frameOf(slot).id;
      return true;
    },
    wasVisible: () => true,
  };
  return hindsight.within(present, () => findTarget(tables, actor, action, claim));
}
