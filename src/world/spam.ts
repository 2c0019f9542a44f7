import { TICKS_PER_SECOND } from "../math/lattice.ts";
import type { Intent } from "./targeting.ts";

export const REPEATED = "it was repeated too soon";
export const OVER_BUDGET = "too many actions are being sent";
/** How many seconds of the budget can be saved up. */
const BURST_SECONDS = 2;
const MAX_REMEMBERED = 256;

/** An action with no target is about its arguments. */
function subjectOf({ action, args, claim }: Intent): string {
  if (claim === undefined) return `${action.index} ${JSON.stringify(args)}`;
  return `${action.index} ${"entityId" in claim ? claim.entityId : [claim.frameId, ...claim.cell, claim.face]}`;
}

/**
 * Drops a player's repeats, and what is over their budget. Both ends run one on the clock of the player's own steps, so
 * the server never drops what an honest client has let through, however the network bunches it.
 */
export class SpamFilter {
  private readonly perSecond: number;
  private allowed: number;
  private lastStep = 0;
  /** The step from which each subject may come again, oldest first. */
  private readonly windows = new Map<string, number>();

  constructor(perSecond: number) {
    this.perSecond = perSecond;
    this.allowed = BURST_SECONDS * perSecond;
  }

  /** Returns why it is dropped, if it is. A slash command has no intent. */
  check(intent: Intent | undefined, step: number): string | undefined {
    const { windows, perSecond } = this;
    if (intent?.action.essential) return undefined;
    const earned = (Math.max(step - this.lastStep, 0) * perSecond) / TICKS_PER_SECOND;
    this.allowed = Math.min(this.allowed + earned, BURST_SECONDS * perSecond);
    this.lastStep = step;
    const subject = intent?.action.windowTicks ? subjectOf(intent) : undefined;
    if (subject !== undefined && step < (windows.get(subject) ?? 0)) return REPEATED;
    if (this.allowed < 1) return OVER_BUDGET;
    this.allowed--;
    if (intent === undefined || subject === undefined) return undefined;
    for (const [old, fromStep] of windows) {
      if (fromStep > step && windows.size < MAX_REMEMBERED) break;
      windows.delete(old);
    }
    windows.set(subject, step + intent.action.windowTicks);
    return undefined;
  }
}
