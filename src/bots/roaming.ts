import type { Aim } from "../client/aim.ts";
import type { Attempt } from "../client/prediction.ts";
import { atan2 } from "../math/trigonometry.ts";
import type { Action } from "../world/action.ts";
import type { Behaviours, Bot, LightBot } from "./bot.ts";
import { seededValue } from "./seeded-value.ts";

/** Uses an action with seeded arguments. */
export function use({ client, random }: Bot, action: Action, aim: Aim | undefined): Attempt {
  const ids = client.world.entities().map(({ id }) => id);
  return client.act(action.name, seededValue(action.type, random, ids) as object, aim);
}

/** Stands, wanders, or heads for something in view, so that bots meet each other and the game. */
function walk({ client, random }: Bot): void {
  if (random.next() > 1 / 20) return;
  const { world, player } = client;
  const [x, , z] = random.pick([...world.entities(), ...world.hulls()]).position;
  const towards = atan2(player.position[0] - x, player.position[2] - z);
  client.look(random.next() < 0.6 ? towards : random.between(-Math.PI, Math.PI), random.between(-1.2, 0.3));
  if (random.next() < 0.3) client.releaseAll();
  else client.steer(random.pick([0, 0, random.between(-1, 1)]), random.pick([1, 1, random.between(-1, 1)]));
}

function press({ client, random }: Bot): void {
  if (random.next() > 1 / 12) return;
  const control = random.next() < 0.4 ? "jump" : random.pick(client.game.controls.all).name;
  if (random.next() < 0.4) client.press(control);
  else client.release(control);
}

function act(bot: Bot): void {
  const { client, random } = bot;
  const actions = client.game.actions.all;
  if (actions.length === 0 || random.next() > 1 / 10) return;
  const action = random.pick(actions);
  const { target, reach, name } = action;
  const { world, player } = client;
  const near = target
    ? world.querySphere({
        centre: player.eye,
        radius: reach,
        mask: target.names.filter((layer) => client.game.layers.everyEntity.names.includes(layer)),
        ignore: player,
      }).entities
    : [];
  const aim = near.length > 0 ? { entity: random.pick(near) } : target && client.pick(name);
  if (aim || target === undefined) use(bot, action, aim);
}

/** Walks, and now and then turns or jumps. */
export function wander({ client, random }: LightBot): void {
  client.release("jump");
  client.steer(0, 1);
  if (random.next() > 1 / 30) return;
  if (random.next() < 0.5) client.look(random.between(-Math.PI, Math.PI));
  else client.press("jump");
}

/** These need to know nothing of a game. */
export const ROAMING: Behaviours = { walk, press, act };
