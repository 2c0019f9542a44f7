import { type ActionContext, t, toTicks } from "../index.ts";
import { type Catalogue, ITEM_NAME, MAX_COUNT, type Stack } from "./catalogue.ts";
import { nameOf } from "./chat.ts";
import { hindrance } from "./effects.ts";
import { bagOf, countIn } from "./holders.ts";
import type { Actions, KitEntity, KitWorld, Own, Trade } from "./names.ts";
import { transfer } from "./transfer.ts";

/*
 * What a trade holds to, and the abuse that each prevents:
 * - Offers stay in their bags until the swap, so no crash, death or disconnection can strand an item.
 * - Any change to an offer clears both accepts and raises the version, and an accept names the version that it saw. So
 *   nobody agrees to an offer that was switched at the last moment.
 * - The swap is one transfer, so a bag that is full or has been emptied stops all of it.
 * - An invitation binds nobody, so it cannot be used to keep someone from trading.
 */

const INVITE_BLOCKS = 5;
const APART_BLOCKS = 8;
const INVITATION_TICKS = toTicks(30);
export const MAX_OFFERED_ITEMS = 32;
export const MAX_WARES = 256;
/** A trade's first version is above any of an earlier trade, which cannot have changed this often in a tick. */
const VERSIONS_PER_TICK = 64;

/** Why two parties cannot be trading, if they cannot. */
function obstacle(one: KitEntity, other: KitEntity | undefined): string | undefined {
  if (other === undefined) return "they have gone";
  if ([one, other].some((party) => party.has("dead") || party.has("dying"))) return "one of you is dead";
  if (!one.has("bag") || !other.has("bag")) return "one of you has no bag";
  return Math.min(one.distanceTo(other), other.distanceTo(one)) > APART_BLOCKS ? "you are too far apart" : undefined;
}

function partnerOf(world: KitWorld, party: KitEntity): KitEntity | undefined {
  const other = world.entity(party.get("trade")?.with ?? 0);
  return other?.get("trade")?.with === party.id ? other : undefined;
}

/** Opens a trade between any two entities with bags. Returns why not, if it cannot. */
export function startTrade(world: KitWorld, one: KitEntity, other: KitEntity): string | undefined {
  if (one === other) return "it takes two to trade";
  const refusal =
    obstacle(one, other) ?? (one.has("trade") || other.has("trade") ? "one of you is trading already" : undefined);
  if (refusal) return refusal;
  for (const [party, partner] of [
    [one, other],
    [other, one],
  ]) {
    party.remove("invitation");
    party.set("trade", { with: partner.id, name: nameOf(world, partner), version: world.tick * VERSIONS_PER_TICK });
  }
  return undefined;
}

export function endTrade(world: KitWorld, party: KitEntity, reason: string): void {
  for (const each of party.has("trade") ? [party, partnerOf(world, party)] : []) {
    each?.remove("trade");
    world.player(each?.id ?? 0)?.tell(`The trade has ended: ${reason}.`);
  }
}

function changeOffer(party: KitEntity, partner: KitEntity, mine: readonly Stack[]): void {
  const cleared = { version: (party.get("trade") as Trade).version + 1, accepted: false, theyAccepted: false };
  party.set("trade", { ...cleared, mine });
  partner.set("trade", { ...cleared, theirs: mine });
}

/** Sets how many of an item a party offers. Returns why not, if it cannot. */
export function offer(
  catalogue: Catalogue,
  world: KitWorld,
  party: KitEntity,
  { item, count }: Stack,
): string | undefined {
  const partner = partnerOf(world, party);
  const { label } = catalogue.stored(ITEM_NAME.check(item, "offer.item"));
  t.int({ min: 0, max: MAX_COUNT }).check(count, "offer.count");
  if (partner === undefined) return "you are not trading";
  if (count > countIn(bagOf(party), item)) return `there is not enough ${label}`;
  const { mine } = party.get("trade") as Trade;
  const at = mine.findIndex((stack) => stack.item === item);
  if (count === (mine[at]?.count ?? 0)) return undefined;
  if (at < 0 && mine.length === MAX_OFFERED_ITEMS) return "no more fits in the offer";
  changeOffer(
    party,
    partner,
    mine.toSpliced(at < 0 ? mine.length : at, +(at >= 0), ...(count > 0 ? [{ item, count }] : [])),
  );
  return undefined;
}

/** The second accept makes the swap. Returns why not, if it cannot. */
export function accept(catalogue: Catalogue, world: KitWorld, party: KitEntity, version: number): string | undefined {
  const partner = partnerOf(world, party);
  if (partner === undefined) return "you are not trading";
  const trade = party.get("trade") as Trade;
  const refusal = version === trade.version ? obstacle(party, partner) : "the offer is out of date";
  if (refusal) return refusal;
  if (!trade.theyAccepted) {
    party.set("trade", { accepted: true });
    partner.set("trade", { theyAccepted: true });
    return undefined;
  }
  const [own, theirs] = [bagOf(party), bagOf(partner)];
  const failure = transfer(catalogue, world, [
    ...trade.mine.map((stack) => ({ ...stack, from: own, to: theirs })),
    ...trade.theirs.map((stack) => ({ ...stack, from: theirs, to: own })),
  ]);
  if (failure === undefined) endTrade(world, party, "it is done");
  return failure;
}

/** Ends the trades that cannot go on, and cuts each offer down to what its bag still has. */
export function watchTrades(world: KitWorld): void {
  for (const party of world.with("invitation"))
    if ((party.get("invitation")?.untilTick ?? 0) <= world.tick) party.remove("invitation");
  for (const party of world.with("trade")) {
    const mine = party.get("trade")?.mine;
    const partner = partnerOf(world, party);
    const reason = mine && obstacle(party, partner);
    if (reason) endTrade(world, party, reason);
    if (!mine || !partner || reason) continue;
    const held = mine.map(({ item, count }) => ({ item, count: Math.min(count, countIn(bagOf(party), item)) }));
    if (held.some(({ count }, index) => count < mine[index].count))
      changeOffer(
        party,
        partner,
        held.filter(({ count }) => count > 0),
      );
  }
}

export function tradeActions(
  catalogue: Catalogue,
): Actions<"invite" | "joinTrade" | "offer" | "ask" | "accept" | "cancelTrade"> {
  /** Runs on the server alone, and refuses with what `attempt` returns. */
  function ordinary<Args>(
    attempt: (world: KitWorld, actor: KitEntity, args: Args, target?: KitEntity) => string | undefined,
  ): (context: ActionContext<Own, Args>) => void {
    return ({ server, actor, args, target, refuse }) => {
      const refusal = hindrance(catalogue, actor) ?? (server && attempt(server, actor, args, target?.entity));
      if (refusal) refuse(refusal);
    };
  }

  return {
    invite: {
      target: ["player"],
      reach: INVITE_BLOCKS,
      window: 1,
      run: ordinary((world, actor, _, other) => {
        if (!other || other === actor) return "it takes two to trade";
        if (actor.get("invitation")?.from === other.id) return startTrade(world, actor, other);
        if (actor.has("trade") || other.has("trade")) return "one of you is trading already";
        other.set("invitation", {
          from: actor.id,
          name: nameOf(world, actor),
          untilTick: world.tick + INVITATION_TICKS,
        });
        return undefined;
      }),
    },
    joinTrade: {
      args: { from: t.int({ min: 1 }) },
      run: ordinary((world, actor, { from }) => {
        const other = actor.get("invitation")?.from === from ? world.entity(from) : undefined;
        return other ? startTrade(world, actor, other) : "the invitation has lapsed";
      }),
    },
    offer: {
      args: { item: ITEM_NAME, count: t.int({ min: 0, max: MAX_COUNT }) },
      run: ordinary((world, actor, stack) => offer(catalogue, world, actor, stack)),
    },
    ask: {
      args: { item: ITEM_NAME, count: t.int({ min: 0, max: MAX_COUNT }) },
      run: ordinary((world, actor, stack) => {
        const seller = partnerOf(world, actor);
        const isForSale = actor.get("trade")?.wares.some(({ item }) => item === stack.item);
        return seller && isForSale ? offer(catalogue, world, seller, stack) : "that is not for sale";
      }),
    },
    accept: {
      args: { version: t.int({ min: 0 }) },
      run: ordinary((world, actor, { version }) => accept(catalogue, world, actor, version)),
    },
    cancelTrade: {
      essential: true,
      run({ server, actor }) {
        actor.remove("invitation");
        if (server) endTrade(server, actor, `${nameOf(server, actor)} cancelled it`);
      },
    },
  };
}
