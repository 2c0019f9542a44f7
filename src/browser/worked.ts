import type { Client } from "../client/client.ts";
import type { Gaze } from "./gaze.ts";
import type { Inputs } from "./inputs.ts";
import type { Menu } from "./menu.ts";
import type { Overlay } from "./overlay.ts";
import type { PageEvents } from "./page-events.ts";

/** What the keyboard, the mouse, a touch screen and a gamepad each work. */
export interface Worked {
  readonly client: Client;
  readonly inputs: Inputs;
  readonly gaze: Gaze;
  readonly menu: Menu;
  readonly overlay: Overlay;
  readonly page: PageEvents;
}
