import { distance, type Entity, type Player, type ReadonlyVec3, type World } from "keelstone";
import { HELM } from "./airship.ts";
import type { Sandbox } from "./game.ts";
import { kit } from "./kit.ts";
import { CAVE, TOWNS } from "./places.ts";

interface Objective {
  text: string;
  hint: string;
  at?: ReadonlyVec3;
  entity?: number;
}

type Step = Sandbox["components"]["errand"]["step"];

/** What the player has gained since the last look, and the bandit that they last brought down. */
interface News {
  swords: number;
  coins: number;
  corpse: Entity<Sandbox> | undefined;
}

/** Gives the objective while it is open, and otherwise the step to go to. */
type Stage = (world: World<Sandbox>, player: Player<Sandbox>, news: News) => Objective | Step;

const LOOK_TICKS = 10;
const REWARD_COINS = 100;
const [HOME, ABROAD] = TOWNS;

function nearest(world: World<Sandbox>, player: Player<Sandbox>, kind: "bandit" | "merchant"): number | undefined {
  return world.nearest({ centre: player.position, radius: 24, mask: [kind] })?.entity?.id;
}

function swordsOf(player: Player<Sandbox>): number {
  return kit.count(kit.bag(player), "sword") + kit.count(kit.equipment(player), "sword");
}

function nearerTown({ position }: Player<Sandbox>): typeof HOME {
  return distance(position, HOME.square) < distance(position, ABROAD.square) ? HOME : ABROAD;
}

const STAGES: Record<Exclude<Step, "done">, Stage> = {
  find(_, player) {
    if (distance(player.position, CAVE.mouth) < 18) return "fight";
    const hint = "Take the high street east, and turn off at the torches.";
    return { text: "Find the bandits' cave", hint, at: CAVE.mouth };
  },
  fight(world, player, { corpse }) {
    if (corpse) return "loot";
    const hint = "Aim at one and press {break}. Bread in your bag, {bag}, heals you.";
    return { text: "Defeat a bandit", hint, at: CAVE.camp, entity: nearest(world, player, "bandit") };
  },
  loot(_, __, { swords, corpse }) {
    if (swords > 0) return "sell";
    if (!corpse) return "fight";
    return { text: "Take the bandit's sword", hint: "Aim at the body and press {use}.", at: corpse.position };
  },
  sell(world, player, { swords, coins }) {
    if (swords < 0 && coins > 0) return "board";
    if (swordsOf(player) === 0) return "fight";
    const { name, square } = nearerTown(player);
    const hint = "Aim at a merchant in the square and press {use}. Offer the sword, and accept.";
    return { text: `Sell the sword in ${name}`, hint, at: square, entity: nearest(world, player, "merchant") };
  },
  board(_, player) {
    const text = "Take the airship's helm";
    const { hull } = player;
    if (hull?.block(HELM) !== "helm") {
      return { text, hint: "It calls at the top of the harbour steps.", at: nearerTown(player).gangway };
    }
    return hull.pilot === player ? "fly" : { text, hint: "Aim at the wheel at the stern and press {use}." };
  },
  fly(world, player) {
    if (player.hull?.block(HELM) !== "helm") return "board";
    if (distance(player.position, [ABROAD.gangway[0], player.position[1], ABROAD.gangway[2]]) > 40) {
      const hint = "{forward} goes ahead, {left} and {right} turn, {jump} climbs and {crouch} sinks.";
      return { text: `Fly to ${ABROAD.name}`, hint, at: ABROAD.gangway };
    }
    kit.give(world, player, { item: "coin", count: REWARD_COINS });
    world.playSound("bell", { to: player });
    player.tell(
      `${ABROAD.name} pays its new pilot ${REWARD_COINS} coins. Let go of the helm, and the ship moors itself.`,
    );
    return "robe";
  },
  robe(_, player) {
    if (kit.wears(player, "cultistRobe")) return "hoard";
    const hint = "The cultist is deep in the bandits' cave. Buy a coat and some bread first. /home is a short cut.";
    return { text: "Wear the cultist's robe", hint, at: CAVE.camp };
  },
  hoard(_, player) {
    const at: ReadonlyVec3 = [CAVE.chest[0] + 0.5, CAVE.chest[1] + 0.5, CAVE.chest[2] + 0.5];
    if (!player.get("opened") || distance(player.position, at) > 5) {
      return { text: "Open the bandits' hoard", hint: "They take a robe for one of their own. So do villagers.", at };
    }
    player.tell("The coast is yours. Sail the boat, climb the lighthouse, dive to the reef, or build a ship.");
    return "done";
  },
};

/** Called as a creature dies. */
export function noteDeath(entity: Entity<Sandbox>, corpse: Entity<Sandbox>, by: Entity<Sandbox> | undefined): void {
  if (entity.kind === "bandit" && by?.get("errand")) by.set("errand", { corpse: corpse.id });
}

/** Leads each player through the game, one objective at a time. */
export function guide(world: World<Sandbox>): void {
  for (const player of world.tick % LOOK_TICKS === 0 ? world.players() : []) {
    const errand = player.get("errand");
    if (errand === undefined || errand.step === "done") continue;
    const [swords, coins] = [swordsOf(player), kit.count(kit.bag(player), "coin")];
    const corpse = world.entity(errand.corpse);
    const hasSword = corpse && kit.count(kit.bag(corpse), "sword") > 0;
    const news = { swords: swords - errand.swords, coins: coins - errand.coins, corpse: hasSword ? corpse : undefined };
    // A sword can be taken before the fight is seen to be won.
    const step = corpse && errand.step === "fight" && news.swords > 0 ? "loot" : errand.step;
    const next = STAGES[step](world, player, news);
    if (typeof next === "string" || news.swords !== 0 || news.coins !== 0) {
      player.set("errand", { swords, coins, ...(typeof next === "string" && { step: next }) });
    }
    if (next === "done") player.remove("objective");
    if (typeof next === "string") continue;
    const old = player.get("objective");
    const isSame = old?.hint === next.hint && old.entity === next.entity && String(old.at) === String(next.at);
    if (!isSame) player.set("objective", { at: undefined, entity: undefined, ...next });
  }
}
