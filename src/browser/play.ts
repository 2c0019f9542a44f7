import type { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Client } from "../client/client.ts";
import { TICK_MS } from "../math/lattice.ts";
import { checkFunction } from "../schema/checks.ts";
import type { Game, NamesOf } from "../world/game.ts";
import type { Connect } from "./connect.ts";
import { listControls } from "./control-list.ts";
import { Hands } from "./hands.ts";
import { Hud } from "./hud.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToMouse } from "./mouse.ts";
import { messageOf, Overlay } from "./overlay.ts";
import { createRenderer, View } from "./view.ts";
import { Viewpoint } from "./viewpoint.ts";

export interface ClientContext<Defined extends Game = Game> {
  /** It has not joined yet. Its `ready` event says when it has. */
  client: Client<NamesOf<Defined>>;
  /** In world coordinates. */
  scene: Scene;
  camera: PerspectiveCamera;
}

/** The default export of a game's `client.ts`. */
export type ClientScript<Defined extends Game = Game> = (context: ClientContext<Defined>) => void;

export interface PlayOptions {
  game: Game;
  connect: Connect;
  script?: ClientScript | undefined;
  /** That of a script that calls `runMeshWorker`. */
  meshWorkerUrl: string;
}

/** Fills the page with a game. If it cannot start, the page says why and the promise is rejected. */
export async function play({ game, connect, script, meshWorkerUrl }: PlayOptions): Promise<void> {
  const overlay = new Overlay();
  let client: Client | undefined;
  try {
    const renderer = createRenderer();
    client = await connect(game, overlay);
    const { scene, camera } = start(client, renderer, overlay, meshWorkerUrl);
    if (script !== undefined) checkFunction(script, "the default export of client.ts")({ client, scene, camera });
  } catch (error) {
    client?.close();
    overlay.end("The game cannot start", messageOf(error));
    throw error;
  }
}

function start(client: Client, renderer: WebGLRenderer, overlay: Overlay, meshWorkerUrl: string): View {
  const meshWorker = new Worker(meshWorkerUrl, { type: "module" });
  const view = new View(client, renderer, meshWorker);
  const viewpoint = new Viewpoint(client);
  const hud = new Hud(client);
  const hands = new Hands(client, () => hud.hotbar.block);
  overlay.element.before(view.element, hud.element);
  listenToKeyboard(client, hands, hud.hotbar, hud.commandLine);
  listenToMouse(client, hands, hud.hotbar);
  runFrames(client, renderer, (elapsedSeconds) => {
    viewpoint.update(elapsedSeconds);
    view.draw(elapsedSeconds, viewpoint, hands.aimed());
    hud.update();
  });
  meshWorker.addEventListener("error", ({ message = "its script did not load" }) => {
    client.close(`The ground cannot be drawn: ${message}`);
  });
  const stopWaiting = client.on("ready", () => {
    stopWaiting();
    overlay.invite(listControls(client.game, hands.actions), view.element);
  });
  client.on("close", ({ reason }) => {
    meshWorker.terminate();
    overlay.end("Disconnected", reason);
  });
  return view;
}

/** A timer shares the clock with the frames, so that commands keep their pace when frames are slow or stop. */
function runFrames(client: Client, renderer: WebGLRenderer, draw: (elapsedSeconds: number) => void): void {
  let advancedMs = performance.now();
  let drawnMs = advancedMs;
  function advance(): void {
    const beforeMs = advancedMs;
    advancedMs = performance.now();
    client.advance(advancedMs - beforeMs);
  }
  const timer = setInterval(advance, TICK_MS / 2);
  renderer.setAnimationLoop(() => {
    advance();
    if (client.status === "playing") draw((advancedMs - drawnMs) / 1000);
    drawnMs = advancedMs;
  });
  client.on("close", () => {
    clearInterval(timer);
    renderer.setAnimationLoop(null);
  });
}
