import { type ClientMessage, CUSHION_COMMANDS } from "../protocol/client-messages.ts";

/** The most unused ticks of movement that a client can save up, and so the most that a backlog can buy. */
export const BANK_TICKS = 8;
/** After 250 ms without a command, the body is stepped with no input. */
export const SILENCE_TICKS = 8;
/** A new character's client has this long for its first command, because it waits for its ground. */
const FIRST_COMMAND_TICKS = 150;
/** A cushion that has not been needed for this long is only delay, and is used up. */
const SETTLE_TICKS = 30;
/**
 * The same near a moving hull. Its client counts on each command meeting the hulls one tick after the last, and
 * both using up the cushion and then missing it put the hulls a tick's travel from where they were predicted.
 */
const SETTLE_TICKS_AMONG_HULLS = 600;
/** A client that keeps trickling commands too slowly has the missing steps made for it once it owes this many. */
const MAX_OWED_TICKS = 30;
const MAX_QUEUED_COMMANDS = 160;
export const MAX_QUEUED_REQUESTS = 256;
export const REQUESTS_PER_TICK = 8;

export type Input = Exclude<ClientMessage, { type: "seen" | "bye" }>;
export type CommandInput = Extract<Input, { type: "command" }>;

/** What the queue has its owner do. */
export interface InputTaker {
  readonly seesMovingHull: boolean;
  step(input: CommandInput): void;
  /** Steps the body with no input. */
  idle(): void;
  request(input: Exclude<Input, CommandInput>): void;
}

/**
 * One client's inputs, in order, and the rule for how many of them each tick takes. A late command is awaited and
 * never guessed, and no client moves more than one step for each tick that has passed.
 */
export class InputQueue {
  /** How many commands have been stepped or discarded. */
  commandsDone = 0;
  private readonly inputs: Input[] = [];
  private commands = 0;
  private bank = 0;
  private silentTicks = 0;
  private owedTicks = 0;
  /** Idle steps that stood in for commands which may still arrive. */
  private replaced = 0;
  private ticksSinceIdle = 0;
  private ticksSinceEmpty = 0;

  get isBackedUp(): boolean {
    return this.commands > CUSHION_COMMANDS;
  }

  /** Holds the body until the first command. Only for a new character, or reconnecting would be a way to hover. */
  awaitFirstCommand(): void {
    this.silentTicks = SILENCE_TICKS - FIRST_COMMAND_TICKS;
    this.owedTicks = -FIRST_COMMAND_TICKS;
  }

  /** Carries on the account of the connection that had the character until now. */
  continueFrom(earlier: InputQueue): void {
    this.bank = earlier.bank;
    this.silentTicks = earlier.silentTicks;
    this.owedTicks = earlier.owedTicks;
  }

  /** Returns false if there is no room for a request. With too many commands, the oldest goes. */
  add(input: Input): boolean {
    if (input.type !== "command" && this.inputs.length - this.commands === MAX_QUEUED_REQUESTS) return false;
    this.inputs.push(input);
    if (input.type === "command" && ++this.commands > MAX_QUEUED_COMMANDS) this.discardCommand();
    return true;
  }

  runTick(taker: InputTaker): void {
    const isBankFull = this.bank === BANK_TICKS;
    if (!isBankFull) this.bank++;
    for (; this.replaced > 0 && this.commands > this.bank; this.replaced--) this.discardCommand();
    if (++this.ticksSinceIdle > SETTLE_TICKS) this.replaced = 0;

    const steps = this.takeInputs(taker);
    this.ticksSinceEmpty = this.commands === 0 || steps > 1 ? 0 : this.ticksSinceEmpty + 1;
    if (steps > 0) {
      this.silentTicks = 0;
      this.owedTicks = Math.max(0, this.owedTicks - steps / 4);
      return;
    }
    if (this.bank === BANK_TICKS) this.owedTicks = Math.min(this.owedTicks + 1, MAX_OWED_TICKS);
    if (++this.silentTicks < SILENCE_TICKS && this.owedTicks < MAX_OWED_TICKS) return;
    // The idle step uses up this tick's grant.
    if (!isBankFull) this.bank--;
    this.replaced++;
    this.ticksSinceIdle = 0;
    taker.idle();
  }

  private takeInputs(taker: InputTaker): number {
    const { ticksSinceEmpty } = this;
    const settles =
      ticksSinceEmpty >= SETTLE_TICKS && (ticksSinceEmpty >= SETTLE_TICKS_AMONG_HULLS || !taker.seesMovingHull);
    const wanted = Math.max(settles ? 2 : 1, this.commands - CUSHION_COMMANDS);
    let steps = 0;
    for (let requests = 0; this.inputs.length > 0; ) {
      const input = this.inputs[0];
      if (input.type === "command" ? steps === wanted || this.bank === 0 : requests++ === REQUESTS_PER_TICK) break;
      this.inputs.shift();
      if (input.type === "command") {
        steps++;
        this.bank--;
        this.commands--;
        this.commandsDone++;
        taker.step(input);
      } else taker.request(input);
    }
    return steps;
  }

  private discardCommand(): void {
    this.inputs.splice(
      this.inputs.findIndex(({ type }) => type === "command"),
      1,
    );
    this.commands--;
    this.commandsDone++;
  }
}
