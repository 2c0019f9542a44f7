import { InvalidArgumentError } from "commander";

/** The parser for an option that is a whole number. */
export function wholeNumberUpTo(max: number, min = 0): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max)
      throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return Number(text);
  };
}
