import type { Object3D, PerspectiveCamera, Scene } from "three";
import type { Client } from "../client/client.ts";
import type { Entity } from "../world/entity.ts";
import type { Game, NamesOf } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import type { Creation } from "./creation.ts";
import type { Hands } from "./hands.ts";
import type { Hud } from "./hud.ts";
import type { Inputs } from "./inputs.ts";
import type { Menu } from "./menu.ts";
import type { PageEvents } from "./page-events.ts";
import type { Settings } from "./settings.ts";
import type { Sounds } from "./sounds.ts";
import type { Windows } from "./windows.ts";

/** How entities are drawn. Where these give undefined, the engine decides. */
export interface Figures<N extends Names = Names> {
  /** A player's shirt, or another entity's box. It is asked in every frame. */
  color?(entity: Entity<N>): string | undefined;
  /** Asked as an entity comes into view. The model has its feet at its origin, faces -z, and is not scaled. */
  model?(entity: Entity<N>): Object3D | undefined;
}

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
