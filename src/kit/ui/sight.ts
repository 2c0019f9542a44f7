import { type Hit, lookDirection } from "../../index.ts";
import type { KitEntity, KitHull, Own } from "../names.ts";
import type { Ui } from "./ui.ts";

const SIGHT_BLOCKS = 48;

/** What the crosshair is on, among blocks and all that can be hurt, even beyond every weapon's reach. */
export function sighted({ client, camera }: Ui): Hit<Own> | undefined {
  const [strike, shoot] = (["strike", "shoot"] as const).map((name) => client.game.actions.get(name, "kitUi"));
  const { yaw, pitch } = client.pose();
  return (
    client.pick(shoot.reach > strike.reach ? "shoot" : "strike") ??
    client.world.raycast({
      from: camera.position.toArray(),
      direction: lookDirection(yaw, pitch),
      distance: SIGHT_BLOCKS,
      mask: ["blocks", ...(strike.target?.names ?? [])],
      ignore: client.player,
    })
  );
}

export function victimOf(hit: Hit<Own> | undefined): KitEntity | KitHull | undefined {
  const thing = hit?.entity ?? hit?.hull;
  return thing?.has("health") ? thing : undefined;
}
