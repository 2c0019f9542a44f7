import type { Worked } from "./worked.ts";

export const RADIANS_PER_PIXEL = 0.0024;
/** A trackpad sends many small steps where a wheel sends one large one. */
const WHEEL_PIXELS_PER_STEP = 50;

export function listenToMouse({ inputs, gaze, menu, overlay }: Worked): void {
  const isActive = (): boolean => overlay.isInPlay && Boolean(document.pointerLockElement);
  let wheelPixels = 0;
  /** The press that is under way has set a binding, so it must not click anything. */
  let isBinding = false;

  addEventListener(
    "pointerdown",
    ({ pointerType }) => inputs.useDevice(pointerType === "mouse" ? "keyboard" : "touch"),
    {
      capture: true,
    },
  );
  addEventListener("mousemove", ({ movementX, movementY }) => {
    if (isActive()) gaze.turn(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
  });
  addEventListener("mousedown", (event) => {
    // A tap is reported as a mouse's press too. It cancels a binding, as Escape does.
    isBinding = menu.takeBinding(inputs.device === "touch" ? "Escape" : `Mouse${event.button}`);
    if (isBinding || (isActive() && inputs.down(`Mouse${event.button}`))) event.preventDefault();
  });
  addEventListener("mouseup", (event) => {
    inputs.up(`Mouse${event.button}`);
    // The side buttons would go back or forward a page.
    if (isBinding || isActive()) event.preventDefault();
  });
  addEventListener(
    "click",
    (event) => {
      if (isBinding && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener("contextmenu", (event) => {
    if (isBinding || overlay.isInPlay) event.preventDefault();
  });
  addEventListener("wheel", ({ deltaX, deltaY }) => {
    // With Shift held, as in a sprint, some systems turn the wheel sideways.
    wheelPixels += deltaY || deltaX;
    if (Math.abs(wheelPixels) < WHEEL_PIXELS_PER_STEP) return;
    const code = wheelPixels > 0 ? "WheelDown" : "WheelUp";
    wheelPixels = 0;
    if (!menu.takeBinding(code) && isActive() && inputs.down(code)) inputs.up(code);
  });
}
