import { expected, fail } from "../schema/checks.ts";
import type { Journal } from "./journal.ts";

export const MAX_EXTERNALS = 100_000;

export type Outcome = { readonly ok: true; readonly value: unknown } | { readonly ok: false; readonly error: unknown };

/** A function is not called in a replay, so what it does outside the world happens only once. */
export type Work<Value> = PromiseLike<Value> | (() => PromiseLike<Value>);

/** A callback may return more outside work, whose outcome then enters at a later tick. */
type Later<Value> = Value | Promise<Value> | External<Value>;

/**
 * The outcome of outside work, as the world sees it. It is used as a promise is, but its callbacks run inside a
 * tick. A failure that no callback handles is reported as an error in the rules.
 */
export class External<Value> {
  #outcome: Outcome | undefined;
  readonly #followers: ((outcome: Outcome) => void)[] = [];

  readonly #externals: Externals;

  /** @internal */
  constructor(externals: Externals) {
    this.#externals = externals;
  }

  /** Whether the outcome has entered the world. */
  get done(): boolean {
    return this.#outcome !== undefined;
  }

  // biome-ignore lint/suspicious/noThenProperty: it is meant to stand in for the promise that it wraps.
  then<Next = Value>(
    onValue?: (value: Value) => Later<Next>,
    onError?: (error: unknown) => Later<Next>,
  ): External<Next> {
    const next = new External<Next>(this.#externals);
    const follow = (outcome: Outcome): void => {
      let result = outcome;
      try {
        if (outcome.ok && onValue) result = { ok: true, value: onValue(outcome.value as Value) };
        else if (!outcome.ok && onError) result = { ok: true, value: onError(outcome.error) };
      } catch (error) {
        result = { ok: false, error };
      }
      const value = result.ok && result !== outcome ? result.value : undefined;
      const further = value instanceof Promise ? this.#externals.await(value) : value;
      if (further instanceof External) further.#follow((last) => next.settle(last));
      else next.settle(result);
    };
    this.#follow(follow);
    return next;
  }

  #follow(follower: (outcome: Outcome) => void): void {
    if (this.#outcome) follower(this.#outcome);
    else this.#followers.push(follower);
  }

  catch(onError: (error: unknown) => Later<Value>): External<Value> {
    return this.then(undefined, onError);
  }

  /** @internal */
  settle(outcome: Outcome): void {
    this.#outcome = outcome;
    if (!outcome.ok && this.#followers.length === 0) throw outcome.error;
    const errors: unknown[] = [];
    for (const follow of this.#followers.splice(0)) {
      try {
        follow(outcome);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}

/** Holds the outcomes of promises until the next tick begins. Each is numbered, which is how a recording names it. */
export class Externals {
  nextNumber = 1;
  /** In a replay no work is started, and outcomes come from the recording. */
  isScripted = false;
  private readonly pending = new Map<number, External<unknown>>();
  private readonly arrived: [number, Outcome][] = [];
  private readonly journal: Journal;

  constructor(journal: Journal) {
    this.journal = journal;
  }

  await<Value>(work: Work<Value>): External<Value> {
    const { pending } = this;
    if (pending.size === MAX_EXTERNALS) fail("external", `${MAX_EXTERNALS} are pending already, which is the limit`);
    if (typeof work !== "function" && typeof work?.then !== "function")
      expected("external", "a promise, or a function that returns one", work);
    const external = new External<Value>(this);
    const number = this.nextNumber++;
    const arrive = (outcome: Outcome): unknown => pending.has(number) && this.arrived.push([number, outcome]);
    pending.set(number, external as External<unknown>);
    this.journal.steps?.push(() => pending.delete(number));
    if (typeof work === "function" && this.isScripted) return external;
    (typeof work === "function" ? new Promise<Value>((resolve) => resolve(work())) : work).then(
      (value) => arrive({ ok: true, value }),
      (error) => arrive({ ok: false, error }),
    );
    return external;
  }

  isPending(number: number): boolean {
    return this.pending.has(number);
  }

  takeArrived(): [number: number, outcome: Outcome][] {
    return this.arrived.splice(0);
  }

  settle(number: number, outcome: Outcome): void {
    const external = this.pending.get(number);
    this.pending.delete(number);
    external?.settle(outcome);
  }
}
