import { villageRules } from "../../village.ts";
import game from "./game.ts";

export default villageRules(game);
