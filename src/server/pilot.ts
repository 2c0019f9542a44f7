import { toTicks } from "../math/lattice.ts";
import type { Movement } from "../physics/movement.ts";
import { writeNotice, writeResult } from "../protocol/server-messages.ts";
import { COOLING_DOWN, isReady, Refusal, refuse, startCooldown } from "../world/action.ts";
import { type Command, IDLE_COMMAND, runCommand } from "../world/command.ts";
import type { Simulation } from "../world/simulation.ts";
import { runSlashCommand } from "../world/slash-commands.ts";
import { contextFor, type Intent, NOT_THERE } from "../world/targeting.ts";
import type { CommandInput, Input, InputTaker } from "./input-queue.ts";
import type { Viewer } from "./viewer.ts";
import type { Visibility } from "./visibility.ts";

/** New movement settings wait for the client to hear of them, but no longer than this. */
const MAX_SETTINGS_DELAY_TICKS = toTicks(0.7);

/** Carries out one player's inputs in the world. */
export class Pilot implements InputTaker {
  private readonly simulation: Simulation;
  private readonly visibility: Visibility;
  private readonly viewer: Viewer;
  private lastCommand = IDLE_COMMAND;
  /** The settings sent to the client and the tick of each, oldest first. The first is the one in force. */
  private readonly settings: { tick: number; movement: Movement }[] = [];

  constructor(simulation: Simulation, visibility: Visibility, viewer: Viewer) {
    this.simulation = simulation;
    this.visibility = visibility;
    this.viewer = viewer;
  }

  get seesMovingHull(): boolean {
    for (const { before, now } of this.viewer.hulls) if (!before.equals(now)) return true;
    return false;
  }

  sentMovement(movement: Movement): void {
    const { tick } = this.simulation.tables;
    this.settings.push({ tick, movement });
    this.forgetSettingsBefore(tick - MAX_SETTINGS_DELAY_TICKS);
  }

  /** Steps with the settings that the client predicted with, so that a change of speed needs no correction. */
  step({ command, seenTick }: CommandInput): void {
    const { tables } = this.simulation;
    this.forgetSettingsBefore(Math.max(seenTick, tables.tick - MAX_SETTINGS_DELAY_TICKS));
    const current = tables.physics.bodies.movements[this.viewer.player.slot];
    // A stalled client is sent nothing, and must not keep old settings by staying so.
    const isCurrentUnsent = this.viewer.movement !== current && seenTick < tables.tick - MAX_SETTINGS_DELAY_TICKS;
    this.run(command, isCurrentUnsent ? current : (this.settings[0]?.movement ?? current));
  }

  idle(): void {
    const { frameId, yaw, pitch } = this.lastCommand;
    this.run(
      { ...IDLE_COMMAND, frameId, yaw, pitch },
      this.simulation.tables.physics.bodies.movements[this.viewer.player.slot],
    );
  }

  request(input: Exclude<Input, CommandInput>): void {
    const { rules, world } = this.simulation;
    const { mail, player } = this.viewer;
    if (input.type === "intent") {
      const refusal = this.attempt(`actions.${input.intent.action.name}`, () => this.act(input.intent));
      writeResult(mail, refusal);
      return;
    }
    let reply: unknown;
    const refusal = this.attempt("commands", () => {
      reply = runSlashCommand(rules.commands, world, player, input.line);
    });
    const text = refusal ?? reply;
    if (typeof text === "string") writeNotice(mail, text);
  }

  /** Releases whatever is held, as when the player leaves. */
  letGo(): void {
    this.raiseControls(IDLE_COMMAND);
  }

  private forgetSettingsBefore(tick: number): void {
    while (this.settings.length > 1 && this.settings[1].tick <= tick) this.settings.shift();
  }

  private run(command: Command, movement: Movement): void {
    const { player } = this.viewer;
    this.lastCommand = command;
    player.profile.steps++;
    runCommand(this.simulation.tables, player.slot, command, movement);
    if (command.events.length > 0 || command.held !== player.profile.held) this.raiseControls(command);
  }

  /** Presses and releases always alternate, even where the commands between two were discarded. */
  private raiseControls({ events, held }: Command): void {
    const { tables, guard } = this.simulation;
    const { player } = this.viewer;
    const controls = tables.game.controls.all;
    const settling = controls.map(({ index }) => ({ control: index, pressed: (held & (1 << index)) !== 0 }));
    const ordered = [...events, ...settling].sort(
      (a, b) => controls[b.control].priority - controls[a.control].priority,
    );
    for (const { control, pressed } of ordered) {
      if (((player.profile.held & (1 << control)) !== 0) === pressed) continue;
      player.profile.held ^= 1 << control;
      tables.events.deliver(pressed ? "press" : "release", { player, control: controls[control].name }, guard);
    }
  }

  private act(intent: Intent): void {
    const { world, rules, tables } = this.simulation;
    const { player } = this.viewer;
    const { action, claim } = intent;
    if (!isReady(player.profile, action)) refuse(COOLING_DOWN);
    const target = action.target && claim && "entityId" in claim ? tables.entity(claim.entityId) : undefined;
    if (target && !this.visibility.canSee(player, target.slot)) refuse(NOT_THERE);
    const context = contextFor(world, world, player, intent);
    action.run?.(context);
    rules.actions.get(action.name)?.(world, context);
    startCooldown(player.profile, action);
  }

  /** Makes a change whole or not at all. Returns why not, in words for the player. */
  private attempt(where: string, change: () => void): string | undefined {
    try {
      this.simulation.tables.journal.transact(change);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      this.simulation.report(error, where);
      return "the game could not do that";
    }
  }
}
