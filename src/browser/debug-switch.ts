import type { Debugged, DebugOverlay } from "./debug/overlay.ts";
import { messageOf } from "./overlay.ts";

/** Offers the debug overlay, whose code is fetched when it is first opened. Gives what to call after each picture. */
export function offerDebugOverlay(debugged: Debugged): (workMs: number) => void {
  const { settings, inputs, hud } = debugged.context;
  let loading: Promise<DebugOverlay> | undefined;
  let overlay: DebugOverlay | undefined;

  async function apply(isOn: boolean): Promise<void> {
    if (isOn) loading ??= import("./debug/overlay.ts").then(({ DebugOverlay }) => new DebugOverlay(debugged));
    try {
      overlay = await loading;
      overlay?.show(settings.get("debug") === true);
    } catch (error) {
      loading = undefined;
      hud.notify(`The debug overlay cannot be loaded: ${messageOf(error)}`);
    }
  }

  settings.add({ name: "debug", label: "Debug overlay", group: "For developers", initial: false, apply });
  inputs.add({
    ...{ name: "debug", meaning: "debug overlay", keys: ["F3"], isListed: false },
    press: () => settings.set("debug", !settings.get("debug")),
  });
  return (workMs) => overlay?.measure(workMs);
}
