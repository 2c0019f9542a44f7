import type { Endpoint, Link } from "../protocol/link.ts";
import { SERVER_STOPPED } from "../protocol/server-messages.ts";
import { checkFunction, checkInteger, checkName, checkObject, checkPosition, fail } from "../schema/checks.ts";
import type { Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import { type Rules, rulesFor } from "../world/rules.ts";
import { type ErrorReporter, MAX_STRAIN, type Outside } from "../world/simulation.ts";
import type { TerrainJobs } from "../world/terrain-jobs.ts";
import type { World } from "../world/world.ts";
import { Connection, type ConnectOptions } from "./connection.ts";
import { Credentials } from "./credentials.ts";
import { Lobby } from "./lobby.ts";
import { type Monitor, NO_MONITOR, type ServerStatus, Traffic } from "./monitor.ts";
import type { HostCommand } from "./pilot.ts";
import { headIn, Realm } from "./realm.ts";
import { Recorder, type RecordingOptions } from "./replay/recorder.ts";
import { Replication } from "./replication.ts";
import { Rewind } from "./rewind.ts";
import { Keeper } from "./save/keeper.ts";
import { KEY } from "./save/keys.ts";
import { Draft } from "./save/record.ts";
import { resumeWorld } from "./save/resume.ts";
import { readWorld, refuseToOpen, type SavedWorld } from "./save/saved-world.ts";
import { MemoryStore, type Store, worldIn } from "./save/store.ts";
import { Supply } from "./save/supply.ts";

const DEFAULT_MAX_PLAYERS = 2000;
export const DEFAULT_WORLD_NAME = "main";

export interface ServerOptions<N extends Names = Names> {
  rules?: Rules<N> | undefined;
  /** A new world's. 1 by default. A saved world has its own, and refuses another. */
  seed?: number | undefined;
  jobs: TerrainJobs;
  /** Where the world is kept. In memory by default. */
  store?: Store | undefined;
  /** The world's name in the store. "main" by default. */
  name?: string | undefined;
  /** At least 16 random bytes, new on each start. The tokens of new guests are signed with it, and it is saved. */
  secret: Uint8Array;
  /** A client that presents this is an admin. Without it, none can. */
  adminKey?: string | undefined;
  /** 2,000 by default. */
  maxPlayers?: number | undefined;
  /** False keeps no recording. */
  recording?: RecordingOptions | false | undefined;
  /** A digest of the game's source, which recordings carry. */
  code?: string | undefined;
  /** Sees each slash command first. If it returns true, neither the game nor the recording does. */
  hostCommand?: HostCommand | undefined;
  /** Told of each phase of a tick, and of each refusal. */
  monitor?: Monitor | undefined;
  onError: ErrorReporter;
  /** Told of saved data that the game does not declare, when saving recovers, and when the strain changes. */
  onWarning?: ((message: string) => void) | undefined;
}

function describeStrain(level: number): string {
  if (level === 0) return "The server is keeping up again.";
  return `The server is overloaded (strain ${level} of ${MAX_STRAIN}). Cells are sent, and far NPCs think, less often.`;
}

/** An authoritative world and its clients. It has no clock and no socket: its host calls `tick` and `connect`. */
export class Server<N extends Names = Names> {
  readonly world: World<N>;
  /** Whether the store had no such world. */
  readonly isNew: boolean;
  /** @internal */
  readonly realm: Realm;
  private readonly recorder: Recorder | undefined;
  private readonly keeper: Keeper;
  private readonly supply: Supply;
  private readonly replication: Replication;
  private readonly rewind: Rewind;
  private readonly lobby: Lobby;
  private readonly outside: Outside;
  private readonly monitor: Monitor;
  private readonly traffic = new Traffic();
  private closeReason: string | undefined;
  private hostStrain: number | undefined;

  private constructor(rules: Rules, options: ServerOptions<N>, store: Store, saved: SavedWorld | undefined) {
    const { recording = {}, onWarning: warn = () => {}, hostCommand = () => false, monitor = NO_MONITOR } = options;
    const maxPlayers = checkInteger(options.maxPlayers ?? DEFAULT_MAX_PLAYERS, "maxPlayers", 1, 100_000);
    const seed = saved ? headIn(saved.records).seed : (options.seed ?? 1);
    if (seed !== (options.seed ?? seed)) fail("seed", `the saved world has the seed ${seed}, and cannot take another`);
    const realm = new Realm({ rules, seed, warn, report: options.onError, whenSaved: () => this.keeper.saved() });
    const { simulation, deeds } = realm;
    this.realm = realm;
    this.monitor = monitor;
    simulation.phase = (name) => monitor.phase(name);
    this.world = simulation.world as unknown as World<N>;
    this.isNew = saved === undefined;
    this.recorder = recording === false ? undefined : new Recorder(realm, recording, options.code);
    const keeper = new Keeper(realm, store, this.recorder, warn);
    const replication = new Replication(simulation, realm.visibility, this.traffic.sent);
    const supply = new Supply(realm, keeper, {
      generate: (request, done) =>
        options.jobs.generate(request, (result) => {
          replication.chunks.noteGenerated(result);
          done(result);
        }),
    });
    this.replication = replication;
    this.keeper = keeper;
    this.supply = supply;
    keeper.onCapture = () => supply.capture();
    keeper.withoutCheckpoints(() => {
      if (saved) resumeWorld(realm, supply, saved);
      else for (const event of ["open", "start"] as const) simulation.begin(event);
    });
    const firstNewId = saved ? headIn(saved.records).next.id : 0;
    const credentials = new Credentials(saved?.secrets ?? [], [firstNewId, options.secret], options.adminKey);
    realm.ledger.store(KEY.secrets, Draft.of(credentials.secrets));
    const rewind = new Rewind(realm.tables, (viewer, slot, tick) => replication.wasSent(viewer, slot, tick));
    this.rewind = rewind;
    this.lobby = new Lobby({
      realm,
      keeper,
      supply,
      replication,
      rewind,
      credentials,
      maxPlayers,
      hostCommand,
      monitor,
    });
    this.outside = {
      admitArrivals: () => {
        if (this.hostStrain !== undefined && this.hostStrain !== simulation.strain) {
          deeds.setStrain(this.hostStrain);
          warn(describeStrain(this.hostStrain));
        }
        supply.admit();
        for (const [number, outcome] of simulation.externals.takeArrived()) deeds.settle(number, outcome);
      },
      takeInput: () => this.lobby.takeInput(),
    };
  }

  /** Loads the world in the store, or makes one. It writes nothing unless the world is fit to run. */
  static async open<N extends Names>(game: Game<N>, options: ServerOptions<NoInfer<N>>): Promise<Server<N>> {
    checkFunction(checkObject(options, "Server").onError, "onError");
    checkFunction(options.jobs?.generate, "jobs.generate");
    const rules = rulesFor(game, options.rules);
    const store = worldIn(options.store ?? new MemoryStore(), checkName(options.name ?? DEFAULT_WORLD_NAME, "name"));
    const saved = await readWorld(store, game).catch(refuseToOpen);
    const server = new Server<N>(rules, options, store, saved);
    await server.keeper.saveOnce(false);
    return server;
  }

  /** What has been loaded so far that the game does not declare, such as `block "copper"`. All of it is kept. */
  get undeclared(): string[] {
    return [...this.realm.desk.undeclared.found];
  }

  get status(): ServerStatus {
    const { tick, entities, grid } = this.realm.tables;
    return {
      players: this.lobby.seats.length,
      joining: this.lobby.waiting.length,
      entities: entities.count,
      chunks: grid.chunks.items.length,
      unsavedTicks: tick - this.keeper.savedTick,
      traffic: this.traffic,
    };
  }

  /** @internal The checks of accounts that are under way. */
  get checks(): Promise<void>[] {
    return [...this.lobby.frontDesk.pending.values()];
  }

  /** Takes a new link. Pass the endpoint what arrives on it. */
  connect(link: Link, options: ConnectOptions = {}): Endpoint {
    const { game } = this.realm.tables;
    if (options.at !== undefined) checkPosition(options.at, "at");
    const connection = new Connection(game, link, options, this.monitor, this.traffic.received);
    if (this.closeReason === undefined) this.lobby.add(connection);
    else connection.end(this.closeReason);
    return connection;
  }

  /** Call 30 times a second. `strain`, from a `Pacer`, becomes the world's. */
  tick(strain?: number): void {
    this.simulate(strain);
    this.replicate();
    this.checkpoint();
  }

  /** The first third of `tick`: takes inputs and steps the world. */
  simulate(strain?: number): void {
    this.hostStrain = strain === undefined ? undefined : checkInteger(strain, "strain", 0, MAX_STRAIN);
    if (this.closeReason !== undefined) fail("tick", "the server has been closed");
    this.keeper.runTick(() => {
      this.realm.simulation.step(this.outside);
      this.supply.dispatch();
    });
  }

  /** The second: sends each client its frame. */
  replicate(): void {
    this.monitor.phase("history");
    this.rewind.record();
    this.monitor.phase("replication");
    this.replication.send(this.lobby.seats, this.world.strain);
  }

  /** The last: captures the world once a second, and otherwise encodes a share of what was captured. */
  checkpoint(): void {
    this.monitor.phase("checkpoint");
    this.keeper.work();
  }

  /** A hash of the whole world in memory. Call it between ticks. It takes a checkpoint. */
  hash(): number {
    return this.keeper.checkpointNow(false);
  }

  /** The last minutes up to now, as the parts of a file for `keelstone replay`. Call it between ticks. */
  recording(): Uint8Array[] {
    const recorder = this.recorder ?? fail("recording", "this server was told to keep none");
    this.keeper.checkpointNow(true);
    return recorder.write();
  }

  /**
   * Says goodbye to every client, puts their characters away, and saves. If that fails, it can be called again.
   * Clients dial again unless they are given a `reason`.
   */
  close(reason = SERVER_STOPPED): Promise<void> {
    const { tables } = this.realm;
    if (this.closeReason === undefined) {
      this.closeReason = reason;
      this.keeper.checkpointNow(true);
      this.keeper.withoutCheckpoints(() => this.lobby.close(reason));
      // Players have left outside a tick, which a recording has to know.
      tables.wasWritten = true;
      tables.lock = "its server has stopped. After a restart, get the world and its entities afresh.";
    }
    return this.keeper.saveOnce(true);
  }
}
