import type { ClientContext } from "keelstone/browser";
import { kitUi } from "keelstone/kit/ui";
import { addAmbience } from "./ambience.ts";
import type game from "./game.ts";
import { kit } from "./kit.ts";

export default function (context: ClientContext<typeof game>): void {
  kitUi(kit)(context);
  addAmbience(context);
}
