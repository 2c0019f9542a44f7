import { InputState } from "../client/input-state.ts";
import { Uplink } from "../client/uplink.ts";
import type { Vec3 } from "../math/vector.ts";
import { encodeHello, MAX_PENDING_COMMANDS } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { GOODBYE, readWelcome } from "../protocol/server-messages.ts";
import { ByteReader } from "../schema/bytes.ts";
import { checkNumber } from "../schema/checks.ts";
import type { LightBot } from "./bot.ts";
import { Meter } from "./meter.ts";
import { seededChoices } from "./seeded-value.ts";
import { behave, messageOf, type Script, tryDial, type Visit, type Visitor } from "./visit.ts";

/** While its commands pile up at the server, it leaves out one in this many, as a client slows its clock. */
const SLOWING_TICKS = 10;

/** Sends input and acknowledges frames. The server does all that it would for a real client. */
export class LightVisit implements Visit {
  isPlaying = false;
  endReason: string | undefined;
  token: string | undefined;
  private readonly script: Script;
  private readonly bot: LightBot;
  private readonly input = new InputState();
  private meter: Meter | undefined;
  private uplink: Uplink | undefined;
  private ticks = 0;

  constructor(script: Script, { token, ...bot }: Visitor) {
    this.script = script;
    this.token = token;
    this.bot = { ...bot, client: this };
    tryDial(
      script,
      (link) => this.attach(link),
      (reason) => this.end(reason),
    );
  }

  /** In the frame of the hull that it is on, if any. */
  get confirmedPosition(): Vec3 {
    return this.meter?.own.position ?? [0, 0, 0];
  }

  look(yaw: number, pitch = 0): void {
    this.input.look(checkNumber(yaw, "look.yaw"), checkNumber(pitch, "look.pitch"));
  }

  steer(right: number, forward: number): void {
    this.input.steer(checkNumber(right, "steer.right", -1, 1), checkNumber(forward, "steer.forward", -1, 1));
  }

  press(control: string): void {
    this.input.set(this.script.game.controls.get(control, "press").index, true);
  }

  release(control: string): void {
    this.input.set(this.script.game.controls.get(control, "release").index, false);
  }

  tick(): void {
    const { meter, script } = this;
    if (!this.isPlaying || !meter || meter.commandsSent - meter.own.commandsDone >= MAX_PENDING_COMMANDS) return;
    if (++this.ticks % SLOWING_TICKS === 0 && meter.own.isBackedUp) return;
    behave(script, "light", script.light, this.bot);
    this.uplink?.send({ type: "command", seenTick: meter.tick, command: this.input.takeCommand() });
  }

  leave(): void {
    this.uplink?.send({ type: "bye" });
    this.end("The client left.");
  }

  private attach(link: Link): Endpoint {
    const { script, bot, token = "" } = this;
    const meter = new Meter(link, script);
    this.meter = meter;
    this.uplink = new Uplink(meter);
    if (this.endReason !== undefined) this.uplink.close();
    const credential = script.credential?.(bot.index) ?? "";
    const choices = JSON.stringify(seededChoices(script.game, bot.random));
    const hello = { name: `bot ${bot.index}`, token, takesOver: true, adminKey: "", credential, choices };
    this.uplink.sendBytes(encodeHello(script.game, hello));
    return { receive: (bytes) => this.receive(meter, bytes), closed: () => this.end("The connection was lost.") };
  }

  private receive(meter: Meter, bytes: Uint8Array): void {
    if (this.endReason !== undefined) return;
    try {
      if (meter.note(bytes) > 0) {
        this.isPlaying = true;
        this.uplink?.frameApplied(meter.tick, bytes.length);
        return;
      }
      const reader = new ByteReader(bytes);
      if (reader.uint() === GOODBYE) this.end(reader.text());
      else this.token = readWelcome(reader).token;
    } catch (error) {
      this.end(`The server sent a malformed message: ${messageOf(error)}`);
    }
  }

  private end(reason: string): void {
    if (this.endReason !== undefined) return;
    this.endReason = reason;
    this.isPlaying = false;
    this.uplink?.close();
  }
}
