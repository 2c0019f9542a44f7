import type { Client } from "../client/client.ts";
import type { HandAction, Hands } from "./hands.ts";
import type { Hotbar } from "./hotbar.ts";

export const RADIANS_PER_PIXEL = 0.0024;
/** A trackpad sends many small steps where a wheel sends one large one. */
const WHEEL_PIXELS_PER_SLOT = 50;
const BUTTON_ACTIONS: Record<number, HandAction | undefined> = { 0: "break", 2: "place" };

/** Looks, builds and picks from the hotbar while the pointer is locked. */
export function listenToMouse(client: Client, hands: Hands, hotbar: Hotbar): void {
  const isActive = (): boolean => document.pointerLockElement !== null && client.status === "playing";
  let wheelPixels = 0;

  addEventListener("mousemove", ({ movementX, movementY }) => {
    if (!isActive()) return;
    const { yaw, pitch } = client.pose();
    client.look(yaw - movementX * RADIANS_PER_PIXEL, pitch - movementY * RADIANS_PER_PIXEL);
  });
  addEventListener("mousedown", (event) => {
    const action = BUTTON_ACTIONS[event.button];
    if (action && isActive()) hands.hold(action);
  });
  addEventListener("mouseup", ({ button }) => {
    const action = BUTTON_ACTIONS[button];
    if (action) hands.release(action);
  });
  addEventListener("contextmenu", (event) => {
    if (isActive()) event.preventDefault();
  });
  addEventListener("wheel", ({ deltaX, deltaY }) => {
    if (!isActive()) return;
    // With Shift held, as in a sprint, some systems turn the wheel sideways.
    wheelPixels += deltaY || deltaX;
    if (Math.abs(wheelPixels) < WHEEL_PIXELS_PER_SLOT) return;
    hotbar.step(Math.sign(wheelPixels));
    wheelPixels = 0;
  });
}
