import { withRoom } from "../math/grow.ts";

const NONE = -1;
const RECENT_BITS = 9;

/**
 * Whole numbers by least key, and the latest first among equal keys.
 *
 * On a grid very many nodes share a key. So the heap holds one stack for each key, and most pushes find their stack in
 * a small table of recent keys, and never touch the heap.
 */
export class OpenList {
  size = 0;
  /** The heap: keys, and the stack that goes with each. */
  private keys: Float64Array = new Float64Array(64);
  private stacks: Int32Array = new Int32Array(64);
  private stackCount = 0;
  /** Pairs of an item and the link under it. A stack is a link whose item is unused. */
  private links: Int32Array = new Int32Array(256);
  private linksEnd = 0;
  private freeLink = NONE;
  private readonly recentKeys = new Float64Array(1 << RECENT_BITS).fill(Number.NaN);
  private readonly recentStacks = new Int32Array(1 << RECENT_BITS);

  get leastKey(): number {
    return this.stackCount === 0 ? Infinity : this.keys[0];
  }

  clear(): void {
    for (let at = 0; at < this.stackCount; at++) this.recentKeys[slotOf(this.keys[at])] = Number.NaN;
    this.size = this.stackCount = this.linksEnd = 0;
    this.freeLink = NONE;
  }

  push(key: number, item: number): void {
    const slot = slotOf(key);
    if (this.recentKeys[slot] !== key) {
      this.recentKeys[slot] = key;
      this.recentStacks[slot] = this.addStack(slot);
    }
    const stack = this.recentStacks[slot];
    const link = this.takeLink();
    const { links } = this;
    links[link] = item;
    links[link + 1] = links[stack + 1];
    links[stack + 1] = link;
    this.size++;
  }

  pop(): number {
    const { links } = this;
    const stack = this.stacks[0];
    const link = links[stack + 1];
    links[stack + 1] = links[link + 1];
    this.giveBack(link);
    this.size--;
    if (links[stack + 1] === NONE) this.dropStack();
    return links[link];
  }

  private takeLink(): number {
    const link = this.freeLink;
    if (link !== NONE) {
      this.freeLink = this.links[link + 1];
      return link;
    }
    this.linksEnd += 2;
    if (this.linksEnd > this.links.length) this.links = withRoom(this.links, 2 * this.linksEnd);
    return this.linksEnd - 2;
  }

  private giveBack(link: number): void {
    this.links[link + 1] = this.freeLink;
    this.freeLink = link;
  }

  private addStack(slot: number): number {
    const key = this.recentKeys[slot];
    const stack = this.takeLink();
    this.links[stack + 1] = NONE;
    let at = this.stackCount++;
    if (at === this.keys.length) {
      this.keys = withRoom(this.keys, 2 * at);
      this.stacks = withRoom(this.stacks, 2 * at);
    }
    const { keys, stacks } = this;
    for (; at > 0 && keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
      keys[at] = keys[(at - 1) >> 1];
      stacks[at] = stacks[(at - 1) >> 1];
    }
    keys[at] = key;
    stacks[at] = stack;
    return stack;
  }

  private dropStack(): void {
    const { keys, stacks } = this;
    const slot = slotOf(keys[0]);
    if (this.recentStacks[slot] === stacks[0]) this.recentKeys[slot] = Number.NaN;
    this.giveBack(stacks[0]);
    const count = --this.stackCount;
    const key = keys[count];
    let at = 0;
    for (let child = 1; child < count; at = child, child = 2 * at + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      stacks[at] = stacks[child];
    }
    keys[at] = key;
    stacks[at] = stacks[count];
  }
}

function slotOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> (32 - RECENT_BITS);
}
