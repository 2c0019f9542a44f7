import { overPort } from "../protocol/port.ts";
import { Pacer } from "../server/pacer.ts";
import { refuseToOpen } from "../server/save/saved-world.ts";
import type { Records } from "../server/save/section.ts";
import { MemoryStore } from "../server/save/store.ts";
import { readWorldFile, writeWorldFile } from "../server/save/world-file.ts";
import { Server, type ServerOptions } from "../server/server.ts";
import type { Game } from "../world/game.ts";
import type { Rules } from "../world/rules.ts";
import type { TerrainJobs } from "../world/terrain-jobs.ts";
import { IndexedDbStore, SupersededError } from "./indexed-db-store.ts";
import { asStored, SoloSave } from "./solo-save.ts";
import { lockWorld } from "./world-lock.ts";

export interface SoloGame {
  game: Game;
  rules: Rules | undefined;
  /** A new world's. */
  seed: number;
  /** A digest of the game's source, which recordings carry. */
  code?: string | undefined;
}

/** Why saving fails at present, or undefined once it works again. `isForGood` says that the world has stopped. */
export type SavingListener = (fault: string | undefined, isForGood: boolean) => void;

/** A single-player world in its worker. The page calls these methods, `claim` first. */
export class SoloHost {
  private readonly solo: SoloGame;
  private readonly jobs: TerrainJobs;
  private store!: SoloSave;
  /** Undefined unless the world is running. */
  private server: Server | undefined;
  private fault: string | undefined;
  private readonly awaitingFault = new Set<() => void>();

  constructor(solo: SoloGame, jobs: TerrainJobs) {
    this.solo = solo;
    this.jobs = jobs;
  }

  /** From here on the world can be exported and replaced, whether or not it starts. */
  async claim(databaseName: string, listener: SavingListener): Promise<void> {
    await lockWorld(databaseName);
    this.store = new SoloSave(await IndexedDbStore.open(databaseName), (fault) => this.noteWrite(fault, listener));
  }

  /** Runs the world. Returns the token of its player's character, if they have one. */
  async start(): Promise<string | undefined> {
    const { store, jobs, solo } = this;
    const seed = (await store.hasWorld()) ? undefined : solo.seed;
    // A token that cannot be read stops the start, which would otherwise write over it.
    const token = await store.savedToken().catch(refuseToOpen);
    this.server = await this.open({ store, jobs, seed });
    this.keepTicking(new Pacer(performance.now()));
    return token;
  }

  /** Lets the player in as an admin. */
  connect(port: MessagePort): void {
    const { server } = this;
    if (server) overPort(port, (link) => server.connect(link, { admin: true }));
  }

  keepToken(token: string): Promise<void> {
    this.store.token = token;
    return this.save();
  }

  /** Resolves once the present is durable, or a write has failed. */
  save(): Promise<void> {
    const { server, awaitingFault } = this;
    if (server === undefined) return Promise.resolve();
    return new Promise<void>((resolve) => {
      awaitingFault.add(resolve);
      server.world.saved().then(() => {
        awaitingFault.delete(resolve);
        resolve();
      });
    });
  }

  async exportWorld(): Promise<Blob> {
    await this.save();
    return blobOf(writeWorldFile(await this.store.checkpoint()));
  }

  /** The file is first opened in memory, so one that would not start replaces nothing. */
  async importWorld(file: Blob): Promise<void> {
    const records = readWorldFile(new Uint8Array(await file.arrayBuffer()));
    const trial = { store: new MemoryStore(asStored(records)), jobs: { generate() {} }, recording: false } as const;
    await this.open(trial).catch((error) => {
      throw error.cause ?? error;
    });
    await this.replace(records);
  }

  newWorld(): Promise<void> {
    return this.replace(new Map());
  }

  recording(): Blob {
    if (this.server === undefined) throw new Error("the world is not running");
    return blobOf(this.server.recording());
  }

  private open(options: Pick<ServerOptions, "store" | "jobs" | "seed" | "recording">): Promise<Server> {
    const { game, rules, code } = this.solo;
    return Server.open(game, {
      ...options,
      rules,
      code,
      secret: crypto.getRandomValues(new Uint8Array(32)),
      // The page is told when saving fails, and shows it.
      onError: (error, where) => where === "saving" || console.error(`Error in ${where}:`, error),
      onWarning: (message) => console.warn(message),
    });
  }

  private async replace(records: Records): Promise<void> {
    await this.store.replace(records);
    this.server = undefined;
  }

  private keepTicking(pacer: Pacer): void {
    const { server } = this;
    if (server === undefined) return;
    const dueMs = pacer.run(performance.now(), () => server.tick());
    setTimeout(() => this.keepTicking(pacer), Math.ceil(dueMs - performance.now()));
  }

  private noteWrite(fault: Error | undefined, listener: SavingListener): void {
    const isForGood = fault instanceof SupersededError;
    if (this.server && fault?.message !== this.fault) listener(fault?.message, isForGood);
    this.fault = fault?.message;
    if (isForGood) this.server = undefined;
    if (fault === undefined) return;
    for (const resolve of this.awaitingFault) resolve();
    this.awaitingFault.clear();
  }
}

function blobOf(parts: readonly Uint8Array[]): Blob {
  return new Blob(parts as Uint8Array<ArrayBuffer>[], { type: "application/octet-stream" });
}
