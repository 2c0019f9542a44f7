import type { NamesOf } from "keelstone";
import type { Bot } from "keelstone/testing";
import type game from "./game.ts";

/** Random arguments seldom name what a bag holds or the version of an offer, so this uses the kit as a player would. */
export function trader({ client, random }: Bot<NamesOf<typeof game>>): void {
  if (random.next() > 1 / 4) return;
  const { player, world } = client;
  const some = (slots = player.get("bag")?.slots ?? []) => {
    const stack = slots[random.int(0, slots.length)];
    return stack && { item: stack.item, count: random.pick([stack.count, random.int(1, stack.count)]) };
  };
  const [stack, trade, opened, invitation] = [
    some(),
    player.get("trade"),
    player.get("opened"),
    player.get("invitation"),
  ];
  if (trade?.wares.length && random.next() < 0.2) client.act("ask", { item: random.pick(trade.wares).item, count: 1 });
  else if (trade?.owed) client.act("offer", { item: "stone", count: random.int(trade.owed, 8 + trade.owed) });
  else if (trade && stack && random.next() < 0.3) client.act("offer", stack);
  else if (trade) client.act("accept", { version: trade.version });
  else if (invitation) client.act("joinTrade", { from: invitation.from });
  else if (opened && random.next() < 0.7) {
    const theirs = some(opened.slots);
    if (theirs) client.act("move", { ...theirs, from: "opened", to: "bag" });
    else if (stack) client.act("move", { ...stack, from: "bag", to: "opened" });
  } else if (stack && random.next() < 0.1) {
    if (random.next() < 0.7) client.act("move", { item: stack.item, count: 1, from: "bag", to: "equipment" });
    else client.act("drop", stack);
  } else {
    const mask = [random.pick(["corpse", "player", "boar", "pedlar"] as const)];
    const { entities } = world.querySphere({ centre: player.eye, radius: 3, mask, ignore: player });
    const [entity] = entities;
    if (entity?.kind === "corpse") client.act(random.pick(["open", "loot"] as const), {}, { entity });
    else if (entity?.kind === "pedlar" && random.next() < 0.8) client.act("talk", {}, { entity });
    else if (entity) client.act(entity.kind === "player" && random.next() < 0.4 ? "invite" : "strike", {}, { entity });
    else if (client.pick("open")?.block === "chest") client.act("open", {}, client.pick("open"));
  }
}
