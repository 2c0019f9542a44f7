import { clamp } from "../math/vector.ts";
import { PAD_CODES } from "./codes.ts";
import type { Worked } from "./worked.ts";

/** A stick at rest seldom reads zero. */
const DEAD_ZONE = 0.18;
const LOOK_RADIANS_PER_SECOND = 3.2;
const REPEAT_SECONDS = { first: 0.4, later: 0.09 } as const;
/** How far the left stick leans before it counts as the D-pad, outside play. */
const MENU_LEAN = 0.6;
const D_PAD = PAD_CODES.slice(-4);

/** It grows from zero at the edge of the dead zone to a length of 1. */
function leanOf(x = 0, y = 0): [x: number, y: number] {
  const length = Math.hypot(x, y);
  const scale = length > DEAD_ZONE ? (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return [clamp(x * scale, -1, 1), clamp(y * scale, -1, 1)];
}

function directionOf([x, y]: readonly number[]): string | undefined {
  if (Math.hypot(x, y) < MENU_LEAN) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "PadLeft" : "PadRight";
  return y < 0 ? "PadUp" : "PadDown";
}

/** Gives the function that reads the gamepad that was touched last. A gamepad has no events, so it has to be asked. */
export function watchGamepads({ client, inputs, gaze, menu, overlay }: Worked): (elapsedSeconds: number) => void {
  let down = new Set<string>();
  let isSteering = false;
  let heldDirection: string | undefined;
  let repeatSeconds = 0;

  function press(code: string): void {
    inputs.useDevice("gamepad");
    if (menu.takeBinding(code)) [heldDirection, repeatSeconds] = [code, Infinity];
    else if (overlay.isInPlay && code === "PadMenu") overlay.pause();
    else if (overlay.isInPlay) inputs.down(code);
    else if (!D_PAD.includes(code)) menu.press(code);
  }

  function navigate(direction: string | undefined, elapsedSeconds: number): void {
    repeatSeconds -= elapsedSeconds;
    if (direction && (direction !== heldDirection || repeatSeconds <= 0)) {
      repeatSeconds = direction === heldDirection ? REPEAT_SECONDS.later : REPEAT_SECONDS.first;
      inputs.useDevice("gamepad");
      menu.press(direction);
    }
    heldDirection = direction;
  }

  function play(move: [number, number], look: [number, number], elapsedSeconds: number): void {
    const isLeaning = move[0] !== 0 || move[1] !== 0;
    // Squaring the lean gives fine aim near the middle.
    const radians = LOOK_RADIANS_PER_SECOND * elapsedSeconds * Math.hypot(...look);
    if (isLeaning || radians > 0) inputs.useDevice("gamepad");
    if (isLeaning || isSteering) client.steer(move[0], -move[1]);
    isSteering = isLeaning;
    gaze.turn(look[0] * radians, look[1] * radians);
  }

  return (elapsedSeconds) => {
    // A page on plain http has no gamepads in some browsers.
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad?.mapping === "standard" ? pad : []));
    const [pad] = document.hasFocus() ? pads.sort((a, b) => b.timestamp - a.timestamp) : [];
    const [move, look] = [leanOf(pad?.axes[0], pad?.axes[1]), leanOf(pad?.axes[2], pad?.axes[3])];
    const before = down;
    down = new Set(PAD_CODES.filter((_, index) => pad?.buttons[index]?.pressed));
    // A stick is hard to hold down while it leans, so its click lasts until it is let go.
    if (before.has("PadLS") && isSteering && overlay.isInPlay) down.add("PadLS");
    for (const code of before) if (!down.has(code)) inputs.up(code);
    const wasInPlay = overlay.isInPlay;
    const direction = D_PAD.find((code) => down.has(code)) ?? directionOf(move);
    for (const code of down) if (!before.has(code)) press(code);
    if (overlay.isInPlay) play(move, look, elapsedSeconds);
    if (!wasInPlay) navigate(direction, elapsedSeconds);
    else [heldDirection, repeatSeconds] = [direction, Infinity];
  };
}
