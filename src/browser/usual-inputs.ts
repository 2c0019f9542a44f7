import type { Client } from "../client/client.ts";
import { deviceOf } from "./codes.ts";
import type { Hands } from "./hands.ts";
import { SLOTS_PER_PAGE } from "./hotbar.ts";
import type { Hud } from "./hud.ts";
import { ICONS } from "./icons.ts";
import type { Inputs } from "./inputs.ts";

/** A stick does these on the other devices. */
const DIRECTIONS = ["forward", "back", "left", "right"];
const PAD_BUTTONS = new Map(Object.entries({ jump: "PadA", crouch: "PadB", sprint: "PadLS" }));
const HAND_KEYS = { break: ["Mouse0", "PadRT"], place: ["Mouse2", "PadLT"], use: ["KeyE", "PadX"] } as const;

/** The inputs that every game has: its controls, the hands, the command line and the hotbar. */
export function addUsualInputs(inputs: Inputs, client: Client, hands: Hands, hud: Hud): void {
  addControls(inputs, client);
  addHands(inputs, hands);
  addHudInputs(inputs, hud);
}

function addControls(inputs: Inputs, client: Client): void {
  for (const { name, keys } of client.game.controls.all) {
    const isDirection = DIRECTIONS.includes(name);
    const pad = keys.some((code) => deviceOf(code) === "gamepad") ? [] : (PAD_BUTTONS.get(name) ?? []);
    const icon = name === "jump" || name === "crouch" ? ICONS[name] : undefined;
    inputs.addControl({
      name,
      meaning: isDirection ? `move ${name}` : name,
      keys: keys.concat(pad),
      touch: isDirection || name === "sprint" ? undefined : { area: "thumb", icon },
      isListed: !isDirection,
      press: () => client.press(name),
      release: () => client.release(name),
    });
  }
}

function addHands(inputs: Inputs, hands: Hands): void {
  for (const name of ["break", "place", "use"] as const) {
    inputs.add({
      name,
      get meaning() {
        return hands.meaning(name);
      },
      keys: HAND_KEYS[name],
      touch: { area: "thumb", icon: ICONS[name] },
      ...(name === "use"
        ? { press: () => hands.use() }
        : { press: () => hands.hold(name), release: () => hands.release(name) }),
    });
  }
}

function addHudInputs(inputs: Inputs, { hotbar, commandLine }: Hud): void {
  const unlisted = (name: string, meaning: string, keys: string[], press: () => void): void =>
    inputs.add({ name, meaning, keys, press, isListed: false });
  inputs.add({
    ...{ name: "command", meaning: "type a command", keys: ["Slash"] },
    touch: { area: "top", icon: ICONS.command },
    press: () => commandLine.open(),
  });
  unlisted("previousSlot", "previous slot", ["WheelUp", "PadLB"], () => hotbar.step(-1));
  unlisted("nextSlot", "next slot", ["WheelDown", "PadRB"], () => hotbar.step(1));
  for (let slot = 1; slot <= SLOTS_PER_PAGE; slot++)
    unlisted(`slot${slot}`, `slot ${slot}`, [`Digit${slot % 10}`], () => hotbar.select(slot - 1));
}
