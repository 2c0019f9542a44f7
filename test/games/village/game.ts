import { villageGame } from "../../village.ts";

export default villageGame();
