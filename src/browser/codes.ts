/** A mouse counts as part of the keyboard. */
export type Device = "keyboard" | "touch" | "gamepad";

/** In the order of the standard gamepad's buttons. */
export const PAD_CODES = [
  ...["PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadView", "PadMenu", "PadLS", "PadRS"],
  ...["PadUp", "PadDown", "PadLeft", "PadRight"],
];

const LABELS = new Map(
  Object.entries({
    ...{ Mouse0: "Left click", Mouse1: "Middle click", Mouse2: "Right click", Mouse3: "Mouse 4", Mouse4: "Mouse 5" },
    ...{ WheelUp: "Wheel ↑", WheelDown: "Wheel ↓", Slash: "/", Escape: "Esc" },
    ...{ ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" },
    ...{ PadUp: "D-pad ↑", PadDown: "D-pad ↓", PadLeft: "D-pad ←", PadRight: "D-pad →" },
  }),
);

export function deviceOf(code: string): Device {
  return code.startsWith("Pad") ? "gamepad" : "keyboard";
}

export function codeLabel(code: string): string {
  return LABELS.get(code) ?? code.replace(/^(Key|Digit|Pad)/, "").replace(/^(Shift|Control|Alt|Meta).+/, "$1");
}
