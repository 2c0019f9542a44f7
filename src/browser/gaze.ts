import type { Client } from "../client/client.ts";
import type { Inputs } from "./inputs.ts";
import { asPercentage, type Settings } from "./settings.ts";

const KEY_RADIANS_PER_SECOND = 2;
const TURN_KEYS = [
  ["turnLeft", "turn left", "KeyJ", -1, 0],
  ["turnRight", "turn right", "KeyL", 1, 0],
  ["lookUp", "look up", "KeyO", 0, -1],
  ["lookDown", "look down", "KeyK", 0, 1],
] as const;

/** Turns the player's head for every device, at the pace that the player has set. */
export class Gaze {
  private readonly client: Client;
  private readonly byKeys = { right: 0, down: 0 };
  private sensitivity = 1;
  private isInverted = false;

  constructor(client: Client, inputs: Inputs, settings: Settings) {
    const group = "Looking";
    this.client = client;
    settings.add({
      ...{ name: "sensitivity", label: "Sensitivity", group, initial: 1, min: 0.2, max: 3, step: 0.1 },
      show: asPercentage,
      apply: (sensitivity: number) => Object.assign(this, { sensitivity }),
    });
    settings.add({
      ...{ name: "invertLook", label: "Invert up and down", group, initial: false },
      apply: (isInverted: boolean) => Object.assign(this, { isInverted }),
    });
    for (const [name, meaning, code, right, down] of TURN_KEYS) {
      const lean = (sign: number) => (): void => {
        this.byKeys.right += sign * right;
        this.byKeys.down += sign * down;
      };
      inputs.add({ name, meaning, keys: [code], isListed: false, press: lean(1), release: lean(-1) });
    }
  }

  /** In radians. */
  turn(right: number, down: number): void {
    const { client, sensitivity } = this;
    if (client.status !== "playing" || (right === 0 && down === 0)) return;
    const { yaw, pitch } = client.pose();
    client.look(yaw - right * sensitivity, pitch - down * (this.isInverted ? -sensitivity : sensitivity));
  }

  update(elapsedSeconds: number): void {
    const radians = KEY_RADIANS_PER_SECOND * elapsedSeconds;
    this.turn(this.byKeys.right * radians, this.byKeys.down * radians);
  }
}
