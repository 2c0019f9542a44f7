import { FLAG } from "../physics/bodies.ts";
import type { Movement } from "../physics/movement.ts";
import type { OwnState } from "../protocol/own-state.ts";
import { MalformedError } from "../schema/bytes.ts";
import { type Command, IDLE_COMMAND, runCommand, turnTo } from "../world/command.ts";
import { type Undo, undoAll } from "../world/journal.ts";
import type { Player } from "../world/player.ts";
import type { Scene } from "../world/scene.ts";
import { contextFor, type Intent } from "../world/targeting.ts";
import { Easing } from "./easing.ts";

/** One use of an action, and what came of it. */
export interface Attempt {
  readonly action: string;
  status: "pending" | "accepted" | "refused";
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
}

/**
 * The inputs that the server has not answered, and their effect on the replica. Before each frame that effect is
 * undone, so that the frame applies to the server's own state, and afterwards what is still pending is done again.
 */
export class Prediction {
  readonly easing = new Easing();
  commandsPending = 0;
  intentsPending = 0;
  private readonly scene: Scene;
  private readonly player: Player;
  private pending: (PendingCommand | PendingIntent)[] = [];
  private commandsDone = 0;
  private lastDone = IDLE_COMMAND;
  private undo: Undo[] = [];

  constructor(scene: Scene, player: Player, own: OwnState) {
    this.scene = scene;
    this.player = player;
    scene.tables.physics.bodies.setFlag(player.slot, FLAG.commanded, true);
    this.easing.jumpTo(own.position);
  }

  step(entry: PendingCommand): void {
    const wasGrounded = this.player.grounded;
    this.pending.push(entry);
    this.commandsPending++;
    this.player.profile.steps++;
    this.run(entry);
    this.easing.stepped(this.player.position, wasGrounded && this.player.grounded);
  }

  act(entry: PendingIntent): void {
    this.pending.push(entry);
    this.intentsPending++;
    this.run(entry);
    this.easing.corrected(this.player.position);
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
    for (const entry of this.pending) this.run(entry);
    return this.easing.corrected(this.player.position);
  }

  private run(entry: PendingCommand | PendingIntent): void {
    const { scene, player } = this;
    if ("command" in entry) {
      runCommand(scene.tables, player.slot, entry.command, entry.movement);
      player.profile.held = entry.command.held;
    } else if (entry.intent.action.predicted) {
      const { intent } = entry;
      try {
        const steps = scene.tables.journal.transact(() =>
          intent.action.run?.(contextFor(scene, undefined, player, intent)),
        );
        this.undo = this.undo.concat(steps);
      } catch {
        // The replica may lack something that the action needs. It predicts nothing then, and the server decides.
      }
      scene.tables.outbox.take();
    }
  }
}
