import type { ClientScript } from "keelstone/browser";
import type game from "./game.ts";

const expose: ClientScript<typeof game> = (context) => {
  Object.assign(window, context);
};

export default expose;
