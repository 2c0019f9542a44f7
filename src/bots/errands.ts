import type { Attempt } from "../client/prediction.ts";
import { atan2 } from "../math/trigonometry.ts";
import type { Entity } from "../world/entity.ts";
import type { Behaviours, Bot } from "./bot.ts";
import { use } from "./roaming.ts";

/** What these use of the kit's components. A game without the kit has none of them, and its bots only build. */
interface KitComponents {
  bag: { slots: readonly ({ item: string; count: number } | undefined)[] };
  invitation: { from: number };
  trade: { version: number; accepted: boolean; mine: readonly unknown[] };
}

const ATTACKS = ["strike", "shoot", "launch"];
const SIGHT_BLOCKS = 12;
const ARM_BLOCKS = 2.5;
const INVITING_BLOCKS = 4;

function own<Name extends keyof KitComponents>({ client }: Bot, name: Name): KitComponents[Name] | undefined {
  return client.player.get(name) as KitComponents[Name] | undefined;
}

function someStack(bot: Bot): { item: string; count: number } | undefined {
  const stacks = bot.client.game.components.find("bag") && own(bot, "bag")?.slots?.filter((stack) => stack);
  return stacks?.length ? bot.random.pick(stacks) : undefined;
}

/** Someone in sight who fits. If they are beyond `reach`, the bot heads for them instead. */
function approach({ client }: Bot, reach: number, fits: (entity: Entity) => boolean): Entity | undefined {
  const { world, player, game } = client;
  const around = { centre: player.eye, radius: SIGHT_BLOCKS, mask: game.layers.everyEntity.names, ignore: player };
  const [nearest] = world
    .querySphere(around)
    .entities.filter(fits)
    .map((entity) => ({ entity, blocks: player.distanceTo(entity) }))
    .sort((a, b) => a.blocks - b.blocks);
  if (nearest === undefined || nearest.blocks <= reach) return nearest?.entity;
  const [x, , z] = nearest.entity.position;
  client.look(atan2(player.position[0] - x, player.position[2] - z));
  client.steer(0, 1);
  return undefined;
}

/** Breaks the ground ahead, or builds on it. */
function build(bot: Bot): void {
  const { client, random } = bot;
  if (random.next() > 1 / 45) return;
  const action = client.game.actions.find(random.pick(["break", "place"]));
  if (action?.target === undefined) return;
  const { yaw } = client.pose();
  client.look(yaw, random.between(-0.8, -0.5));
  const hit = client.pick(action.name);
  if (hit?.cell === undefined) return;
  const carried = someStack(bot)?.item;
  const isPlaceable = action.name === "place" && action.type.signature.split(/\W/).includes(carried ?? " ");
  if (isPlaceable) client.act("place", { block: carried }, hit);
  else use(bot, action, hit);
}

/** It cannot tell what its weapon is, so it goes on to the next kind of attack whenever one is refused. */
function fight(bot: Bot): void {
  const { client, random } = bot;
  const state: { attack?: Attempt } = bot.state;
  const { actions, components } = client.game;
  if (random.next() > 1 / 30 || !actions.find("strike") || !components.find("health")) return;
  const entity = approach(bot, ARM_BLOCKS, (other) => other.has("health"));
  if (entity === undefined) return;
  const next = Math.max(ATTACKS.indexOf(state.attack?.action ?? ""), 0) + Number(state.attack?.status === "refused");
  const action = actions.find(ATTACKS[next % ATTACKS.length]) ?? actions.get("strike", "fight");
  state.attack = use(bot, action, action.target && { entity });
}

function trade(bot: Bot): void {
  const { client, random } = bot;
  if (random.next() > 1 / 8 || !client.game.actions.find("joinTrade")) return;
  const [open, invitation, stack] = [own(bot, "trade"), own(bot, "invitation"), someStack(bot)];
  if (open && stack && open.mine.length === 0) client.act("offer", { item: stack.item, count: 1 });
  else if (open && !open.accepted) client.act("accept", { version: open.version });
  else if (open) {
    if (random.next() < 1 / 20) client.act("cancelTrade", {});
  } else if (invitation) client.act("joinTrade", { from: invitation.from });
  else if (random.next() < 1 / 10) {
    const entity = approach(bot, INVITING_BLOCKS, ({ kind }) => kind === "player");
    if (entity) client.act("invite", {}, { entity });
  }
}

/** Random arguments seldom name what a bag holds or the version of an offer, so these play as a player would. */
export const ERRANDS: Behaviours = { build, fight, trade };
