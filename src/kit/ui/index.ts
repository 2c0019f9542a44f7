import { type ClientContext, element } from "../../browser/index.ts";
import type { Game } from "../../index.ts";
import type { Kit } from "../kit.ts";
import { addChat } from "./chat.ts";
import { describeChoices } from "./choices.ts";
import { dressFigures } from "./figures.ts";
import { showHits } from "./hits.ts";
import { fillHotbar } from "./hotbar.ts";
import { addInteraction } from "./interaction.ts";
import { addInventory } from "./inventory.ts";
import { showInvitations } from "./invitation.ts";
import { showStatus } from "./status.ts";
import { STYLE } from "./style.ts";
import type { Ui } from "./ui.ts";
import { addWeapons } from "./weapons.ts";

/** The client script that gives a game the kit's windows, HUD and controls. */
export function kitUi(kit: Pick<Kit, "catalogue">): <Defined extends Game>(context: ClientContext<Defined>) => void {
  return (context) => {
    const ui = { ...context, kit } as unknown as Ui;
    document.head.append(element("style", "", STYLE));
    describeChoices(ui);
    dressFigures(ui, showHits(ui));
    fillHotbar(ui);
    addWeapons(ui);
    addInteraction(ui);
    showStatus(ui);
    addInventory(ui);
    showInvitations(ui);
    addChat(ui);
  };
}
