import { FLAG } from "../physics/bodies.ts";
import type { Movement } from "../physics/movement.ts";
import { CUSHION_COMMANDS } from "../protocol/client-messages.ts";
import type { OwnState } from "../protocol/own-state.ts";
import { MalformedError } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import { type Command, IDLE_COMMAND, runCommand, turnTo } from "../world/command.ts";
import { type Undo, undoAll } from "../world/journal.ts";
import { LastStep, type Past, pastFrom, type Sighting } from "../world/past.ts";
import type { Player } from "../world/player.ts";
import type { Scene } from "../world/scene.ts";
import { contextFor, type Intent } from "../world/targeting.ts";
import { Easing } from "./easing.ts";

/** With no word from the server for two seconds, hulls stop where they are. */
const MAX_HULL_TICKS_AHEAD = 60;

/** One use of an action, and what came of it. */
export interface Attempt {
  readonly action: string;
  /** One that is "dropped" was spam, and was never sent. */
  status: "pending" | "accepted" | "refused" | "dropped";
  reason: string | undefined;
}

export interface PendingCommand {
  readonly command: Command;
  /** The settings that it was predicted with, which the server uses too. */
  readonly movement: Movement;
}

export interface PendingIntent {
  readonly intent: Intent;
  readonly attempt: Attempt;
  /** What the player saw. After its first run, only the part of that which it used. */
  past: Past | Sighting;
}

/**
 * The inputs that the server has not answered, and their effect on the replica. Before each frame that effect is
 * undone, so that the frame applies to the server's own state, and afterwards what is still pending is done again.
 */
export class Prediction {
  readonly easing: Easing;
  commandsPending = 0;
  intentsPending = 0;
  private readonly scene: Scene;
  readonly player: Player;
  readonly lastStep = new LastStep();
  private pending: (PendingCommand | PendingIntent)[] = [];
  private commandsDone = 0;
  private lastDone = IDLE_COMMAND;
  /** How far the hulls are stepped beyond the newest frame. */
  ticksAhead = 0;
  /** How many frames in a row have answered no command. */
  private starvedFrames = 0;
  private undo: Undo[] = [];

  constructor(scene: Scene, player: Player, own: OwnState) {
    this.scene = scene;
    this.player = player;
    scene.tables.physics.bodies.setFlag(player.slot, FLAG.commanded, true);
    this.easing = new Easing(this.home, own.position);
  }

  get home(): Frame {
    return this.scene.tables.space.frameOf(this.player.slot);
  }

  step(entry: PendingCommand): void {
    const wasGrounded = this.player.grounded;
    this.pending.push(entry);
    this.commandsPending++;
    this.player.profile.steps++;
    this.stepHulls();
    this.run(entry);
    this.easing.stepped(this.home, this.player.localPosition, wasGrounded && this.player.grounded);
  }

  act(entry: PendingIntent): void {
    this.pending.push(entry);
    this.intentsPending++;
    this.run(entry);
    this.easing.corrected(this.home, this.player.localPosition);
  }

  rewind(): void {
    undoAll(this.undo);
    this.undo = [];
  }

  /** Takes the oldest unanswered intent off the list. */
  answer(): PendingIntent {
    const index = this.pending.findIndex((entry) => "intent" in entry);
    if (index < 0) throw new MalformedError("it answers an action that was never sent");
    this.intentsPending--;
    return this.pending.splice(index, 1)[0] as PendingIntent;
  }

  /** Starts from the server's state and replays what is pending. Returns how far off the prediction was. */
  replay(own: OwnState): number {
    this.starvedFrames = own.commandsDone === this.commandsDone ? this.starvedFrames + 1 : 0;
    this.pending = this.pending.filter((entry) => {
      if (!("command" in entry) || this.commandsDone === own.commandsDone) return true;
      this.commandsDone++;
      this.commandsPending--;
      this.lastDone = entry.command;
      return false;
    });
    own.applyTo(this.scene.tables, this.player.slot);
    turnTo(this.scene.tables, this.player.slot, this.lastDone);
    this.player.profile.held = this.lastDone.held;
    this.ticksAhead = 0;
    // Commands that are held up will be hurried through in one tick, so they do not put the hulls further ahead.
    let hurried = this.starvedFrames - CUSHION_COMMANDS;
    for (const entry of this.pending) {
      if ("command" in entry && hurried-- <= 0) this.stepHulls();
      this.run(entry);
    }
    return this.easing.corrected(this.home, this.player.localPosition);
  }

  /** Each command is expected to meet the server one tick after the last, with the hulls one tick further on. */
  private stepHulls(): void {
    const { physics, space } = this.scene.tables;
    physics.bodies.setFlag(this.player.slot, FLAG.stepped, false);
    if (++this.ticksAhead <= MAX_HULL_TICKS_AHEAD) physics.stepHulls();
    else for (const frame of space.hulls.all) frame.before.copy(frame.now);
  }

  private run(entry: PendingCommand | PendingIntent): void {
    const { scene, player } = this;
    const { tables } = scene;
    if ("command" in entry) {
      this.lastStep.take(tables, player.slot, () => runCommand(tables, player.slot, entry.command, entry.movement));
      player.profile.held = entry.command.held;
    } else if (entry.intent.action.predicted) {
      const { intent, past } = entry;
      const act = (): Undo[] =>
        tables.journal.transact(() => intent.action.run?.(contextFor(scene, undefined, player, intent)));
      try {
        const steps =
          "view" in past
            ? tables.hindsight.within(pastFrom(tables, past), act)
            : tables.hindsight.within(past, act, (sighting) => Object.assign(entry, { past: sighting }));
        this.undo = this.undo.concat(steps);
      } catch {
        // The replica may lack something that the action needs. It predicts nothing then, and the server decides.
      }
      scene.tables.outbox.take();
    }
  }
}
