import { type ClientContext, element } from "../../browser/index.ts";
import { type Game, t } from "../../index.ts";
import type { Kit } from "../kit.ts";
import { addChat } from "./chat.ts";
import { describeChoices } from "./choices.ts";
import { dressFigures } from "./figures.ts";
import { showHits } from "./hits.ts";
import { fillHotbar } from "./hotbar.ts";
import { addInteraction } from "./interaction.ts";
import { addInventory } from "./inventory.ts";
import { showInvitations } from "./invitation.ts";
import { showObjective } from "./objective.ts";
import { addSounds } from "./sounds.ts";
import { showStatus } from "./status.ts";
import { STYLE } from "./style.ts";
import type { Ui } from "./ui.ts";
import { addWeapons } from "./weapons.ts";

const PARTS = {
  choices: describeChoices,
  figures: dressFigures,
  hits: showHits,
  hotbar: fillHotbar,
  weapons: addWeapons,
  interaction: addInteraction,
  inventory: addInventory,
  chat: addChat,
  status: showStatus,
  invitations: showInvitations,
  objective: showObjective,
  sounds: addSounds,
} satisfies Record<string, (ui: Ui) => void>;

export interface KitUiOptions {
  /** The parts to leave out, for a game that has its own. */
  without?: readonly (keyof typeof PARTS)[];
}

/** The client script that gives a game the kit's windows, HUD and controls. */
export function kitUi(
  kit: Pick<Kit, "catalogue">,
  options: KitUiOptions = {},
): <Defined extends Game>(context: ClientContext<Defined>) => void {
  const known = t.object({ without: t.optional(t.list(t.oneOf(Object.keys(PARTS)))) });
  return (context) => {
    const { without = [] } = known.check(options, "kitUi");
    const ui = { ...context, kit } as unknown as Ui;
    document.head.append(element("style", "", STYLE));
    for (const [name, add] of Object.entries(PARTS)) if (!without.includes(name)) add(ui);
  };
}
