import type { Client } from "../../client/client.ts";
import type { Attempt } from "../../client/prediction.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { Hull } from "../../world/hull.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import type { Lines } from "./lines.ts";
import { COLORS } from "./shapes.ts";

const MARK_BLOCKS = 0.08;

/** The last action that was aimed at something, and what the server made of it. */
export class LastPick {
  private readonly client: Client;
  /** Its ends are in the frame of `hull`, so that it stays where it was on a deck. */
  private pick: { attempt: Attempt; target: string; hull: Hull | undefined; from: Vec3; to: Vec3 } | undefined;

  constructor(client: Client) {
    this.client = client;
    client.on("act", ({ attempt, aim }) => {
      if (!aim?.point || client.status !== "playing") return;
      const entity = client.entity(aim.entity?.id ?? 0);
      const hull = entity ? entity.hull : client.world.hull(aim.hull?.id ?? 0);
      const target = entity
        ? `${entity.kind} ${entity.id}`
        : `${aim.cell?.join(" ")}${hull ? ` on hull ${hull.id}` : ""}`;
      const [from, to] = [client.player.eye, aim.point].map((point) => drawnPlacement(client, hull).localPoint(point));
      this.pick = { attempt, target, hull, from, to };
    });
  }

  describe(): [pick: string, verdict: string] {
    if (this.pick === undefined) return ["none yet", "–"];
    const { action, status, reason } = this.pick.attempt;
    return [`${action} at ${this.pick.target}`, reason ? `${status}: ${reason}` : status];
  }

  draw(lines: Lines): void {
    if (this.pick === undefined || this.pick.hull?.exists === false) return;
    const { attempt, hull, from, to } = this.pick;
    const placement = drawnPlacement(this.client, hull);
    const [min, max] = [-MARK_BLOCKS, MARK_BLOCKS].map((step) => to.map((part) => part + step) as Vec3);
    lines.line(placement.worldPoint(from), placement.worldPoint(to), COLORS[attempt.status]);
    lines.box({ min, max }, placement, COLORS[attempt.status]);
  }
}
