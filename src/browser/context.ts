import type { PerspectiveCamera, Scene } from "three";
import type { Client } from "../client/client.ts";
import type { Game, NamesOf } from "../world/game.ts";
import type { Creation } from "./creation.ts";
import type { Figures } from "./figures/figures.ts";
import type { Particles } from "./figures/particles.ts";
import type { Hands } from "./hands.ts";
import type { Hud } from "./hud.ts";
import type { Inputs } from "./inputs.ts";
import type { Menu } from "./menu.ts";
import type { PageEvents } from "./page-events.ts";
import type { Settings } from "./settings.ts";
import type { Sounds } from "./sounds.ts";
import type { ViewSettings } from "./view-settings.ts";
import type { Windows } from "./windows.ts";

export interface ClientContext<Defined extends Game = Game> {
  /** It has not joined yet. Its `ready` event says when it has. */
  client: Client<NamesOf<Defined>>;
  /** In world coordinates. */
  scene: Scene;
  camera: PerspectiveCamera;
  hud: Hud;
  hands: Hands;
  windows: Windows;
  creation: Creation;
  figures: Figures<NamesOf<Defined>>;
  particles: Particles;
  /** What the player has chosen about the picture. `settings.set` changes one for good. */
  view: ViewSettings;
  inputs: Inputs;
  settings: Settings;
  menu: Menu;
  sounds: Sounds<NamesOf<Defined>>;
  page: PageEvents;
  /** Runs before each picture is drawn, while the client is playing. */
  onFrame(listener: (elapsedSeconds: number) => void): void;
}

/** The default export of a game's `client.ts`. */
export type ClientScript<Defined extends Game = Game> = (context: ClientContext<Defined>) => void;
