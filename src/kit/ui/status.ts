import { element, type HudArea } from "../../browser/index.ts";
import { TICKS_PER_SECOND } from "../../index.ts";
import type { Own } from "../names.ts";
import { type Content, live } from "./live.ts";
import { sighted, victimOf } from "./sight.ts";
import type { Ui } from "./ui.ts";

function healthBar(label: string, { points, max }: Own["components"]["health"]): HTMLElement {
  const bar = element("div", "health", element("bdi", "", label), element("span", "", `${points} / ${max}`));
  bar.style.setProperty("--share", `${(100 * points) / Math.max(1, max)}%`);
  return Object.assign(bar, { role: "meter", ariaLabel: label, ariaValueNow: `${points}`, ariaValueMax: `${max}` });
}

/** The player's health and effects, the health of what is aimed at, the main keys, and the notice of death. */
export function showStatus(ui: Ui): void {
  const { client, hud } = ui;
  const secondsUntil = (tick: number): number => Math.max(0, Math.ceil((tick - client.world.tick) / TICKS_PER_SECOND));

  function show<State>(
    name: string,
    className: string,
    area: HudArea,
    read: () => State | undefined,
    draw: (state: State) => Content,
  ): HTMLElement {
    const host = element("div", className);
    hud.add(name, area, host);
    ui.onFrame(live(host, read, (state) => (state === undefined ? [] : draw(state))));
    return host;
  }

  function aimedAt() {
    const victim = victimOf(sighted(ui));
    const health = victim?.get("health");
    if (!victim || !health) return undefined;
    return {
      health,
      name:
        "kind" in victim ? (client.world.player(victim.id)?.name ?? victim.get("called")?.name ?? victim.kind) : "Hull",
    };
  }

  function respawnSeconds(): number | undefined {
    const dead = client.player.get("dead");
    return dead && secondsUntil(dead.respawnTick);
  }

  show(
    "health",
    "own-health",
    "top-left",
    () => client.player.get("health"),
    (health) => [healthBar("Health", health)],
  );
  show("target", "target-health", "top", aimedAt, ({ name, health }) => [healthBar(name, health)]);
  show(
    "effects",
    "effects",
    "top-left",
    () => client.player.get("effects")?.active.map(({ name, untilTick }) => `${name} ${secondsUntil(untilTick)} s`),
    (lines) => lines.map((line) => element("p", "chip", line)),
  );
  show("death", "death", "screen", respawnSeconds, (seconds) => [
    element("h1", "", "You died"),
    element("p", "", `What you carried is on your corpse. Back in ${seconds} s.`),
  ]).role = "status";
  const keys = ["bag", "chat"].filter((name) => ui.inputs.all.some((input) => input.name === name));
  const hints = keys.map((name) => element("span", name, ...ui.inputs.hint(`{${name}} ${name}`)));
  hints.push(element("span", "escape", element("kbd", "", "Esc"), " menu"));
  hud.add("keyHints", "top-right", element("p", "key-hints chip", ...hints));
}
