import type { Client } from "../../../client/client.ts";
import type { Attempt } from "../../../client/prediction.ts";
import { SHAPE_STEPS_PER_BLOCK } from "../../../math/lattice.ts";
import { distance } from "../../../math/vector.ts";
import { TERRAIN_ID } from "../../../space/frame.ts";
import type { Entity } from "../../../world/entity.ts";
import type { CheckMaker } from "../check.ts";
import { toWorld } from "../plain-geometry.ts";
import { watch } from "../watch.ts";
import { type Body, isSame, type Moment, nameOf } from "../witness.ts";

/** A coordinate that a face could have is sent as it is, and any other as the middle between the two nearest such. */
function isFaithful(truth: number, seen: number): boolean {
  const steps = truth * SHAPE_STEPS_PER_BLOCK;
  return seen * SHAPE_STEPS_PER_BLOCK === (Math.floor(steps) + Math.ceil(steps)) / 2;
}

function findFault(seen: Entity, truth: Body | undefined): string | undefined {
  if (truth === undefined) return "which was not in the world";
  const { localPosition, size, layer } = seen;
  const homeId = seen.hull?.id ?? TERRAIN_ID;
  if (homeId !== truth.homeId) return `in grid ${homeId}, and its home was grid ${truth.homeId}`;
  if (!truth.position.every((part, axis) => isFaithful(part, localPosition[axis])))
    return `at [${localPosition}], and it was at [${truth.position}]`;
  if (isSame(size, truth.size) && layer === truth.layer) return undefined;
  return `as a ${layer} of [${size}], and it was a ${truth.layer} of [${truth.size}]`;
}

/** Each client's newest frame has every entity as the server had it in that tick, and its own player exactly. */
export const faithfulWire: CheckMaker = ({ game, clients, witness }, report) => {
  const lastPredicted = new Map<Client, Attempt>();
  for (const client of clients) {
    watch(client, "act", (name) => (attempt: Attempt) => {
      if (game.actions.get(name, "act").predicted && attempt.status === "pending") lastPredicted.set(client, attempt);
    });
    client.on("close", ({ reason }) => reason.includes("malformed") && report(`client ${client.id}: ${reason}`));
  }

  function compare(client: Client, moment: Moment, own: Body): void {
    const say = (what: string): void => report(`client ${client.id}'s frame of tick ${client.world.tick} ${what}`);
    const position = toWorld(moment, own.homeId, own.position);
    if (!isSame(position, client.confirmedPosition))
      say(`has its player at [${client.confirmedPosition}], and it was at [${position}]`);
    // Until its answer comes, a predicted action may have changed anything in the replica.
    if (lastPredicted.get(client)?.status === "pending") return;
    for (const seen of client.world.entities()) {
      const fault = seen.id === client.id ? undefined : findFault(seen, moment.bodies.get(seen.id));
      if (fault) say(`has ${nameOf(seen)} ${fault}`);
    }
    // A rider waits for its hull, which comes when the line has room for its blocks.
    for (const [id, body] of moment.bodies) {
      if (client.entity(id) || body.homeId !== TERRAIN_ID || moment.hidden.get(client.id)?.includes(id)) continue;
      if (distance(body.position, position) < game.view.entities) say(`lacks ${nameOf(body.entity)}, which is in view`);
    }
  }

  return {
    ticked() {
      for (const client of clients) {
        const moment = client.status === "playing" ? witness.at(client.world.tick) : undefined;
        const own = moment?.bodies.get(client.id);
        if (moment && own) compare(client, moment, own);
      }
    },
  };
};
