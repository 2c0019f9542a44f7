import { Client } from "../client/client.ts";
import type { Redial } from "../client/dialer.ts";
import { TICK_MS } from "../math/lattice.ts";
import { Random } from "../math/random.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import { checkFunction, checkInteger, checkNumber, checkObject, fail } from "../schema/checks.ts";
import type { RecordingOptions } from "../server/replay/recorder.ts";
import { joinParts } from "../server/save/bundle.ts";
import { MemoryStore, type Store } from "../server/save/store.ts";
import { Server } from "../server/server.ts";
import { chunkOf, isChunkInWorld } from "../voxel/chunk.ts";
import { checkGame, type Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import type { Rules } from "../world/rules.ts";
import type { ErrorReporter } from "../world/simulation.ts";
import { terrainGenerator } from "../world/terrain-jobs.ts";
import { viewOffsets } from "../world/view-shape.ts";
import type { World } from "../world/world.ts";
import { Disk } from "./disk.ts";
import { type Conditions, type Line, Pipe } from "./network.ts";

const DEFAULT_WAIT_TICKS = 3000;
const FRAMES_PER_TICK = 2;
const RIG_OPTIONS = ["rules", "seed", "store", "recording", "roundTripMs", "jitterMs", "chunkDelayMs", "onError"];
/** Stands for a server that has stopped. */
const NOWHERE: Endpoint = { receive() {}, closed() {} };

export interface RigOptions<N extends Names = Names> extends Partial<Conditions> {
  rules?: Rules<N>;
  /** For the terrain, the world's random numbers and the network's jitter. 1 by default. */
  seed?: number;
  /** Where the world is kept, and may be already. A new `MemoryStore` by default. */
  store?: Store;
  recording?: RecordingOptions | false;
  /** How late the chunk with this lowest cell is. `join` does not wait for late chunks beyond the player's own. */
  chunkDelayMs?: (origin: Vec3) => number;
  /** Takes errors in the game's code, and failed saves. Without it, `step` throws them once their tick is over. */
  onError?: ErrorReporter;
}

export interface RestartOptions {
  /** Whether the server dies without saving, so that the world goes back to its last durable checkpoint. */
  crash?: boolean;
}

export interface JoinOptions extends Partial<Conditions> {
  at?: ReadonlyVec3;
  /** The `token` of an earlier client, to play its character. */
  token?: string;
  admin?: boolean;
  /** For the rules' `authenticate`. */
  credential?: string;
  /** For a new character in a game with `choices`. The defaults, unless this is false and the client is to be asked. */
  choices?: object | false;
}

interface Joined<N extends Names> {
  readonly client: Client<N>;
  readonly options: JoinOptions;
  line: Line;
  serverEnd: Endpoint;
  clientEnd: Endpoint;
}

/** The real server and real clients on one fake clock, with a simulated network between them. */
export class Rig<N extends Names = Names> {
  /** A restart replaces it, and with it the world and every handle. */
  server!: Server<N>;
  /** The way to the store, to slow or to break. */
  readonly disk: Disk;
  private readonly game: Game<N>;
  private readonly options: RigOptions<N>;
  private readonly random: Random;
  private readonly joined: Joined<N>[] = [];
  /** Lines that clients have left, on which the server has still to hear the last. */
  private oldLines: Pick<Joined<N>, "line" | "serverEnd">[] = [];
  private lateChunks: { dueMs: number; finish: () => void }[] = [];
  private readonly errors: unknown[] = [];
  private ticks = 0;
  private nowMs = 0;

  /** @internal */
  constructor(game: Game<N>, options: RigOptions<N>) {
    checkObject(options, "createRig", RIG_OPTIONS);
    this.game = checkGame(game, "createRig");
    this.options = options;
    this.random = new Random(options.seed ?? 1);
    this.disk = new Disk(options.store ?? new MemoryStore(), () => this.nowMs);
    this.conditions({});
  }

  get world(): World<N> {
    return this.server.world;
  }

  /** @internal */
  async start(): Promise<void> {
    const { rules, seed, recording, onError = (error) => this.errors.push(error) } = this.options;
    const generate = terrainGenerator(this.game);
    this.lateChunks = [];
    this.server = await this.disk.whileSound(() =>
      Server.open(this.game, {
        rules,
        seed,
        recording,
        onError,
        store: this.disk,
        secret: Uint8Array.from({ length: 32 }, () => this.random.int(0, 255)),
        jobs: {
          generate: (request, done) => {
            const dueMs = this.nowMs + this.delayOf(request.x, request.y, request.z);
            this.lateChunks.push({ dueMs, finish: () => done(generate(request)) });
          },
        },
      }),
    );
    this.throwErrors();
  }

  /** Saves, stops, loads, and steps until the clients that were connected are back with the terrain around them. */
  async restart(options: RestartOptions = {}): Promise<void> {
    const { crash = false } = checkObject(options, "restart", ["crash"]);
    const connected = this.joined.filter(({ client }) => client.status !== "closed").map(({ client }) => client);
    if (crash) this.disk.cut();
    else await this.disk.whileSound(() => this.server.close("The server is restarting."));
    for (const client of connected) client.close("The server is restarting.");
    for (const joined of this.joined) joined.serverEnd = NOWHERE;
    await this.start();
    for (const client of connected) this.reconnect(client);
    for (const client of connected) await this.awaitChecks(client);
    for (const client of connected) if (client.status !== "creating") this.awaitGround(client);
  }

  /** A hash of the whole world in memory. */
  hash(): number {
    return this.server.hash();
  }

  /** The server's recording up to now, as a file for `openRecording` and `keelstone replay`. */
  recording(): Uint8Array {
    return joinParts(this.server.recording());
  }

  /** Connects a client, and steps until it has the terrain around it. */
  async join(name: string, options: JoinOptions = {}): Promise<Client<N>> {
    const client = this.connect(name, options);
    await this.awaitChecks(client);
    if (client.status === "creating") fail("join", "the game wants choices");
    this.awaitGround(client);
    if (client.status === "closed") fail("join", client.closeReason ?? "");
    return client;
  }

  /** Connects a client and steps nothing, so it has not joined yet. */
  connect(name: string, options: JoinOptions = {}): Client<N> {
    checkObject(options, "join", ["at", "token", "admin", "credential", "choices", "roundTripMs", "jitterMs"]);
    const line = this.openLine(this.conditions(options));
    const serverEnd = this.server.connect(line.toClient, { at: options.at, admin: options.admin });
    const { token, credential, choices = {} } = options;
    const redial: Redial = (attach) => {
      if (joined.line.unreachable) throw new Error("The server cannot be reached.");
      this.relink(joined, attach);
    };
    const client = new Client(this.game, line.toServer, {
      name,
      token,
      credential,
      choices: choices || undefined,
      redial,
    });
    const joined = { client, options, line, serverEnd, clientEnd: client };
    this.joined.push(joined);
    return client;
  }

  /** Gives a client that has closed a new line with the same conditions, and steps nothing. */
  reconnect(client: Client<N>): void {
    this.relink(this.find(client, "reconnect"), (link) => client.reconnect(link));
  }

  /** A client's connection, to slow, stall or watch. */
  line(client: Client<N>): Line {
    return this.find(client, "line").line;
  }

  /** In each tick the server takes what has arrived and steps, and then each client does. */
  step(ticks = 1): void {
    this.run(checkInteger(ticks, "step", 0, Number.MAX_SAFE_INTEGER), 1, undefined);
  }

  /** Steps with the clients at 60 frames a second, so that they send and receive between the server's ticks too. */
  animate(ticks: number, draw?: () => void): void {
    if (draw !== undefined) checkFunction(draw, "animate.draw");
    this.run(checkInteger(ticks, "animate", 0, Number.MAX_SAFE_INTEGER), FRAMES_PER_TICK, draw);
  }

  /** Steps until a condition holds, and returns how many ticks that took. Throws if it takes too many. */
  until(condition: () => unknown, maxTicks = DEFAULT_WAIT_TICKS): number {
    for (let ticks = 0; ; ticks++) {
      if (condition()) return ticks;
      if (ticks === maxTicks) fail("until", `the condition did not hold within ${maxTicks} ticks`);
      this.step();
    }
  }

  private find(client: Client<N>, path: string): Joined<N> {
    return this.joined.find((each) => each.client === client) ?? fail(path, "that client is not in this rig");
  }

  private relink(joined: Joined<N>, attach: (link: Link) => Endpoint): void {
    const { client, options } = joined;
    const { roundTripMs, jitterMs, paused } = joined.line;
    const line = Object.assign(this.openLine({ roundTripMs, jitterMs }), { paused });
    const clientEnd = attach(line.toServer);
    this.oldLines.push({ ...joined });
    const serverEnd = this.server.connect(line.toClient, {
      admin: options.admin,
      at: client.id ? undefined : options.at,
    });
    Object.assign(joined, { line, clientEnd, serverEnd });
  }

  /** The clock stands still while accounts are checked, because that takes real time. */
  private async awaitChecks(client: Client<N>): Promise<void> {
    for (let tick = 0; tick < DEFAULT_WAIT_TICKS && client.status === "connecting"; tick++) {
      this.step();
      if (this.server.checks.length > 0) await Promise.all(this.server.checks);
    }
  }

  private openLine(conditions: Conditions): Line {
    const [toServer, toClient] = [0, 1].map(() => new Pipe(conditions, this.random, () => this.nowMs));
    return Object.assign(conditions, { toServer, toClient, paused: false, unreachable: false });
  }

  private awaitGround(client: Client<N>): void {
    const offsets = viewOffsets(this.game.view.terrain);
    this.until(() => client.status === "playing" || client.status === "closed");
    // The chunks are those around where it first stood, so that a player who is falling is not chased for ever.
    const [x, y, z] = client.confirmedPosition.map(chunkOf);
    let missing = offsets.map((offset) => [x + offset.x, y + offset.y, z + offset.z] as const);
    missing = missing.filter((place) => isChunkInWorld(...place) && this.delayOf(...place) === 0);
    this.until(() => {
      const hasLeft = client.confirmedPosition.some((part, axis) => chunkOf(part) !== [x, y, z][axis]);
      missing = missing.filter((place) => client.world.tables.grid.find(...place) === undefined);
      return client.status === "closed" || missing.length === 0 || (hasLeft && client.status === "playing");
    });
  }

  private run(ticks: number, framesPerTick: number, draw: (() => void) | undefined): void {
    for (let left = ticks; left > 0; left--) {
      this.nowMs = ++this.ticks * TICK_MS;
      this.disk.finishDue();
      if (this.lateChunks.length > 0) this.finishChunks();
      for (const { line, serverEnd } of this.oldLines) line.toServer.deliver(serverEnd);
      if (this.oldLines.length > 0) this.oldLines = this.oldLines.filter(({ line }) => line.toServer.queued > 0);
      for (const { line, serverEnd } of this.joined) line.toServer.deliver(serverEnd);
      this.server.tick();
      for (let frame = 0; frame < framesPerTick; frame++) {
        this.nowMs = (this.ticks + frame / framesPerTick) * TICK_MS;
        for (const { line, client, clientEnd } of this.joined) {
          line.toClient.deliver(clientEnd);
          if (!line.paused) client.advance(TICK_MS / framesPerTick);
        }
        draw?.();
      }
      this.throwErrors();
    }
  }

  private conditions(own: Partial<Conditions>): Conditions {
    const read = (key: keyof Conditions): number => checkNumber(own[key] ?? this.options[key] ?? 0, key, 0);
    return { roundTripMs: read("roundTripMs"), jitterMs: read("jitterMs") };
  }

  private delayOf(x: number, y: number, z: number): number {
    return this.options.chunkDelayMs?.([32 * x, 32 * y, 32 * z]) ?? 0;
  }

  private finishChunks(): void {
    const due = this.lateChunks.filter(({ dueMs }) => dueMs <= this.nowMs);
    this.lateChunks = this.lateChunks.filter(({ dueMs }) => dueMs > this.nowMs);
    for (const { finish } of due) finish();
  }

  private throwErrors(): void {
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }
}

export async function createRig<N extends Names>(game: Game<N>, options: RigOptions<NoInfer<N>> = {}): Promise<Rig<N>> {
  const rig = new Rig(game, options);
  await rig.start();
  return rig;
}
