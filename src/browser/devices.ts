import type { ClientContext } from "./context.ts";
import { watchGamepads } from "./gamepad.ts";
import { Gaze } from "./gaze.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToMouse } from "./mouse.ts";
import type { Overlay } from "./overlay.ts";
import { TouchControls } from "./touch.ts";

/** Connects every device to the game in `picture`. Gives the function to call as time passes. */
export function listenToDevices(
  { client, inputs, settings, menu, page, hud, sounds }: ClientContext,
  overlay: Overlay,
  picture: HTMLElement,
): (elapsedSeconds: number) => void {
  const gaze = new Gaze(client, inputs, settings);
  const worked = { client, inputs, gaze, menu, overlay, page };
  const touch = new TouchControls(worked);
  const readGamepad = watchGamepads(worked);

  // The page does not hear of keys that come up while it lacks the focus.
  function releaseAll(): void {
    inputs.releaseAll();
    client.releaseAll();
  }

  listenToKeyboard(worked);
  listenToMouse(worked);
  hud.add("touch", "screen", touch.element);
  hud.add("topButtons", "top-right", touch.topButtons);
  overlay.cover({
    element: picture,
    usesMouse: () => inputs.device === "keyboard",
    isAnswered: () => client.status !== "creating",
    playChanged(isInPlay) {
      releaseAll();
      if (isInPlay) sounds.wake();
      page.raise(isInPlay ? "play" : "pause", {});
    },
  });
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  hud.commandLine.element.addEventListener("focus", releaseAll);
  return (elapsedSeconds) => {
    readGamepad(elapsedSeconds);
    gaze.update(elapsedSeconds);
  };
}
