import { toTicks } from "../math/lattice.ts";
import type { Hello } from "../protocol/client-messages.ts";
import { encodeWelcome } from "../protocol/server-messages.ts";
import { InputError } from "../schema/checks.ts";
import { Refusal, refuse } from "../world/action.ts";
import type { Player } from "../world/player.ts";
import type { Connection } from "./connection.ts";
import type { Credentials } from "./credentials.ts";
import { type HostCommand, Pilot } from "./pilot.ts";
import type { Realm } from "./realm.ts";
import type { Replication, Seat } from "./replication.ts";
import { readCharacter } from "./roster.ts";
import type { Keeper } from "./save/keeper.ts";
import { KEY } from "./save/keys.ts";
import { DamagedError } from "./save/record.ts";
import type { Supply } from "./save/supply.ts";
import { Viewer } from "./viewer.ts";

const MAX_WAITING_CONNECTIONS = 4096;
const JOINS_PER_TICK = 8;
const HELLO_TICKS = toTicks(10);
const NOT_YET = Symbol("not yet");

export interface LobbyParts {
  readonly realm: Realm;
  readonly keeper: Keeper;
  readonly supply: Supply;
  readonly replication: Replication;
  readonly credentials: Credentials;
  readonly maxPlayers: number;
  readonly hostCommand: HostCommand;
}

/** A character's record on its way from the store. */
interface Lookup {
  record: Uint8Array | undefined | typeof NOT_YET;
  hasFailed: boolean;
}

/** Gives connections their characters, and takes them back. */
export class Lobby {
  /** In the order of their players' ids, which is the order that their inputs are taken in. */
  seats: Seat[] = [];
  private readonly parts: LobbyParts;
  private waiting: Connection[] = [];
  /** By character. An entry goes when its character enters or leaves, so none is ever out of date. */
  private readonly lookups = new Map<number, Lookup>();

  constructor(parts: LobbyParts) {
    this.parts = parts;
  }

  add(connection: Connection): void {
    if (this.waiting.length === MAX_WAITING_CONNECTIONS) connection.end("The server is busy. Try again in a moment.");
    else this.waiting.push(connection);
  }

  takeInput(): void {
    const leavers = this.removeClosed();
    if (this.waiting.length > 0) this.admitWaiting(leavers);
    for (const { connection, pilot } of this.seats) {
      connection.messagesThisTick = 0;
      connection.inputs.runTick(pilot);
    }
  }

  close(reason: string): void {
    for (const connection of [...this.waiting, ...this.seats.map((seat) => seat.connection)]) connection.end(reason);
    this.removeClosed();
  }

  /** Returns the ids of the characters that were put away. */
  private removeClosed(): number[] {
    const closed = this.seats.filter(({ connection }) => !connection.isOpen);
    for (const seat of closed) {
      this.unseat(seat);
      this.parts.realm.deeds.leave(seat.viewer.player);
    }
    return closed.map(({ viewer }) => viewer.player.id);
  }

  private unseat(seat: Seat): void {
    this.seats = this.seats.filter((each) => each !== seat);
    this.parts.replication.remove(seat.viewer);
    this.lookups.delete(seat.viewer.player.id);
  }

  private admitWaiting(leavers: readonly number[]): void {
    const { realm, credentials } = this.parts;
    let joins = 0;
    this.waiting = this.waiting.filter((connection) => {
      const { hello, openedTick } = connection;
      if (hello === undefined && realm.tables.tick - openedTick > HELLO_TICKS) connection.end("No hello came in time.");
      if (!connection.isOpen) return false;
      if (hello === undefined || joins++ >= JOINS_PER_TICK) return true;
      const characterId = credentials.characterOf(hello.token);
      // A character stays away for a whole tick, so that viewers and areas see it go and meet it afresh.
      if (characterId !== undefined && leavers.includes(characterId)) return true;
      try {
        return !this.admit(connection, hello, characterId);
      } catch (error) {
        if (error instanceof DamagedError) realm.simulation.report(error, "loading");
        else if (!(error instanceof Refusal || error instanceof InputError)) throw error;
        connection.end(error instanceof DamagedError ? "This character's save is damaged." : error.message);
        return false;
      }
    });
    if (this.waiting.length === 0) this.lookups.clear();
  }

  /** Returns false if the connection has to wait for its character, or for the hull that it is on. */
  private admit(connection: Connection, hello: Hello, characterId: number | undefined): boolean {
    const { realm, credentials, supply, maxPlayers } = this.parts;
    const isAdmin = connection.options.admin === true || credentials.isAdminKey(hello.adminKey);
    const playing = this.seats.find(({ viewer }) => viewer.player.id === characterId);
    if (playing && hello.takesOver) {
      playing.connection.end("This character is now being played somewhere else.");
      this.unseat(playing);
      realm.deeds.takeOver(playing.viewer.player, isAdmin);
      connection.inputs.continueFrom(playing.connection.inputs);
      this.seat(connection, playing.viewer.player, true);
      return true;
    }
    if (this.seats.length >= maxPlayers) refuse("The server is full.");
    const character = playing || characterId === undefined ? undefined : this.lookUp(characterId);
    if (character === NOT_YET || (character && supply.hail(readCharacter(character).frame))) return false;
    realm.deeds.join({ character, name: hello.name, at: connection.options.at, isAdmin }, (player) => {
      if (character === undefined) connection.inputs.awaitFirstCommand();
      this.seat(connection, player, playing !== undefined || character !== undefined);
    });
    return true;
  }

  private lookUp(characterId: number): Lookup["record"] {
    const { keeper, realm } = this.parts;
    const known = this.lookups.get(characterId);
    const lookup = known ?? { record: NOT_YET, hasFailed: false };
    const key = KEY.characters + characterId;
    this.lookups.set(characterId, lookup);
    if (known === undefined) {
      keeper.read(
        [key],
        (found) => {
          lookup.record = found.get(key);
        },
        (error) => {
          lookup.hasFailed = true;
          realm.simulation.report(error, "loading");
        },
      );
    }
    if (!lookup.hasFailed) return lookup.record;
    this.lookups.delete(characterId);
    return refuse("This character could not be loaded. Try again in a moment.");
  }

  private seat(connection: Connection, player: Player, wasTokenValid: boolean): void {
    const { realm, replication, credentials, hostCommand } = this.parts;
    const viewer = new Viewer(realm.tables, player);
    this.lookups.delete(player.id);
    this.seats.push({ connection, viewer, pilot: new Pilot(realm, viewer, hostCommand) });
    this.seats.sort((a, b) => a.viewer.player.id - b.viewer.player.id);
    replication.add(viewer);
    connection.send(encodeWelcome({ entityId: player.id, token: credentials.tokenFor(player.id), wasTokenValid }));
  }
}
