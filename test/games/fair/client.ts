import type { ClientScript } from "keelstone/browser";
import { kitUi } from "keelstone/kit/ui";
import type game from "./game.ts";
import { kit } from "./game.ts";

const script: ClientScript<typeof game> = (context) => {
  Object.assign(window, context, { kit });
  kitUi(kit, { without: location.search === "?quiet" ? ["chat"] : [] })(context);
};

export const credential = async () => localStorage.getItem("account") ?? undefined;
export default script;
