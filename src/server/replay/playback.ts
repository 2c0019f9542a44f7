import { split } from "../../schema/refit.ts";
import type { Command } from "../../world/command.ts";
import { pastFrom } from "../../world/past.ts";
import type { Realm } from "../realm.ts";
import { type Arrival, type Deed, unpackOutcome } from "./tape.ts";

function isArrival(deed: Deed): deed is Arrival {
  return deed.type === "chunk" || deed.type === "shelved" || deed.type === "outcome" || deed.type === "strain";
}

/** Steps a world with recorded deeds in place of clients and jobs. */
export class Playback {
  private readonly realm: Realm;
  private readonly note: (note: string) => void;
  /** The game's index of each recorded control, or -1. Undefined if they are the same. */
  private readonly controls: readonly number[] | undefined;

  constructor(realm: Realm, recordedControls: readonly string[], note: (note: string) => void) {
    const controls = recordedControls.map((name) => realm.tables.game.controls.find(name)?.index ?? -1);
    this.realm = realm;
    this.note = note;
    this.controls = controls.every((index, at) => index === at) ? undefined : controls;
  }

  play(deeds: readonly Deed[]): void {
    const { simulation, tables } = this.realm;
    tables.outbox.take();
    simulation.step({
      admitArrivals: () => {
        for (const deed of deeds) if (isArrival(deed)) this.admit(deed);
      },
      takeInput: () => {
        for (const deed of deeds) if (!isArrival(deed)) this.take(deed);
      },
    });
  }

  private admit(deed: Arrival): void {
    const { deeds, simulation, tables } = this.realm;
    if (deed.type === "chunk") deeds.loadChunk(deed.place, deed.record);
    else if (deed.type === "shelved") deeds.unshelve(deed.key, deed.record);
    else if (deed.type === "strain") deeds.setStrain(deed.level);
    else if (deed.packed === undefined) this.note(`An outside result at tick ${tables.tick} could not be recorded.`);
    else if (simulation.externals.isPending(deed.number)) deeds.settle(deed.number, unpackOutcome(deed.packed));
    else this.note("Some outside results are left out, because the replay did not ask for them.");
  }

  private take(deed: Exclude<Deed, Arrival>): void {
    const { deeds, tables } = this.realm;
    if (deed.type === "join") {
      this.realm.simulation.guard("joining", () => deeds.join(deed));
      return;
    }
    const player = tables.players.get(deed.id);
    if (player === undefined) return;
    if (deed.type === "step") deeds.step(player, this.translate(deed.command), deed.movement);
    else if (deed.type === "takeOver") deeds.takeOver(player, deed.isAdmin);
    else if (deed.type === "leave") deeds.leave(player);
    else if (deed.type === "line") deeds.command(player, deed.line);
    else {
      const past = pastFrom(tables, deed.sighting);
      const action = tables.game.actions.find(deed.action);
      if (action)
        deeds.act(player, { action, args: split(action.type, deed.args).value as object, claim: deed.claim }, past);
      else this.note(`The action "${deed.action}" is left out, because the game no longer has it.`);
    }
  }

  private translate(command: Command): Command {
    const { controls } = this;
    if (controls === undefined) return command;
    const held = controls.reduce(
      (bits, to, from) => (to >= 0 && command.held & (1 << from) ? bits | (1 << to) : bits),
      0,
    );
    const events = command.events.map(({ control, pressed }) => ({ control: controls[control], pressed }));
    return { ...command, held, events: events.filter(({ control }) => control >= 0) };
  }
}
