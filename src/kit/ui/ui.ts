import type { ClientContext } from "../../browser/index.ts";
import type { Game } from "../../index.ts";
import type { Kit } from "../kit.ts";
import type { Own } from "../names.ts";

/** A game may have turned building off, so `break` is looked up before it is used. */
interface UiNames extends Omit<Own, "actions"> {
  actions: Own["actions"] & { break: object };
}

/** What each part of the interface is given. */
export interface Ui extends ClientContext<Game<UiNames>> {
  readonly kit: Kit;
}
