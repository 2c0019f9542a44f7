import { checkName, checkObject, checkRule, expected, type Names, toTicks } from "../../index.ts";
import { type Catalogue, SECONDS } from "../catalogue.ts";
import type { KitWorld, Own } from "../names.ts";
import type { Agent } from "./agent.ts";

export type Status = "running" | "done" | "failed";

/** Work that may take many ticks. `step` is called each time that its agent thinks, and is done unless it says otherwise. */
export interface Steps<N extends Names = Names> {
  start?(agent: Agent<N>): void;
  // biome-ignore lint/suspicious/noConfusingVoidType: a step that only calls something need return nothing
  step(agent: Agent<N>): Status | void;
  /** Called when it is interrupted, and not when it is done or has failed. */
  stop?(agent: Agent<N>): void;
}

/** A node of a behaviour tree. It holds no agent's state, so it can be used in any number of trees, and twice in one. */
export interface Behaviour<N extends Names = Names> {
  /** Carries the game's names for the type checker. It is never there. */
  names?(names: N): void;
  readonly name: string;
  /** @internal */
  readonly type: "sequence" | "selector" | "cooldown" | "timeout" | "condition" | "action";
  /** @internal */
  readonly children: readonly Behaviour[];
  /** @internal */
  readonly ticks?: number;
  /** @internal */
  readonly test?: (agent: Agent<Own>) => unknown;
  /** @internal */
  readonly steps?: Steps<Own>;
  /** @internal Throws, when a world opens, if it names what the game lacks. */
  readonly check?: (world: KitWorld, catalogue: Catalogue, path: string) => void;
}

export function checkBehaviour(node: unknown, path: string): Behaviour {
  return Array.isArray((node as Behaviour)?.children)
    ? (node as Behaviour)
    : expected(path, 'a behaviour, such as wander() or action("name", step)', node);
}

function branch(type: "sequence" | "selector", name: string, children: readonly unknown[]): Behaviour {
  checkName(name, `${type}: its name`);
  if (children.length === 0) expected(`${type} "${name}"`, "at least one child", children);
  return { type, name, children: children.map((child, at) => checkBehaviour(child, `${type} "${name}"[${at}]`)) };
}

function timed(type: "cooldown" | "timeout", seconds: number, child: unknown): Behaviour {
  return { type, name: type, ticks: toTicks(SECONDS.check(seconds, type)), children: [checkBehaviour(child, type)] };
}

/** Runs its children in turn, until one fails. While one runs, the conditions before it must go on holding. */
export function sequence<N extends Names = Names>(name: string, ...children: Behaviour<NoInfer<N>>[]): Behaviour<N> {
  return branch("sequence", name, children);
}

/** Runs the first child that does not fail. It tries from the first each time, so an earlier child interrupts a later. */
export function selector<N extends Names = Names>(name: string, ...children: Behaviour<NoInfer<N>>[]): Behaviour<N> {
  return branch("selector", name, children);
}

/** Fails for this long after its child has been done, or has stopped running. */
export function cooldown<N extends Names = Names>(seconds: number, child: Behaviour<NoInfer<N>>): Behaviour<N> {
  return timed("cooldown", seconds, child);
}

/** Interrupts its child, and fails, once that has run for this long. */
export function timeout<N extends Names = Names>(seconds: number, child: Behaviour<NoInfer<N>>): Behaviour<N> {
  return timed("timeout", seconds, child);
}

export function condition<N extends Names = Names>(name: string, test: (agent: Agent<N>) => unknown): Behaviour<N>;
export function condition(name: string, test: (agent: Agent<Own>) => unknown): Behaviour {
  checkRule(test, `condition "${checkName(name, "condition: its name")}"`);
  return { type: "condition", name, children: [], test };
}

/** Entering an action interrupts the one that was running. */
export function action<N extends Names = Names>(name: string, work: Steps<N> | Steps<N>["step"]): Behaviour<N>;
export function action(name: string, work: Steps<Own> | Steps<Own>["step"]): Behaviour {
  const path = `action "${checkName(name, "action: its name")}"`;
  const { start, step, stop }: Steps<Own> =
    typeof work === "function" ? { step: work } : checkObject(work, path, ["start", "step", "stop"]);
  checkRule(step, `${path}.step`);
  const steps = {
    start: start && checkRule(start, `${path}.start`),
    step,
    stop: stop && checkRule(stop, `${path}.stop`),
  };
  return { type: "action", name, children: [], steps };
}
