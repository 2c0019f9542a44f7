import { kitUi } from "keelstone/kit/ui";
import { kit } from "./kit.ts";

export default kitUi(kit);
