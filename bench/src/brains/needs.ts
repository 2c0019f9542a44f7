import { Random } from "keelstone";

export const AGENT_COUNT = 5000;
export const enum NEED {
  safety,
  battle,
  food,
  nothing,
}
export const enum DEED {
  flee,
  approach,
  attack,
  eat,
  wander,
  count,
}

/** What both trees ask about and act on. Each deed takes one to three seconds, and then its agent's need changes. */
export class Needs {
  /** By agent and deed, the steps spent. Two trees that behave alike leave the same. */
  readonly spent = new Int32Array(AGENT_COUNT * DEED.count);
  private readonly needs = new Uint8Array(AGENT_COUNT);
  private readonly stepsLeft = new Int32Array(AGENT_COUNT);
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed);
    for (let agent = 0; agent < AGENT_COUNT; agent++) this.finish(agent, DEED.wander);
  }

  has(agent: number, need: NEED): boolean {
    return this.needs[agent] === need;
  }

  /** Returns whether the deed goes on. */
  work(agent: number, deed: DEED): boolean {
    this.spent[agent * DEED.count + deed]++;
    if (--this.stepsLeft[agent] > 0) return true;
    this.finish(agent, deed);
    return false;
  }

  private finish(agent: number, deed: DEED): void {
    this.stepsLeft[agent] = this.random.int(30, 90);
    if (deed !== DEED.approach) this.needs[agent] = this.random.int(NEED.safety, NEED.nothing);
  }
}
