import type { ClientContext } from "./context.ts";
import type { Overlay } from "./overlay.ts";

/** How full the bar is once the player has joined, and once they have ground to stand on. */
const SHARES = { joined: 0.15, ready: 0.3 } as const;
/** When the drawing gets no further for this long, it is better to play in the fog than to wait. */
const MAX_STALL_SECONDS = 2;

/** Shows progress from joining until the ground nearby is drawn. Gives the function to call as time passes. */
export function showLoading(
  { client, menu }: ClientContext,
  overlay: Overlay,
  drawnShare: () => number,
): (elapsedSeconds: number) => void {
  let progress = { share: 0, stalledSeconds: 0, isDone: false };
  client.on("create", () => {
    progress = { share: 0, stalledSeconds: 0, isDone: false };
  });
  return (elapsedSeconds) => {
    if (progress.isDone) return;
    if (client.status === "loading") overlay.load("Loading the ground…", SHARES.joined);
    if (client.status === "reconnecting") overlay.load("Reconnecting…");
    if (client.status !== "playing") return;
    const share = Math.max(progress.share, drawnShare());
    const stalledSeconds = share > progress.share ? 0 : progress.stalledSeconds + elapsedSeconds;
    progress = { share, stalledSeconds, isDone: share >= 1 || stalledSeconds > MAX_STALL_SECONDS };
    if (progress.isDone) menu.showPause();
    else overlay.load("Drawing the world…", SHARES.ready + (1 - SHARES.ready) * share);
  };
}
