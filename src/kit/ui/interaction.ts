import { element } from "../../browser/index.ts";
import { live } from "./live.ts";
import type { Ui } from "./ui.ts";

interface Chance {
  readonly hint: string | undefined;
  readonly showsHand: boolean;
  take(): void;
}

/** Makes the input "use" open a corpse or a chest, talk to a creature, or invite a player to trade, and says so at the crosshair. */
export function addInteraction({ client, kit, hud, hands, inputs, onFrame }: Ui): void {
  const hint = element("p", "use-hint chip");

  function aimedChance(): Chance | undefined {
    const hit = client.pick("open");
    const open = (): unknown => client.act("open", {}, hit);
    if (hit?.entity?.has("lootable"))
      return { hint: `loot ${hit.entity.get("corpse")?.name}`, showsHand: true, take: open };
    const other = client.pick("invite");
    const name = other?.entity && client.world.player(other.entity.id)?.name;
    if (name !== undefined) {
      const take = (): void => {
        if (client.act("invite", {}, other).status === "pending") hud.notify(`You ask ${name} to trade.`);
      };
      return { hint: `trade with ${name}`, showsHand: false, take };
    }
    const listener = client.pick("talk");
    if (listener?.entity?.has("health") && !client.world.player(listener.entity.id)) {
      const called = listener.entity.get("called")?.name;
      return { hint: called && `talk to ${called}`, showsHand: false, take: () => client.act("talk", {}, listener) };
    }
    return hit?.block && kit.catalogue.chests.includes(hit.block)
      ? { hint: "open", showsHand: true, take: open }
      : undefined;
  }

  hands.override("use", "open, trade or use", () => {
    const chance = aimedChance();
    chance?.take();
    return chance !== undefined;
  });
  hud.add("useHint", "centre", hint);
  onFrame(
    live(hint, aimedChance, (chance) => {
      hud.crosshair.classList.toggle("hand", chance?.showsHand ?? false);
      return chance?.hint ? [...inputs.hint("{use} "), chance.hint] : [];
    }),
  );
}
