import type { Bot } from "../../bots/bot.ts";
import { use } from "../../bots/roaming.ts";
import type { Aim } from "../../client/aim.ts";
import type { Vec3 } from "../../math/vector.ts";
import { encodeClientMessage } from "../../protocol/client-messages.ts";
import { cooldownOf } from "../../world/action.ts";
import { IDLE_COMMAND, LOOK_STEPS_PER_TURN, STICK_STEPS } from "../../world/command.ts";
import type { Rig } from "../rig.ts";
import type { Tally } from "./faults.ts";

function flood({ client, random }: Bot, rig: Rig): void {
  const command = { ...IDLE_COMMAND, forward: STICK_STEPS, yaw: random.int(0, LOOK_STEPS_PER_TURN - 1) };
  const bytes = encodeClientMessage({ type: "command", seenTick: client.world.tick, command });
  for (let left = random.int(10, 40); left > 0; left--) rig.line(client).toServer.send(bytes);
}

/** The cheat reads the server's world, and so knows of what it was never sent. */
function falseAim({ client, random }: Bot, { world, server }: Rig): Aim {
  const { player } = client;
  const guarded = [...server.realm.simulation.rules.visibility.keys()].flatMap((component) => world.with(component));
  const entities = random.pick([guarded, world.entities(), []]);
  if (entities.length > 0) return { entity: random.pick(entities) };
  const spread = random.pick([1, 12]);
  const cell = player.localPosition.map(
    (part, axis) => Math.floor(part) + (axis === 1 ? random.int(-4, 0) : random.int(-spread, spread)),
  );
  return { cell: cell as Vec3, hull: player.hull };
}

/** Plays as a changed client would: it floods commands, skips cooldowns, and claims far, buried and hidden targets. */
export function cheat(bot: Bot, rig: Rig, tally: Tally): void {
  const { client, random } = bot;
  const actions = client.game.actions.all;
  if (random.next() < 1 / 100) {
    flood(bot, rig);
    tally.floods++;
  }
  if (actions.length === 0 || random.next() > 1 / 10) return;
  const action = random.pick(actions);
  const aim = action.target && falseAim(bot, rig);
  for (let left = cooldownOf(action, client.player) > 0 ? 2 : 1; left > 0; left--) {
    client.player.profile.readyAt.clear();
    use(bot, action, aim);
    tally.falseClaims++;
  }
}
