import type { WebGLRenderer } from "three";
import type { Client } from "../client/client.ts";
import { TICK_MS } from "../math/lattice.ts";
import { checkFunction } from "../schema/checks.ts";
import type { Game } from "../world/game.ts";
import type { Connect, Credential } from "./connect.ts";
import type { ClientContext, ClientScript } from "./context.ts";
import { listControls } from "./control-list.ts";
import { Creation } from "./creation.ts";
import { Hands } from "./hands.ts";
import { Hud } from "./hud.ts";
import { listenToKeyboard, type Shortcut } from "./keyboard.ts";
import { listenToMouse } from "./mouse.ts";
import { messageOf, Overlay } from "./overlay.ts";
import { createRenderer, View } from "./view.ts";
import { Viewpoint } from "./viewpoint.ts";
import { Windows } from "./windows.ts";

export interface PlayOptions {
  game: Game;
  connect: Connect;
  script?: ClientScript | undefined;
  credential?: Credential | undefined;
  /** That of a script that calls `runMeshWorker`. */
  meshWorkerUrl: string;
}

/** Fills the page with a game. If it cannot start, the page says why and the promise is rejected. */
export async function play({ game, connect, script, credential, meshWorkerUrl }: PlayOptions): Promise<void> {
  const overlay = new Overlay();
  let client: Client | undefined;
  try {
    const renderer = createRenderer();
    client = await connect(game, overlay, credential);
    const context = start(client, renderer, overlay, meshWorkerUrl);
    if (script !== undefined) checkFunction(script, "the default export of client.ts")(context);
  } catch (error) {
    client?.close();
    overlay.end("The game cannot start", messageOf(error));
    throw error;
  }
}

function start(client: Client, renderer: WebGLRenderer, overlay: Overlay, meshWorkerUrl: string): ClientContext {
  const meshWorker = new Worker(meshWorkerUrl, { type: "module" });
  const view = new View(client, renderer, meshWorker);
  const viewpoint = new Viewpoint(client);
  const hud = new Hud(client);
  const hands = new Hands(client, () => hud.hotbar.block);
  const windows = new Windows(overlay);
  const creation = new Creation(client);
  const shortcuts: Shortcut[] = [];
  const frameListeners: ((elapsedSeconds: number) => void)[] = [];
  overlay.element.before(view.element, hud.element, windows.element);
  overlay.cover(view.element, () => client.status !== "creating");
  listenToKeyboard(client, hands, hud, shortcuts);
  listenToMouse(client, hands, hud.hotbar);
  runFrames(client, renderer, (elapsedSeconds) => {
    viewpoint.update(elapsedSeconds);
    for (const listener of frameListeners) listener(elapsedSeconds);
    view.draw(elapsedSeconds, viewpoint, hands.aimed());
    hud.update();
  });
  meshWorker.addEventListener("error", ({ message = "its script did not load" }) => {
    client.close(`The ground cannot be drawn: ${message}`);
  });
  client.on("create", ({ reason }) => overlay.ask(creation.form(reason)));
  client.on("ready", () => overlay.invite(listControls(client.game, hands, shortcuts)));
  client.on("close", ({ reason }) => {
    meshWorker.terminate();
    overlay.end("Disconnected", reason);
    windows.close();
  });
  // Without a goodbye the server would keep the character in the world, in case the link came back.
  addEventListener("pagehide", () => client.close("You left the page."));
  const { scene, camera, figures } = view;
  return {
    ...{ client, scene, camera, hud, hands, windows, creation, figures },
    onKey: (shortcut) => void shortcuts.push(shortcut),
    onFrame: (listener) => void frameListeners.push(listener),
  };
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
