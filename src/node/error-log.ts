import { inspect } from "node:util";
import type { Log } from "./log.ts";
import { Throttle } from "./throttle.ts";

const MAX_CHARACTERS = 8192;

export interface ErrorContext {
  readonly tick?: number | undefined;
  /** Such as "wolf 12". */
  readonly entity?: string | undefined;
}

/** Logs errors in a game's code. A rule that throws every tick is logged now and then, with a count. */
export function errorLog(log: Log): (error: unknown, where: string, context?: ErrorContext) => void {
  const throttle = new Throttle();
  return (error, where, { tick, entity } = {}) => {
    const skipped = throttle.pass(where);
    if (skipped === undefined) return;
    // Anything can be thrown, and it can be of any size.
    const stack = inspect(error).slice(0, MAX_CHARACTERS);
    const message = error instanceof Error ? String(error.message).slice(0, MAX_CHARACTERS) : stack;
    const place = `${where}${tick === undefined ? "" : ` at tick ${tick}`}${entity ? `, with ${entity}` : ""}`;
    log.error({ where, tick, entity, skipped, err: { message, stack } }, `Error in ${place}`);
  };
}
