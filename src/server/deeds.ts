import type { Located } from "../math/cell-map.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Movement } from "../physics/movement.ts";
import type { ChunkBlocks } from "../voxel/chunk.ts";
import { COOLING_DOWN, cooldownOf, isReady, Refusal, refuse, startCooldown } from "../world/action.ts";
import { type Command, IDLE_COMMAND, runCommand } from "../world/command.ts";
import type { Outcome } from "../world/externals.ts";
import type { Past, Sighting } from "../world/past.ts";
import type { Player } from "../world/player.ts";
import type { Simulation } from "../world/simulation.ts";
import { runSlashCommand } from "../world/slash-commands.ts";
import { contextFor, type Intent, NOT_THERE } from "../world/targeting.ts";
import { packOutcome, type Tape } from "./replay/tape.ts";
import type { Roster } from "./roster.ts";
import type { GroundSection } from "./save/ground-section.ts";
import type { Shelf } from "./save/shelf.ts";
import type { Visibility } from "./visibility.ts";

interface Parts {
  readonly ground: GroundSection;
  readonly shelf: Shelf;
  readonly roster: Roster;
  readonly visibility: Visibility;
}

export interface Joining {
  /** The record of the character to play, or undefined for a new one. */
  readonly character: Uint8Array | undefined;
  readonly name: string;
  readonly account: string | undefined;
  /** As the hello has them. */
  readonly choices: string;
  readonly at: ReadonlyVec3 | undefined;
  readonly isAdmin: boolean;
}

/**
 * The only ways in which anything outside changes a world. Each is put on the tape and then done, so a replay that
 * calls the same methods gets the same world.
 */
export class Deeds {
  tape: Tape | undefined;
  private readonly simulation: Simulation;
  private readonly parts: Parts;

  constructor(simulation: Simulation, parts: Parts) {
    this.simulation = simulation;
    this.parts = parts;
  }

  /** A chunk that is new from the generator comes with its `blocks`. */
  loadChunk(place: Located, record: Uint8Array, blocks?: ChunkBlocks): void {
    this.tape?.add({ type: "chunk", place, record });
    this.simulation.guard("loading", () => this.parts.ground.admit(place, record, blocks));
  }

  unshelve(key: string, record: Uint8Array | undefined): void {
    this.tape?.add({ type: "shelved", key, record });
    this.simulation.guard("loading", () => this.parts.shelf.admit(key, record));
  }

  settle(number: number, outcome: Outcome): void {
    this.tape?.add({ type: "outcome", number, packed: packOutcome(outcome) });
    this.simulation.guard("external", () => this.simulation.externals.settle(number, outcome));
  }

  setStrain(level: number): void {
    this.tape?.add({ type: "strain", level });
    this.simulation.strain = level;
  }

  /** Throws a `Refusal` before it changes anything. `seat` is called before the game hears of the player. */
  join(joining: Joining, seat?: (player: Player) => void): void {
    const { tables, guard } = this.simulation;
    const { player, choices } = this.parts.roster.enter(joining);
    this.tape?.add({ type: "join", ...joining });
    seat?.(player);
    tables.events.deliver("join", { player, isNew: joining.character === undefined, choices }, guard);
  }

  /** Another connection takes the character. */
  takeOver(player: Player, isAdmin: boolean): void {
    this.tape?.add({ type: "takeOver", id: player.id, isAdmin });
    this.raiseControls(player, IDLE_COMMAND);
    player.profile.hasAdminKey = isAdmin;
  }

  leave(player: Player): void {
    const { tables, guard } = this.simulation;
    this.tape?.add({ type: "leave", id: player.id });
    this.raiseControls(player, IDLE_COMMAND);
    tables.events.deliver("leave", { player }, guard);
    this.parts.roster.leave(player);
  }

  /** `movement` is the player's own unless their client knew of other settings. */
  step(player: Player, command: Command, movement?: Movement): void {
    const { tables } = this.simulation;
    const own = tables.physics.bodies.movements[player.slot];
    this.tape?.addStep(player.id, command, movement === own ? undefined : movement);
    player.profile.steps++;
    runCommand(tables, player.slot, command, movement ?? own);
    if (command.events.length > 0 || command.held !== player.profile.held) this.raiseControls(player, command);
  }

  /** Returns why it was refused, if it was. The tape gets what it used of the past, as a replay has no history. */
  act(player: Player, intent: Intent, past: Past): string | undefined {
    const { world, rules, tables } = this.simulation;
    const { action, claim } = intent;
    const run = (): void => {
      if (!isReady(player.profile, action)) refuse(COOLING_DOWN);
      const target =
        action.target?.entities && claim && "entityId" in claim ? tables.entity(claim.entityId) : undefined;
      if (target && !this.parts.visibility.canSee(player, target.slot)) refuse(NOT_THERE);
      const cooldownTicks = cooldownOf(action, player);
      const context = contextFor(world, world, player, intent);
      action.run?.(context);
      rules.actions.get(action.name)?.(world, context);
      startCooldown(player.profile, action, cooldownTicks);
    };
    const keep = (sighting: Sighting): void => this.tape?.addAct(player.id, intent, sighting);
    return tables.hindsight.within(past, () => this.attempt(`actions.${action.name}`, player, run), this.tape && keep);
  }

  /** Runs a slash command, and returns its reply. */
  command(player: Player, line: string): unknown {
    const { rules, world } = this.simulation;
    let reply: unknown;
    this.tape?.add({ type: "line", id: player.id, line });
    const refusal = this.attempt("commands", player, () => {
      reply = runSlashCommand(rules, world, player, line);
    });
    return refusal ?? reply;
  }

  /** Presses and releases always alternate, even where the commands between two were discarded. */
  private raiseControls(player: Player, { events, held }: Command): void {
    const { tables, guard } = this.simulation;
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

  /** Makes a change whole or not at all. Returns why not, in words for the player. */
  private attempt(where: string, player: Player, change: () => void): string | undefined {
    try {
      this.simulation.tables.journal.transact(change);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      this.simulation.report(error, where, `${player.kind} ${player.id}`);
      return "the game could not do that";
    }
  }
}
