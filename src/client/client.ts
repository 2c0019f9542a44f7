import { TICK_MS } from "../math/lattice.ts";
import type { Vec3 } from "../math/vector.ts";
import {
  type Hello,
  MAX_HELLO_LONG_CHARACTERS,
  MAX_LINE_CHARACTERS,
  MAX_PENDING_COMMANDS,
} from "../protocol/client-messages.ts";
import type { Endpoint, Link } from "../protocol/link.ts";
import {
  BUNDLE,
  GOODBYE,
  NEEDS_CHARACTER,
  readWelcome,
  SERVER_STOPPED,
  unbundle,
  WELCOME,
  type Welcome,
} from "../protocol/server-messages.ts";
import { ByteReader, MalformedError } from "../schema/bytes.ts";
import { checkNumber, checkObject, checkOneOf, fail } from "../schema/checks.ts";
import { t } from "../schema/types.ts";
import type { Frame } from "../space/frame.ts";
import { isKnown } from "../voxel/grid-region.ts";
import type { Entity } from "../world/entity.ts";
import { checkGame, type Game } from "../world/game.ts";
import type { Hull } from "../world/hull.ts";
import type { Names } from "../world/names.ts";
import type { Player } from "../world/player.ts";
import type { Hit } from "../world/query-types.ts";
import { Scene } from "../world/scene.ts";
import type { Aim } from "./aim.ts";
import { Attempts, settle } from "./attempts.ts";
import { type ClientEvents, EVENT_NAMES, raiseChanges } from "./client-events.ts";
import { Dialer, type Redial } from "./dialer.ts";
import { InputState } from "./input-state.ts";
import { Listeners } from "./listeners.ts";
import { Picture } from "./picture.ts";
import { type Attempt, Prediction } from "./prediction.ts";
import { type Mail, Replica } from "./replica.ts";
import type { HullPose, Pose } from "./trail.ts";

const LINE = t.string({ max: MAX_LINE_CHARACTERS });
const HELLO_TEXT = t.string({ max: 256 });
const HELLO_LONG_TEXT = t.string({ max: MAX_HELLO_LONG_CHARACTERS });

export interface ClientOptions {
  name?: string | undefined;
  /** The `token` of an earlier client, to play the same character. */
  token?: string | undefined;
  /** Whether to displace a client that is playing that character now. If false, a new one is made. True by default. */
  takeOver?: boolean | undefined;
  adminKey?: string | undefined;
  /** For the game's `authenticate`. A function is asked on each connection, so that it can give a fresh one. */
  credential?: string | (() => string | undefined) | undefined;
  /** For a new character in a game with `choices`. Without them the client raises `create`. */
  choices?: object | undefined;
  /** With this, a connection that is lost resumes by itself. */
  redial?: Redial | undefined;
}

function choicesText(choices: object | undefined): string {
  return choices === undefined ? "" : HELLO_LONG_TEXT.check(JSON.stringify(checkObject(choices, "choices")), "choices");
}

/** A player's end of a game. It has no clock and no socket: its host calls `advance` and `receive`. */
export class Client<N extends Names = Names> implements Endpoint {
  readonly game: Game<N>;
  /** What the client has been sent, with its own pending moves and predicted actions on top. */
  readonly world: Scene<N>;
  status: "connecting" | "creating" | "loading" | "playing" | "reconnecting" | "closed" = "connecting";
  closeReason: string | undefined;
  /** `corrections` counts the frames that moved the player from where it had been predicted. */
  readonly stats = { bytesReceived: 0, chunkBytesReceived: 0, corrections: 0, lastCorrectionBlocks: 0 };
  private hello: Omit<Hello, "credential">;
  private readonly dialer: Dialer;
  /** Where what comes on the link that it was made with goes. */
  private readonly firstLink: Endpoint;
  private readonly replica: Replica;
  private readonly input = new InputState();
  private readonly picture: Picture;
  private readonly listeners = new Listeners();
  private welcome: Welcome | undefined;
  private prediction: Prediction | undefined;
  private attempts: Attempts | undefined;
  /** Whether the next frame is the first on its link. */
  private isLinkNew = true;
  /** Whether `create` awaits its answer. */
  private isCreating = false;
  private hasServerStopped = false;
  /** The player's home in the newest frame. */
  private confirmedIn: Frame | undefined;

  constructor(game: Game<N>, link: Link, options: ClientOptions = {}) {
    const [name, token, adminKey] = (["name", "token", "adminKey"] as const).map((key) =>
      HELLO_TEXT.check(options[key] ?? "", key),
    );
    this.game = checkGame(game, "game");
    this.hello = { name, token, adminKey, takesOver: options.takeOver ?? true, choices: choicesText(options.choices) };
    this.replica = new Replica(game);
    this.world = new Scene(this.replica.tables);
    this.picture = new Picture(this.replica.tables, this.input);
    const { credential } = options;
    const present = (): string =>
      HELLO_LONG_TEXT.check((typeof credential === "function" ? credential() : credential) ?? "", "credential");
    this.dialer = new Dialer(game, options.redial, {
      hello: () => ({ ...this.hello, credential: present() }),
      opened: () => {
        this.isLinkNew = true;
      },
      receive: (bytes) => this.take(bytes),
      dropped: () => {
        this.halt("reconnecting");
        this.listeners.raise("drop", {});
        this.announce();
      },
      gaveUp: () => this.close(this.hasServerStopped ? SERVER_STOPPED : "The connection was lost."),
    });
    this.firstLink = this.dialer.attach(link);
  }

  /** The id of the player's entity, or 0 before the server's welcome. */
  get id(): number {
    return this.welcome?.entityId ?? 0;
  }

  /** A guest's. Keep it secret, and present it next time to play the same character. */
  get token(): string | undefined {
    return this.welcome?.token || undefined;
  }

  /** Whether the token that this client presented was the server's, even if its character was in play elsewhere. */
  get wasTokenValid(): boolean {
    return this.welcome?.wasTokenValid ?? false;
  }

  /** The player's own entity, as predicted. */
  get player(): Player<N> {
    return this.world.player(this.id) ?? fail("player", "the client has not joined yet");
  }

  /** Where the server last said that the player is. */
  get confirmedPosition(): Vec3 {
    return this.confirmedIn?.received?.worldPoint(this.replica.own.position) ?? this.replica.own.position;
  }

  /** How many ticks of the player's input the server has not confirmed yet. */
  get unconfirmedTicks(): number {
    return this.prediction?.commandsPending ?? 0;
  }

  /** An entity in the newest state received, or undefined out of view. The player's own is predicted. */
  entity(id: number): Entity<N> | undefined {
    return this.world.entity(id);
  }

  /** Where to draw an entity now: the player eased over corrections and ledges, and others a little in the past. */
  pose(entity: Entity<N> = this.player): Pose {
    if (this.entity(entity.id) !== entity) fail("pose", `entity ${entity.id} is not in this client's view`);
    const { picture } = this;
    if (entity.id === this.id && this.prediction) return picture.ownPose(this.prediction.easing);
    return this.replica.entities.trails[entity.slot].poseAt(picture.clock.tick, picture.placementOf);
  }

  /** Where to draw a hull now. */
  hullPose(hull: Hull<N>): HullPose {
    const { origin, rotation } = this.picture.placementOf(this.replica.tables.fleet.frameFor(hull as Hull, "hullPose"));
    return {
      position: [origin[0], origin[1], origin[2]],
      rotation: [rotation[0], rotation[1], rotation[2], rotation[3]],
    };
  }

  press(control: N["control"]): void {
    this.input.set(this.game.controls.get(control, "press").index, true);
  }

  release(control: N["control"]): void {
    this.input.set(this.game.controls.get(control, "release").index, false);
  }

  releaseAll(): void {
    for (const { index } of this.game.controls.all) this.input.set(index, false);
    this.input.steer(0, 0);
  }

  /** Leans a stick, from -1 to 1 each way, until changed. It adds to the direction controls. */
  steer(right: number, forward: number): void {
    this.input.steer(checkNumber(right, "steer.right", -1, 1), checkNumber(forward, "steer.forward", -1, 1));
  }

  /** The yaw is in the world as it is drawn. On a hull, the player then turns with the deck. */
  look(yaw: number, pitch = 0): void {
    const deck = this.input.frame ? this.picture.placementOf(this.input.frame).yaw : 0;
    this.input.look(checkNumber(yaw, "look.yaw") - deck, checkNumber(pitch, "look.pitch"));
  }

  /** What an action would be aimed at in the picture as it is drawn, if the server would bear that out. */
  pick(actionName: keyof N["actions"] & string): Hit<N> | undefined {
    const action = this.game.actions.get(actionName, "pick");
    return this.status === "playing" ? (this.attempts?.pick(action) as Hit<N> | undefined) : undefined;
  }

  /** Asks the server to run an action, and predicts it if it is declared so. The attempt gets its answer in time. */
  act<Name extends keyof N["actions"] & string>(name: Name, args: N["actions"][Name], aim?: Aim): Attempt {
    const action = this.game.actions.get(name, "act");
    const checked = action.type.check(args ?? {}, name);
    const attempt: Attempt = { action: name, status: "pending", reason: undefined };
    const { uplink } = this.dialer;
    if (this.status === "playing" && uplink) this.attempts?.send(uplink, action, checked, aim, attempt);
    else settle(attempt, "the client is not playing", this.listeners);
    this.listeners.raise("act", { attempt, args: checked, aim });
    this.announce();
    return attempt;
  }

  /** Sends a slash command. Its reply comes as a notice. */
  command(line: string): void {
    this.dialer.uplink?.send({ type: "line", line: LINE.check(line, "command") });
    this.attempts?.spam.check(undefined, this.player.profile.steps);
  }

  /** Answers the `create` event. `ready` follows, or `create` again with the reason. */
  create(name: string, choices: Partial<N["choices"]>): void {
    if (this.status !== "creating") fail("create", "the server has not asked for a character");
    this.hello = { ...this.hello, name: HELLO_TEXT.check(name, "name"), choices: choicesText(choices) };
    this.status = "connecting";
    this.isCreating = true;
    this.dialer.dial();
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof ClientEvents>(name: Name, listener: (event: ClientEvents<N>[Name]) => void): () => void {
    return this.listeners.add(checkOneOf(name, EVENT_NAMES, "on"), listener);
  }

  onMessage<Name extends keyof N["messages"] & string>(
    name: Name,
    listener: (value: N["messages"][Name]) => void,
  ): () => void {
    return this.listeners.add(`message ${this.game.messages.get(name, "onMessage").name}`, listener);
  }

  /** Lets time pass. Each whole tick makes one command, sends it, and steps the player. */
  advance(elapsedMs: number): void {
    const ticks = checkNumber(elapsedMs, "advance", 0) / TICK_MS;
    this.dialer.advance(elapsedMs);
    const { prediction, replica, picture } = this;
    picture.advance(ticks, prediction?.easing);
    if (this.status !== "playing" || !prediction) return;
    picture.runTicks(ticks, replica.own.isBackedUp, prediction.easing, () => {
      if (prediction.commandsPending === MAX_PENDING_COMMANDS) {
        prediction.easing.stepped(prediction.home, this.player.localPosition, false);
        return;
      }
      const command = this.input.takeCommand();
      this.dialer.uplink?.send({ type: "command", seenTick: this.world.tick, command });
      prediction.step({ command, movement: replica.movement });
    });
  }

  /** These two are for the link that the client was made with. */
  receive(bytes: Uint8Array): void {
    this.firstLink.receive(bytes);
  }

  closed(): void {
    this.firstLink.closed();
  }

  close(reason = "The client left."): void {
    this.end(reason);
    this.announce();
  }

  /** Brings a client that has closed back over a new link. Pass the endpoint what arrives on that. */
  reconnect(link: Link): Endpoint {
    if (this.status !== "closed") fail("reconnect", "the client has not closed");
    this.closeReason = undefined;
    this.status = "connecting";
    return this.dialer.attach(link);
  }

  private take(bytes: Uint8Array): void {
    this.stats.bytesReceived += bytes.length;
    this.takeMessages([bytes]);
  }

  /** Listeners hear of each frame before the next is applied. One that throws loses none of them. */
  private takeMessages([message, ...later]: readonly Uint8Array[]): void {
    const { uplink } = this.dialer;
    try {
      if (message[0] === BUNDLE) later.push(...unbundle(message));
      else this.takeMessage(new ByteReader(message));
    } catch (error) {
      this.end(`The server sent a malformed message: ${(error as Error).message}`);
    }
    try {
      this.announce();
    } finally {
      if (later.length > 0 && this.dialer.uplink === uplink) this.takeMessages(later);
    }
  }

  private takeMessage(reader: ByteReader): void {
    const head = reader.uint();
    if (head === GOODBYE) this.takeGoodbye(reader.text());
    else if (head === WELCOME) this.takeWelcome(readWelcome(reader));
    else if (this.isLinkNew) this.takeFrame(reader, head - BUNDLE);
    else this.picture.easeOver(this.prediction?.easing, () => this.takeFrame(reader, head - BUNDLE));
  }

  private takeWelcome(welcome: Welcome): void {
    this.welcome = welcome;
    this.hasServerStopped = false;
    this.isCreating = false;
    this.hello = { ...this.hello, token: welcome.token, takesOver: true };
  }

  private takeGoodbye(reason: string): void {
    this.hasServerStopped = reason === SERVER_STOPPED;
    if (this.hasServerStopped) {
      this.dialer.fail();
      return;
    }
    if (!this.dialer.canRedial || (reason !== NEEDS_CHARACTER && !this.isCreating)) {
      this.end(reason, false);
      return;
    }
    this.dialer.hangUp(false);
    this.halt("creating");
    this.listeners.raise("create", { reason: this.isCreating ? reason : undefined });
  }

  private end(reason: string, saysBye = true): void {
    if (this.status === "closed") return;
    this.closeReason = reason;
    this.dialer.hangUp(saysBye);
    this.halt("closed");
    this.listeners.raise("close", { reason });
  }

  /** The link has gone. Nobody can say what came of the actions that it was carrying. */
  private halt(status: Client["status"]): void {
    const { prediction } = this;
    this.status = status;
    prediction?.rewind();
    while (prediction?.intentsPending) settle(prediction.answer().attempt, "the connection ended", this.listeners);
  }

  private takeFrame(reader: ByteReader, ticksPassed: number): void {
    const { replica, stats } = this;
    this.prediction?.rewind();
    if (this.isLinkNew && this.prediction) {
      replica.restart();
      this.picture.restart();
      this.prediction = undefined;
    }
    const mail = replica.applyFrame(reader, ticksPassed);
    stats.chunkBytesReceived = replica.chunkBytes;
    const player = replica.tables.players.get(this.id);
    if (player === undefined) throw new MalformedError("it leaves out the player");
    this.confirmedIn = replica.tables.space.frameOf(player.slot);
    if (this.prediction === undefined) {
      this.prediction = new Prediction(this.world as Scene, player, replica.own);
      this.attempts = new Attempts(replica, this.picture, this.prediction, this.listeners);
      this.picture.easeOver(undefined, () => {});
    }
    replica.tables.physics.bodies.setMovement(player.slot, replica.movement);
    for (const item of mail) this.takeMail(item, this.prediction);
    const correction = this.prediction.replay(replica.own);
    if (correction > 0 && this.status === "playing") {
      stats.corrections++;
      stats.lastCorrectionBlocks = correction;
    }
    if (this.isLinkNew) this.input.enter(this.prediction.home, this.picture.placementOf);
    this.isLinkNew = false;
    this.picture.clock.frameArrived(this.world.tick, replica.entities.longestPeriod - 1);
    if (this.status !== "playing") this.checkReady(player);
    this.dialer.uplink?.frameApplied(this.world.tick, reader.bytes.length);
  }

  private takeMail(item: Mail, prediction: Prediction): void {
    if ("notice" in item) this.listeners.raise("notice", { text: item.notice });
    else if ("name" in item) this.listeners.raise(`message ${item.name}`, item.value);
    else {
      const { attempt } = prediction.answer();
      if (item.refusal !== undefined) this.player.profile.readyAt.delete(attempt.action);
      settle(attempt, item.refusal, this.listeners);
    }
  }

  private checkReady({ position, size }: Player): void {
    const reach = Math.max(...size) + 2;
    const around = {
      min: position.map((part) => part - reach) as Vec3,
      max: position.map((part) => part + reach) as Vec3,
    };
    this.status = isKnown(this.replica.tables.grid, around) ? "playing" : "loading";
    if (this.status === "playing") this.listeners.raise("ready", {});
  }

  private announce(): void {
    raiseChanges(this.replica, this.listeners);
    this.listeners.flush();
  }
}
