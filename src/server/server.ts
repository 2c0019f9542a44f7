import { toTicks } from "../math/lattice.ts";
import type { Hello } from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { encodeWelcome } from "../protocol/server-messages.ts";
import { checkFunction, checkInteger, checkObject, checkPosition, InputError } from "../schema/checks.ts";
import { Refusal, refuse } from "../world/action.ts";
import type { Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import type { Player } from "../world/player.ts";
import { type Rules, rulesFor } from "../world/rules.ts";
import { type ErrorReporter, Simulation } from "../world/simulation.ts";
import type { TerrainJobs } from "../world/terrain-jobs.ts";
import type { World } from "../world/world.ts";
import { Connection, type ConnectOptions } from "./connection.ts";
import { Credentials } from "./credentials.ts";
import { Pilot } from "./pilot.ts";
import { Replication, type Seat } from "./replication.ts";
import { Roster } from "./roster.ts";
import { Viewer } from "./viewer.ts";
import { Visibility } from "./visibility.ts";

const DEFAULT_MAX_PLAYERS = 2000;
const MAX_WAITING_CONNECTIONS = 4096;
const JOINS_PER_TICK = 8;
const HELLO_TICKS = toTicks(10);

export interface ServerOptions<N extends Names = Names> {
  rules?: Rules<N> | undefined;
  seed: number;
  jobs: TerrainJobs;
  /** At least 16 random bytes. Guests' tokens are signed with it. */
  secret: Uint8Array;
  /** A client that presents this is an admin. Without it, none can. */
  adminKey?: string | undefined;
  /** 2,000 by default. */
  maxPlayers?: number | undefined;
  onError: ErrorReporter;
}

/** An authoritative world and its clients. It has no clock and no socket: its host calls `tick` and `connect`. */
export class Server<N extends Names = Names> {
  readonly world: World<N>;
  private readonly simulation: Simulation;
  private readonly credentials: Credentials;
  private readonly roster: Roster;
  private readonly visibility: Visibility;
  private readonly replication: Replication;
  private readonly maxPlayers: number;
  private waiting: Connection[] = [];
  /** In the order of their players' ids, which is the order that their inputs are taken in. */
  private seats: Seat[] = [];

  constructor(game: Game<N>, options: ServerOptions<N>) {
    checkFunction(checkObject(options, "Server").onError, "onError");
    checkFunction(options.jobs?.generate, "jobs.generate");
    this.credentials = new Credentials(options.secret, options.adminKey);
    this.maxPlayers = checkInteger(options.maxPlayers ?? DEFAULT_MAX_PLAYERS, "maxPlayers", 1, 100_000);
    this.simulation = new Simulation(rulesFor(game, options.rules), options.seed, options.jobs, options.onError);
    this.world = this.simulation.world as unknown as World<N>;
    this.roster = new Roster(this.simulation);
    this.visibility = new Visibility(this.simulation);
    this.replication = new Replication(this.simulation, this.visibility);
  }

  /** Takes a new link. Pass the endpoint what arrives on it. */
  connect(link: Link, options: ConnectOptions = {}): Endpoint {
    const { game, tick } = this.simulation.tables;
    if (options.at !== undefined) checkPosition(options.at, "at");
    const connection = new Connection(game, link, options, tick);
    if (this.waiting.length === MAX_WAITING_CONNECTIONS) connection.end("The server is busy. Try again in a moment.");
    else this.waiting.push(connection);
    return connection;
  }

  /** Call 30 times a second. */
  tick(): void {
    this.simulate();
    this.replicate();
  }

  /** The first half of `tick`: takes inputs and steps the world. */
  simulate(): void {
    this.simulation.step(() => this.takeInput());
  }

  /** The second half of `tick`: sends each client its frame. Call it once after each `simulate`. */
  replicate(): void {
    this.replication.send(this.seats);
  }

  /** Says goodbye to every client, and puts their characters away. */
  close(reason = "The server has stopped."): void {
    for (const connection of [...this.waiting, ...this.seats.map((seat) => seat.connection)]) connection.end(reason);
    this.removeClosed();
  }

  private takeInput(): void {
    const leavers = this.removeClosed();
    if (this.waiting.length > 0) this.admitWaiting(leavers);
    for (const { connection, pilot } of this.seats) {
      connection.messagesThisTick = 0;
      connection.inputs.runTick(pilot);
    }
  }

  /** Returns the ids of the characters that were put away. */
  private removeClosed(): number[] {
    const closed = this.seats.filter(({ connection }) => !connection.isOpen);
    for (const seat of closed) {
      this.unseat(seat);
      this.roster.leave(seat.viewer.player);
    }
    return closed.map(({ viewer }) => viewer.player.id);
  }

  private unseat(seat: Seat): void {
    this.seats = this.seats.filter((each) => each !== seat);
    this.replication.remove(seat.viewer);
    seat.pilot.letGo();
  }

  private admitWaiting(leavers: readonly number[]): void {
    let joins = 0;
    this.waiting = this.waiting.filter((connection) => {
      const { hello, openedTick } = connection;
      if (hello === undefined && this.world.tick - openedTick > HELLO_TICKS) connection.end("No hello came in time.");
      if (!connection.isOpen) return false;
      if (hello === undefined || joins++ >= JOINS_PER_TICK) return true;
      const characterId = this.credentials.characterOf(hello.token);
      // A character stays away for a whole tick, so that viewers and areas see it go and meet it afresh.
      if (characterId !== undefined && leavers.includes(characterId)) return true;
      try {
        this.admit(connection, hello, characterId);
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof InputError)) throw error;
        connection.end(error.message);
      }
      return false;
    });
  }

  private admit(connection: Connection, hello: Hello, characterId: number | undefined): void {
    const { tables, guard } = this.simulation;
    const taken = hello.takesOver ? this.seats.find(({ viewer }) => viewer.player.id === characterId) : undefined;
    if (taken) {
      taken.connection.end("This character is now being played somewhere else.");
      this.unseat(taken);
      connection.inputs.continueFrom(taken.connection.inputs);
      this.seat(connection, hello, taken.viewer.player, true);
      return;
    }
    if (this.seats.length >= this.maxPlayers) refuse("The server is full.");
    const { player, isNew } = this.roster.enter(characterId, hello.name, connection.options.at);
    if (isNew) connection.inputs.awaitFirstCommand();
    this.seat(connection, hello, player, characterId !== undefined);
    tables.events.deliver("join", { player, isNew }, guard);
  }

  private seat(connection: Connection, hello: Hello, player: Player, wasTokenValid: boolean): void {
    const viewer = new Viewer(this.simulation.tables, player);
    player.profile.hasAdminKey = connection.options.admin === true || this.credentials.isAdminKey(hello.adminKey);
    this.seats.push({ connection, viewer, pilot: new Pilot(this.simulation, this.visibility, viewer) });
    this.seats.sort((a, b) => a.viewer.player.id - b.viewer.player.id);
    this.replication.add(viewer);
    connection.send(encodeWelcome({ entityId: player.id, token: this.credentials.tokenFor(player.id), wasTokenValid }));
  }
}
