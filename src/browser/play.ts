import type { WebGLRenderer } from "three";
import type { Client } from "../client/client.ts";
import { TICK_MS } from "../math/lattice.ts";
import { checkFunction } from "../schema/checks.ts";
import type { Game } from "../world/game.ts";
import type { Connect, Credential } from "./connect.ts";
import type { ClientContext, ClientScript } from "./context.ts";
import { Creation } from "./creation.ts";
import { offerDebugOverlay } from "./debug-switch.ts";
import { listenToDevices } from "./devices.ts";
import { Hands } from "./hands.ts";
import { Hud } from "./hud.ts";
import { Inputs } from "./inputs.ts";
import { showLoading } from "./loading.ts";
import { Menu } from "./menu.ts";
import { messageOf, Overlay } from "./overlay.ts";
import { PageEvents } from "./page-events.ts";
import { Settings } from "./settings.ts";
import { Sounds } from "./sounds.ts";
import { surroundingsOf } from "./surroundings.ts";
import { addUsualInputs } from "./usual-inputs.ts";
import { createRenderer, View } from "./view.ts";
import { addViewControls } from "./view-controls.ts";
import { Viewpoint } from "./viewpoint.ts";
import { Windows } from "./windows.ts";
import { Wire } from "./wire.ts";
import { addWorldSounds } from "./world-sounds.ts";

/** After a stall, a stick that is leaning must not spin the player round. */
const MAX_STEP_MS = 100;

export interface PlayOptions {
  game: Game;
  connect: Connect;
  script?: ClientScript | undefined;
  credential?: Credential | undefined;
  /** That of a script that calls `runMeshWorker`. */
  meshWorkerUrl: string;
  /** Gives the debug overlay its latency slider. */
  development?: boolean;
}

/** Fills the page with a game. If it cannot start, the page says why and the promise is rejected. */
export async function play(options: PlayOptions): Promise<void> {
  const { game, connect, script, credential } = options;
  const overlay = new Overlay();
  const wire = new Wire();
  let client: Client | undefined;
  try {
    const renderer = createRenderer();
    client = await connect(game, { tools: overlay.tools, banner: overlay.banner, wire }, credential);
    const context = start(client, renderer, overlay, wire, options);
    if (script !== undefined) checkFunction(script, "the default export of client.ts")(context);
  } catch (error) {
    client?.close();
    overlay.end("The game cannot start", messageOf(error));
    throw error;
  }
}

function start(
  client: Client,
  renderer: WebGLRenderer,
  overlay: Overlay,
  wire: Wire,
  options: PlayOptions,
): ClientContext {
  const meshWorker = new Worker(options.meshWorkerUrl, { type: "module" });
  const view = new View(client, renderer, meshWorker);
  const viewpoint = new Viewpoint(client, view.settings);
  const { scene, camera, figures, particles } = view;
  const page = new PageEvents();
  const settings = new Settings();
  const inputs = new Inputs(page);
  const hud = new Hud(client, inputs, page);
  const hands = new Hands(client, () => hud.hotbar.block);
  const windows = new Windows(overlay);
  addUsualInputs(inputs, client, hands, hud);
  addViewControls(view.settings, client.game, settings, inputs);
  const sounds = new Sounds(client, settings);
  const frameListeners = [addWorldSounds(client, sounds)];
  const context: ClientContext = {
    ...{ client, scene, camera, figures, particles, hud, hands, windows, inputs, settings, sounds, page },
    view: view.settings,
    menu: new Menu(overlay, windows, inputs, settings, page),
    creation: new Creation(client),
    onFrame: (listener) => void frameListeners.push(listener),
  };
  overlay.element.before(view.element, hud.element, windows.element);
  const readDevices = listenToDevices(context, overlay, view.element);
  const measure = offerDebugOverlay({ context, renderer, wire, isDevelopment: options.development ?? false });
  const updateLoading = showLoading(context, overlay, () => view.loadedShare);
  runFrames(client, renderer, [readDevices, updateLoading], (elapsedSeconds, startMs) => {
    viewpoint.update(elapsedSeconds);
    for (const listener of frameListeners) listener(elapsedSeconds);
    view.draw(elapsedSeconds, viewpoint, hands.aimed());
    sounds.update(viewpoint.eye, camera.quaternion, surroundingsOf(client, viewpoint.eye).fluidColor !== undefined);
    hud.update(camera);
    measure(performance.now() - startMs);
  });
  meshWorker.addEventListener("error", ({ message = "its script did not load" }) => {
    client.close(`The ground cannot be drawn: ${message}`);
  });
  client.on("act", ({ attempt: { action, status } }) => {
    if (status === "pending" && (action === "break" || action === "place")) figures.play(client.player, "attack");
  });
  client.on("create", ({ reason }) => overlay.ask(context.creation.form(reason)));
  client.on("close", ({ reason }) => {
    meshWorker.terminate();
    overlay.end("Disconnected", reason);
    windows.close();
  });
  // Without a goodbye the server would keep the character in the world, in case the link came back.
  addEventListener("pagehide", () => client.close("You left the page."));
  return context;
}

/** A timer shares the clock with the frames, so that input and commands keep their pace when frames are slow or stop. */
function runFrames(
  client: Client,
  renderer: WebGLRenderer,
  clocked: readonly ((elapsedSeconds: number) => void)[],
  draw: (elapsedSeconds: number, startMs: number) => void,
): void {
  let advancedMs = performance.now();
  let drawnMs = advancedMs;
  function advance(): void {
    const beforeMs = advancedMs;
    advancedMs = performance.now();
    for (const run of clocked) run(Math.min(advancedMs - beforeMs, MAX_STEP_MS) / 1000);
    client.advance(advancedMs - beforeMs);
  }
  setInterval(advance, TICK_MS / 2);
  renderer.setAnimationLoop(() => {
    advance();
    if (client.status === "playing") draw((advancedMs - drawnMs) / 1000, advancedMs);
    drawnMs = advancedMs;
  });
  client.on("close", () => renderer.setAnimationLoop(null));
}
