import { distance } from "../math/vector.ts";
import type { ValueOf } from "../schema/field.ts";
import { t } from "../schema/types.ts";
import { refuse } from "./action.ts";
import type { Player } from "./player.ts";
import type { Rules } from "./rules.ts";
import type { World } from "./world.ts";

/** What the debug overlay sends, as a line that no game's command can have. */
export const INSPECT_COMMAND = "/?inspect";

const RADIUS_BLOCKS = 48;
const MAX_ENTITIES = 32;
const MAX_POINTS = 128;
const MAX_CHARACTERS = 512;

const INSPECTED = t.object({
  id: t.int({ min: 0 }),
  text: t.string({ max: MAX_CHARACTERS }),
  /** In the frame of `hull`. */
  path: t.list(t.vec3(), { max: MAX_POINTS }),
  hull: t.optional(t.int({ min: 0 })),
});

export type Inspected = ValueOf<typeof INSPECTED>;

export const INSPECTION = t.list(INSPECTED, { max: MAX_ENTITIES });

/** Sends an admin the paths of the nearest entities, and what the rules say that each is doing. */
export function inspect(world: World, { explain }: Rules, player: Player): void {
  if (!player.hasRole("admin")) refuse("Only an admin can see paths and brains.");
  const centre = player.position;
  const { entities } = world.querySphere({ centre, radius: RADIUS_BLOCKS, mask: world.game.layers.everyEntity.names });
  const found: Inspected[] = [];
  for (const entity of entities.sort((a, b) => distance(a.position, centre) - distance(b.position, centre))) {
    const { points, hullId, reason } = entity.route;
    const lines = [explain(world, entity), reason && `no way there: ${reason}`];
    const text = lines.filter(Boolean).join("\n").slice(0, MAX_CHARACTERS);
    const path = points.slice(0, MAX_POINTS).map(({ at }) => at);
    if ((text !== "" || path.length > 0) && found.push({ id: entity.id, text, path, hull: hullId }) === MAX_ENTITIES)
      break;
  }
  player.send("inspection", found);
}
