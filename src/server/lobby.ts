import { toTicks } from "../math/lattice.ts";
import type { Hello } from "../protocol/client-messages.ts";
import { encodeWelcome, NEEDS_CHARACTER } from "../protocol/server-messages.ts";
import { InputError } from "../schema/checks.ts";
import { Refusal, refuse } from "../world/action.ts";
import type { Player } from "../world/player.ts";
import type { Connection } from "./connection.ts";
import type { Credentials } from "./credentials.ts";
import { FrontDesk, type Identity } from "./front-desk.ts";
import { Lookups, NOT_YET } from "./lookups.ts";
import type { Monitor } from "./monitor.ts";
import { type HostCommand, Pilot } from "./pilot.ts";
import type { Realm } from "./realm.ts";
import type { Replication, Seat } from "./replication.ts";
import type { Rewind } from "./rewind.ts";
import { accountKey, readCharacter } from "./roster.ts";
import type { Keeper } from "./save/keeper.ts";
import { KEY } from "./save/keys.ts";
import { DamagedError, decodeRecord } from "./save/record.ts";
import type { Supply } from "./save/supply.ts";
import { Viewer } from "./viewer.ts";

const MAX_WAITING_CONNECTIONS = 4096;
/** The most that start to be identified in a tick, and the most that are seated. */
const JOINS_PER_TICK = 8;
/** When a proxy fails, everyone leaves at once. */
const LEAVES_PER_TICK = 32;
/** For the hello to come, and then again for its account to be checked. */
const PATIENCE_TICKS = toTicks(10);
const NO_HELLO = "No hello came in time.";
const FULL = "The server is full.";

export interface LobbyParts {
  readonly realm: Realm;
  readonly keeper: Keeper;
  readonly supply: Supply;
  readonly replication: Replication;
  readonly rewind: Rewind;
  readonly credentials: Credentials;
  readonly maxPlayers: number;
  readonly hostCommand: HostCommand;
  readonly monitor: Monitor;
}

interface Applicant {
  readonly connection: Connection;
  isBeingChecked: boolean;
  identity: Identity | undefined;
  dueTick: number;
}

/** Gives connections their characters, and takes them back. */
export class Lobby {
  /** In the order of their players' ids, which is the order that their inputs are taken in. */
  seats: Seat[] = [];
  waiting: Applicant[] = [];
  readonly frontDesk: FrontDesk;
  private readonly parts: LobbyParts;
  private readonly lookups: Lookups;
  /** The tick at which each seat whose connection was lost is given up. */
  private readonly keptUntil = new WeakMap<Seat, number>();

  constructor(parts: LobbyParts) {
    this.parts = parts;
    this.frontDesk = new FrontDesk(parts.realm.simulation, parts.credentials);
    this.lookups = new Lookups(parts.keeper, parts.realm.simulation.report);
  }

  add(connection: Connection): void {
    const dueTick = this.parts.realm.tables.tick + PATIENCE_TICKS;
    if (this.waiting.length === MAX_WAITING_CONNECTIONS) this.dropOldestSilent();
    if (this.waiting.length === MAX_WAITING_CONNECTIONS)
      connection.refuse("busy", "The server is busy. Try again in a moment.");
    else this.waiting.push({ connection, isBeingChecked: false, identity: undefined, dueTick });
  }

  takeInput(): void {
    const leavers = this.removeLeavers(LEAVES_PER_TICK);
    if (this.waiting.length > 0) this.admitWaiting(leavers);
    for (const { connection, pilot } of this.seats) {
      connection.renewAllowance();
      connection.inputs.runTick(pilot);
    }
  }

  close(reason: string): void {
    for (const { connection } of [...this.waiting, ...this.seats]) connection.end(reason);
    this.removeLeavers(Infinity);
  }

  /** An honest client says hello at once, so connections that say nothing cannot keep it out. */
  private dropOldestSilent(): void {
    const index = this.waiting.findIndex(({ connection }) => !connection.hello || !connection.isOpen);
    if (index >= 0) this.waiting.splice(index, 1)[0].connection.refuse("handshake", NO_HELLO);
  }

  /** A character whose connection was lost stays in the world for a while, in case it is resumed. */
  private hasLeft(seat: Seat): boolean {
    const { tick, game } = this.parts.realm.tables;
    if (seat.connection.state !== "lost") return seat.connection.state === "ended";
    if (!this.keptUntil.has(seat)) this.keptUntil.set(seat, tick + toTicks(game.limits.resume));
    return tick >= (this.keptUntil.get(seat) as number);
  }

  /** Returns the ids of the characters that were put away. */
  private removeLeavers(most: number): number[] {
    const leavers = this.seats.filter((seat) => this.hasLeft(seat)).slice(0, most);
    for (const seat of leavers) {
      this.unseat(seat);
      this.parts.realm.deeds.leave(seat.viewer.player);
    }
    return leavers.map(({ viewer }) => viewer.player.id);
  }

  private unseat(seat: Seat): void {
    this.seats = this.seats.filter((each) => each !== seat);
    this.parts.replication.remove(seat.viewer);
    this.lookups.forget(KEY.characters + seat.viewer.player.id);
  }

  private admitWaiting(leavers: readonly number[]): void {
    const { tables, simulation } = this.parts.realm;
    let checks = 0;
    let joins = 0;
    this.waiting = this.waiting.filter((applicant) => {
      const { connection } = applicant;
      const { hello } = connection;
      if (hello && connection.isOpen && !applicant.isBeingChecked && checks++ < JOINS_PER_TICK) {
        applicant.isBeingChecked = true;
        applicant.dueTick = tables.tick + PATIENCE_TICKS;
        this.frontDesk.identify(connection, hello, (identity) => Object.assign(applicant, { identity }));
      }
      const { identity, isBeingChecked, dueTick } = applicant;
      if (!identity && tables.tick > dueTick && (!hello || isBeingChecked))
        connection.refuse("handshake", hello ? "The account was not checked in time." : NO_HELLO);
      if (!connection.isOpen) return false;
      if (!hello || !identity || joins === JOINS_PER_TICK) return true;
      try {
        if (!this.admit(connection, hello, identity, leavers)) return true;
      } catch (error) {
        const isMeantForPlayer = error instanceof Refusal || error instanceof InputError;
        if (!isMeantForPlayer) simulation.report(error, "joining");
        const fault =
          error instanceof DamagedError ? "This character's save is damaged." : "The game could not let you in.";
        const reason = isMeantForPlayer ? error.message : fault;
        // Being asked for a character is a step in joining.
        if (reason === NEEDS_CHARACTER) connection.end(reason);
        else connection.refuse(reason === FULL ? "full" : "character", reason);
      }
      joins++;
      return false;
    });
    if (this.waiting.length === 0) this.lookups.clear();
  }

  /** Returns false if the connection has to wait for its character, or for the hull that it is on. */
  private admit(connection: Connection, hello: Hello, identity: Identity, leavers: readonly number[]): boolean {
    const { realm, supply, maxPlayers } = this.parts;
    const { name, isAdmin, account } = identity;
    const link = account === undefined ? undefined : this.lookups.get(accountKey(account));
    if (link === NOT_YET) return false;
    const characterId = link ? decodeRecord<number>(link, "of this account") : identity.guestId;
    // A character stays away for a whole tick, so that viewers and areas see it go and meet it afresh.
    if (characterId !== undefined && leavers.includes(characterId)) return false;
    const playing = this.seats.find(({ viewer }) => viewer.player.id === characterId);
    if (playing && (hello.takesOver || account !== undefined || !playing.connection.isOpen)) {
      playing.connection.end("This character is now being played somewhere else.");
      this.unseat(playing);
      realm.deeds.takeOver(playing.viewer.player, isAdmin);
      connection.inputs.continueFrom(playing.connection.inputs);
      this.seat(connection, playing.viewer.player, true, playing.pilot);
      return true;
    }
    if (this.seats.length >= maxPlayers) refuse(FULL);
    const character = playing || characterId === undefined ? undefined : this.lookups.get(KEY.characters + characterId);
    if (character === NOT_YET || (character && supply.hail(readCharacter(character).frame))) return false;
    const joining = { character, name, account, isAdmin, choices: hello.choices, at: connection.options.at };
    realm.deeds.join(joining, (player) => {
      if (character === undefined) connection.inputs.awaitFirstCommand();
      this.seat(connection, player, playing !== undefined || character !== undefined, undefined);
    });
    return true;
  }

  private seat(connection: Connection, player: Player, wasTokenValid: boolean, earlier: Pilot | undefined): void {
    const { realm, replication, credentials } = this.parts;
    const viewer = new Viewer(realm.tables, player);
    const { account } = player;
    this.lookups.forget(KEY.characters + player.id);
    if (account !== undefined) this.lookups.forget(accountKey(account));
    this.seats.push({ connection, viewer, pilot: new Pilot(this.parts, viewer, earlier) });
    this.seats.sort((a, b) => a.viewer.player.id - b.viewer.player.id);
    replication.add(viewer);
    // An account's character has no token, which would outlast the account's being closed.
    const token = account === undefined ? credentials.tokenFor(player.id) : "";
    connection.send(encodeWelcome({ entityId: player.id, token, wasTokenValid }));
  }
}
