import { clamp } from "../math/vector.ts";
import { recordedPlayers } from "../server/replay/recorded-players.ts";
import { Replay } from "../server/replay/replay.ts";
import type { Game } from "../world/game.ts";
import type { Rules } from "../world/rules.ts";
import type { World } from "../world/world.ts";
import { FreeCamera } from "./free-camera.ts";
import { messageOf, Overlay } from "./overlay.ts";
import { PlayerPicker } from "./player-picker.ts";
import { Playhead } from "./playhead.ts";
import { ReplayBar } from "./replay-bar.ts";
import { ReplayStage } from "./replay-stage.ts";
import { createRenderer, View } from "./view.ts";

export interface WatchOptions {
  game: Game;
  rules: Rules | undefined;
  /** A digest of the game's source, to compare with the recording's. */
  code: string | undefined;
  recordingUrl: string;
  /** That of a script that calls `runMeshWorker`. */
  meshWorkerUrl: string;
}

const MIN_VIEW_BLOCKS = 256;
const DISTANCE_BLOCKS = { player: 7, other: 28 } as const;
/** How long a frame may spend on ticks. Where frames are slower than this, ticks get as long as the drawing took. */
const TICKING_MS = 40;
const MAX_FRAME_MS = 250;

/** Fills the page with a recording. If it cannot start, the page says why and the promise is rejected. */
export async function watch(options: WatchOptions): Promise<void> {
  const overlay = new Overlay();
  try {
    const response = await fetch(options.recordingUrl);
    if (!response.ok) throw new Error(`The recording could not be fetched: status ${response.status}.`);
    start(options, new Uint8Array(await response.arrayBuffer()), overlay);
    overlay.element.hidden = true;
  } catch (error) {
    overlay.end("The recording cannot be watched", messageOf(error));
    throw error;
  }
}

function start({ game, rules, code, meshWorkerUrl }: WatchOptions, file: Uint8Array, overlay: Overlay): void {
  const renderer = createRenderer();
  /** The first from each place in the game's code. */
  const errors = new Map<string, string>();
  let started: Replay | undefined;
  function onError(error: unknown, where: string): void {
    if (errors.has(where)) return;
    errors.set(where, `Error in ${where}${started ? ` at tick ${started.tick}` : ""}: ${messageOf(error)}`);
    console.error(`Error in ${where}:`, error);
  }
  const replay = new Replay(game, file, { rules, code, onError });
  started = replay;
  const playhead = new Playhead(replay);
  const stage = new ReplayStage(replay);
  const meshWorker = new Worker(meshWorkerUrl, { type: "module" });
  const view = new View(stage, renderer, meshWorker, Math.max(game.view.terrain, MIN_VIEW_BLOCKS));
  const camera = new FreeCamera(view.element);
  const picker = new PlayerPicker(replay, playhead, recordedPlayers(file, replay.firstTick), ({ eye, yaw }) =>
    camera.overlook(eye, yaw, DISTANCE_BLOCKS.player),
  );
  const bar = new ReplayBar(replay, playhead, errors, picker.element);
  overlay.element.before(view.element, bar.element);
  lookAtSomething(camera, replay.world);

  function stop(reason: string): void {
    renderer.setAnimationLoop(null);
    overlay.end("The replay has stopped", reason);
  }
  meshWorker.addEventListener("error", ({ message = "its script did not load" }) => {
    stop(`The ground cannot be drawn: ${message}`);
  });
  let lastFrameMs = performance.now();
  let tickedMs = lastFrameMs;
  renderer.setAnimationLoop(() => {
    const nowMs = performance.now();
    const elapsedMs = Math.min(nowMs - lastFrameMs, MAX_FRAME_MS);
    const untilMs = nowMs + clamp(nowMs - tickedMs, TICKING_MS, MAX_FRAME_MS);
    lastFrameMs = nowMs;
    try {
      playhead.advance(elapsedMs, () => performance.now() < untilMs);
      tickedMs = performance.now();
      stage.catchUp();
      picker.update();
      bar.update();
      camera.update(elapsedMs / 1000);
      view.draw(elapsedMs / 1000, camera, undefined);
    } catch (error) {
      console.error(error);
      stop(messageOf(error));
    }
  });
}

function lookAtSomething(camera: FreeCamera, world: World): void {
  const [player] = world.players();
  const [other] = [...world.entities(), ...world.hulls()];
  if (player) camera.overlook(player.eye, player.yaw, DISTANCE_BLOCKS.player);
  else camera.overlook(other?.position ?? world.spawnPoint, 0, DISTANCE_BLOCKS.other);
}
