import { encodeClientMessage, MAX_CLIENT_MESSAGE_BYTES } from "../protocol/client-messages.ts";
import { fail } from "../schema/checks.ts";
import { type Action, COOLING_DOWN, cooldownOf, isReady, Refusal, startCooldown } from "../world/action.ts";
import type { Hit } from "../world/query-types.ts";
import { SpamFilter } from "../world/spam.ts";
import { type Claim, findTarget } from "../world/targeting.ts";
import { type Aim, claimFor, pickTarget } from "./aim.ts";
import { momentDrawn, pastDrawn } from "./drawn-past.ts";
import type { Listeners } from "./listeners.ts";
import type { Picture } from "./picture.ts";
import type { Attempt, Prediction } from "./prediction.ts";
import type { Replica } from "./replica.ts";
import type { Uplink } from "./uplink.ts";

/** The server queues 256. Essential actions may use what others leave of that. */
const MAX_PENDING = { ordinary: 200, essential: 250 } as const;

export function settle(attempt: Attempt, refusal: string | undefined, listeners: Listeners): void {
  attempt.status = refusal === undefined ? "accepted" : "refused";
  attempt.reason = refusal;
  if (refusal !== undefined) listeners.raise("refused", { action: attempt.action, reason: refusal });
}

/** Picks targets and sends actions, for as long as one link lasts. */
export class Attempts {
  readonly spam: SpamFilter;
  private readonly replica: Replica;
  private readonly picture: Picture;
  private readonly prediction: Prediction;
  private readonly listeners: Listeners;

  constructor(replica: Replica, picture: Picture, prediction: Prediction, listeners: Listeners) {
    this.replica = replica;
    this.picture = picture;
    this.prediction = prediction;
    this.listeners = listeners;
    this.spam = new SpamFilter(replica.tables.game.limits.actionsPerSecond);
  }

  /** What is under the crosshair, provided that the server's own check would bear it out. */
  pick(action: Action): Hit | undefined {
    const { replica, picture, prediction } = this;
    const { tables } = replica;
    const hit = pickTarget(replica, picture, prediction, action);
    if (hit === undefined) return undefined;
    const claim = this.claimOn(hit, "pick");
    const past = pastDrawn(replica, prediction, momentDrawn(replica, picture, prediction, hit.entity?.id));
    try {
      tables.hindsight.within(past, () => findTarget(tables, prediction.player, action, claim));
      return hit;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  send(uplink: Uplink, action: Action, args: object, aim: Aim | undefined, attempt: Attempt): void {
    const { replica, picture, prediction } = this;
    const { player } = prediction;
    const claim = aim && this.claimOn(aim, `${action.name}: target`);
    const moment = momentDrawn(replica, picture, prediction, aim?.entity?.id);
    const intent = { action, args, claim };
    const bytes = encodeClientMessage({ type: "intent", intent, moment });
    if (bytes.length > MAX_CLIENT_MESSAGE_BYTES)
      fail(action.name, `its arguments take over ${MAX_CLIENT_MESSAGE_BYTES} bytes`);
    const isFull = prediction.intentsPending >= MAX_PENDING[action.essential ? "essential" : "ordinary"];
    const refusal = isFull
      ? "too many actions are waiting"
      : isReady(player.profile, action)
        ? undefined
        : COOLING_DOWN;
    const dropped = refusal ? undefined : this.spam.check(intent, player.profile.steps);
    if (refusal) settle(attempt, refusal, this.listeners);
    else if (dropped) Object.assign(attempt, { status: "dropped", reason: dropped });
    else {
      startCooldown(player.profile, action, cooldownOf(action, player));
      uplink.sendBytes(bytes);
      const past = pastDrawn(replica, prediction, moment);
      picture.easeOver(prediction.easing, () => prediction.act({ intent, attempt, past }));
    }
  }

  private claimOn(aim: Aim, path: string): Claim {
    return claimFor(this.replica, this.picture, aim, path);
  }
}
