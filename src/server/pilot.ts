import { toTicks } from "../math/lattice.ts";
import type { Movement } from "../physics/movement.ts";
import { writeNotice, writeResult } from "../protocol/server-messages.ts";
import { type Command, IDLE_COMMAND } from "../world/command.ts";
import { LastStep } from "../world/past.ts";
import type { Player } from "../world/player.ts";
import { SpamFilter } from "../world/spam.ts";
import type { CommandInput, Input, InputTaker } from "./input-queue.ts";
import type { Monitor } from "./monitor.ts";
import type { Realm } from "./realm.ts";
import { Lag, type Rewind } from "./rewind.ts";
import type { Viewer } from "./viewer.ts";

/** Returns whether it has taken a line that a player typed. `reply` can be called later. It must not change the world. */
export type HostCommand = (line: string, player: Player, reply: (text: string) => void) => boolean;

/** New movement settings wait for the client to hear of them, but no longer than this. */
const MAX_SETTINGS_DELAY_TICKS = toTicks(0.7);

/** Turns one player's inputs into deeds. */
export class Pilot implements InputTaker {
  private readonly realm: Realm;
  private readonly viewer: Viewer;
  private readonly hostCommand: HostCommand;
  private readonly monitor: Monitor;
  private readonly rewind: Rewind;
  private readonly spam: SpamFilter;
  private readonly lag = new Lag();
  private readonly lastStep = new LastStep();
  private lastCommand = IDLE_COMMAND;
  /** The settings sent to the client and the tick of each, oldest first. The first is the one in force. */
  private readonly settings: { tick: number; movement: Movement }[] = [];

  /** It takes over the budget of an `earlier` connection to the character. */
  constructor(
    {
      realm,
      rewind,
      hostCommand,
      monitor,
    }: { realm: Realm; rewind: Rewind; hostCommand: HostCommand; monitor: Monitor },
    viewer: Viewer,
    earlier: Pilot | undefined,
  ) {
    this.rewind = rewind;
    this.monitor = monitor;
    this.spam = earlier?.spam ?? new SpamFilter(realm.tables.game.limits.actionsPerSecond);
    this.realm = realm;
    this.hostCommand = hostCommand;
    this.viewer = viewer;
  }

  get seesMovingHull(): boolean {
    for (const { before, now } of this.viewer.hulls) if (!before.equals(now)) return true;
    return false;
  }

  sentMovement(movement: Movement): void {
    const { tick } = this.realm.tables;
    this.settings.push({ tick, movement });
    this.forgetSettingsBefore(tick - MAX_SETTINGS_DELAY_TICKS);
  }

  /** Steps with the settings that the client predicted with, so that a change of speed needs no correction. */
  step({ command, seenTick }: CommandInput): void {
    const { tables } = this.realm;
    this.lag.measure(tables.tick - seenTick);
    this.forgetSettingsBefore(Math.max(seenTick, tables.tick - MAX_SETTINGS_DELAY_TICKS));
    const current = tables.physics.bodies.movements[this.viewer.player.slot];
    // A stalled client is sent nothing, and must not keep old settings by staying so.
    const isCurrentUnsent = this.viewer.movement !== current && seenTick < tables.tick - MAX_SETTINGS_DELAY_TICKS;
    this.run(command, isCurrentUnsent ? current : (this.settings[0]?.movement ?? current));
  }

  idle(): void {
    const { frameId, yaw, pitch } = this.lastCommand;
    this.run({ ...IDLE_COMMAND, frameId, yaw, pitch }, undefined);
  }

  request(input: Exclude<Input, CommandInput>): void {
    const { deeds } = this.realm;
    const { mail, player } = this.viewer;
    const reply = (text: unknown): unknown => typeof text === "string" && writeNotice(mail, text);
    const dropped = this.spam.check(input.type === "intent" ? input.intent : undefined, player.profile.steps);
    if (input.type === "intent") {
      const act = (): string | undefined =>
        deeds.act(player, input.intent, this.rewind.pastOf(this.viewer, input.moment, this.lag, this.lastStep));
      const refusal = dropped ?? act();
      if (refusal !== undefined) this.monitor.refusedAction(input.intent.action.name, refusal);
      writeResult(mail, refusal);
    } else if (dropped) reply("Too many commands are being sent.");
    else if (!this.hostCommand(input.line, player, reply)) reply(deeds.command(player, input.line));
  }

  private forgetSettingsBefore(tick: number): void {
    while (this.settings.length > 1 && this.settings[1].tick <= tick) this.settings.shift();
  }

  private run(command: Command, movement: Movement | undefined): void {
    this.lastCommand = command;
    const { tables, deeds } = this.realm;
    const { player } = this.viewer;
    this.lastStep.take(tables, player.slot, () => deeds.step(player, command, movement));
  }
}
