import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { checkNumber, checkObject } from "../schema/checks.ts";

export const HOURS_PER_DAY = 24;

export interface DayDefinition {
  /** How long a day and its night last. 1,200 by default. `Infinity` stops the sun. */
  seconds?: number;
  /** The hour at which a new world starts. The sun rises at 6 and sets at 18. 9 by default. */
  start?: number;
}

export function checkDay(day: DayDefinition): Required<DayDefinition> {
  const { seconds = 1200, start = 9 } = checkObject(day, "day", ["seconds", "start"]);
  return {
    seconds: checkNumber(seconds, "day.seconds", 1, Infinity),
    start: checkNumber(start, "day.start", 0, HOURS_PER_DAY),
  };
}

/** The hour follows from the tick, so only the shift that rules have made is saved and sent. */
export function hourAt({ seconds, start }: Required<DayDefinition>, tick: number, shiftHours: number): number {
  const hours = start + (HOURS_PER_DAY * tick) / (seconds * TICKS_PER_SECOND) + shiftHours;
  return hours - HOURS_PER_DAY * Math.floor(hours / HOURS_PER_DAY);
}
