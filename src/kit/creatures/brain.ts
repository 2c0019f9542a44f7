import { expected, fail } from "../../index.ts";
import type { Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import type { Behaviour, Status, Steps } from "./tree.ts";

export const MAX_NODES = 1024;
export const MAX_PATH_CHARACTERS = 1024;
export const NOTHING = -1;

const enum TYPE {
  sequence,
  selector,
  cooldown,
  timeout,
  condition,
  action,
}

export const enum RESULT {
  failed,
  done,
  running,
}

const TYPES = {
  sequence: TYPE.sequence,
  selector: TYPE.selector,
  cooldown: TYPE.cooldown,
  timeout: TYPE.timeout,
  condition: TYPE.condition,
  action: TYPE.action,
};

/** A behaviour at its place in one tree. Its subtree has the indexes from `index` up to, but not including, `end`. */
export interface Node {
  readonly type: TYPE;
  readonly index: number;
  end: number;
  /** The names from the root on. Saves name nodes by it, so that they outlast a change to the rest of the tree. */
  readonly path: string;
  readonly parent: Node | undefined;
  children: readonly Node[];
  readonly ticks: number;
  /** Which of an agent's timers is its own. */
  readonly timer: number;
  readonly test: (agent: Agent<Own>) => unknown;
  readonly steps: Steps<Own>;
  readonly source: Behaviour;
}

/** A tree, laid out for all the agents of a kind. An agent's place in it is one number: the action that is running. */
export class Brain {
  readonly nodes: Node[] = [];
  readonly timed: Node[] = [];
  readonly byPath = new Map<string, Node>();
  /** The node that was last entered, which is the one at fault if thinking throws. */
  blamed = 0;
  /** By node, how it came out in the thought that is under way, and a hash of that. */
  private readonly results: number[] = [];
  private trace = 0;

  constructor(root: Behaviour, path: string) {
    this.add(root, undefined, path);
  }

  /** Most thoughts go as the one before did, and then the agent's own copy of the results is not touched. */
  think(agent: Agent<Own>): void {
    this.trace = 1;
    this.run(agent, this.nodes[0]);
    if (agent.trace === this.trace) return;
    agent.trace = this.trace;
    agent.results = this.results.slice();
  }

  /** Stops the action that is running, if one is. */
  interrupt(agent: Agent<Own>): void {
    if (agent.running === NOTHING) return;
    const leaf = this.nodes[agent.running];
    agent.running = NOTHING;
    for (let node = leaf.parent; node; node = node.parent)
      if (node.type === TYPE.cooldown) agent.setTimer(node.timer, node.ticks);
    leaf.steps.stop?.(agent);
  }

  /** How each leaf that decided the agent's last thought came out, in order. */
  reasons(agent: Agent<Own>, node: Node = this.nodes[0]): string[] {
    const result = agent.results[node.index];
    const { name } = node.source;
    if (node.type === TYPE.condition) return [`${name}: ${result === RESULT.done ? "yes" : "no"}`];
    if (node.type === TYPE.action) return [`${name}: ${["failed", "done", "running"][result]}`];
    if (result === RESULT.failed && agent.results[node.index + 1] === NOTHING)
      return [`${node.children[0].source.name}: ${node.type === TYPE.cooldown ? "cooling down" : "out of time"}`];
    const goesOn = node.type === TYPE.selector ? RESULT.failed : RESULT.done;
    const last = node.children.findIndex((child) => agent.results[child.index] !== goesOn);
    return node.children.slice(0, last < 0 ? undefined : last + 1).flatMap((child) => this.reasons(agent, child));
  }

  private add(source: Behaviour, parent: Node | undefined, at: string): Node {
    const { name, type, ticks = 0, test, steps } = source;
    const named = parent ? `${parent.path}/${name}` : name;
    let path = named;
    for (let twin = 2; this.byPath.has(path); twin++) path = `${named} ${twin}`;
    if (this.nodes.length === MAX_NODES) fail(at, `a tree has at most ${MAX_NODES} nodes`);
    if (path.length > MAX_PATH_CHARACTERS)
      fail(at, `it is so deep that the names down to "${name}" take over ${MAX_PATH_CHARACTERS} characters`);
    const index = this.nodes.length;
    const timer = source.ticks === undefined ? NOTHING : this.timed.length;
    const node = { type: TYPES[type], index, end: 0, path, parent, children: [], ticks, timer, test, steps, source };
    const added = node as Node;
    this.nodes.push(added);
    this.results.push(NOTHING);
    this.byPath.set(path, added);
    if (timer !== NOTHING) this.timed.push(added);
    added.children = source.children.map((child) => this.add(child, added, at));
    added.end = this.nodes.length;
    return added;
  }

  private run(agent: Agent<Own>, node: Node): RESULT {
    let result: RESULT;
    if (node.type === TYPE.condition) result = this.ask(agent, node);
    else if (node.type === TYPE.action) result = this.perform(agent, node);
    else {
      if (node.type === TYPE.selector) result = this.select(agent, node);
      else if (node.type === TYPE.sequence) result = this.proceed(agent, node);
      else result = this.time(agent, node);
      if (result !== RESULT.running && isRunning(agent, node)) this.interrupt(agent);
    }
    this.note(node.index, result);
    return result;
  }

  private note(index: number, result: number): void {
    this.results[index] = result;
    this.trace = (Math.imul(this.trace, 0x2c1b3c6d) + 4 * index + result) & 0x3fffffff;
  }

  private ask(agent: Agent<Own>, node: Node): RESULT {
    this.blamed = node.index;
    const answer = node.test(agent);
    if (answer === false) return RESULT.failed;
    if (answer !== true && answer instanceof Promise) expected(node.source.name, "an answer at once", answer);
    return answer ? RESULT.done : RESULT.failed;
  }

  private perform(agent: Agent<Own>, node: Node): RESULT {
    if (agent.running !== node.index) {
      this.interrupt(agent);
      this.blamed = node.index;
      agent.begin(node.index);
      node.steps.start?.(agent);
    }
    this.blamed = node.index;
    const status = node.steps.step(agent) as Status | undefined;
    if (status === "running") return RESULT.running;
    if (status !== undefined && status !== "done" && status !== "failed")
      expected(node.source.name, '"running", "done", "failed" or nothing', status);
    agent.running = NOTHING;
    return status === "failed" ? RESULT.failed : RESULT.done;
  }

  /** A branch that fails leaves the target as it found it, for the later branch that is running. */
  private select(agent: Agent<Own>, { children }: Node): RESULT {
    const { targetId } = agent;
    for (let at = 0; at < children.length; at++) {
      const result = this.run(agent, children[at]);
      if (result !== RESULT.failed) return result;
      agent.targetId = targetId;
    }
    return RESULT.failed;
  }

  private proceed(agent: Agent<Own>, node: Node): RESULT {
    const { children } = node;
    const resumeAt = isRunning(agent, node) ? agent.running : NOTHING;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      const isPassed = child.end <= resumeAt;
      if (isPassed && child.type !== TYPE.condition) {
        this.note(child.index, RESULT.done);
        continue;
      }
      let result: RESULT;
      if (child.type === TYPE.condition) {
        agent.isResuming = isPassed;
        result = this.ask(agent, child);
        agent.isResuming = false;
        this.note(child.index, result);
      } else result = this.run(agent, child);
      if (result !== RESULT.done) return result;
    }
    return RESULT.done;
  }

  private time(agent: Agent<Own>, node: Node): RESULT {
    const wasRunning = isRunning(agent, node);
    const isPending = agent.world.tick < agent.timers[node.timer];
    const isCooldown = node.type === TYPE.cooldown;
    if (isCooldown ? !wasRunning && isPending : wasRunning && !isPending) {
      this.note(node.index + 1, NOTHING);
      return RESULT.failed;
    }
    const result = this.run(agent, node.children[0]);
    const starts = isCooldown
      ? result === RESULT.done || (wasRunning && result === RESULT.failed)
      : !wasRunning && result === RESULT.running;
    if (starts) agent.setTimer(node.timer, node.ticks);
    return result;
  }
}

function isRunning({ running }: Agent<Own>, { index, end }: Node): boolean {
  return running >= index && running < end;
}
