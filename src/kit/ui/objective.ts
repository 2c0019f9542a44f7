import type { ReadonlyVec3 } from "../../index.ts";
import { watch } from "./live.ts";
import type { Ui } from "./ui.ts";

/** Leaves room for a name tag under the marker. */
const ABOVE_BLOCKS = 0.8;

/** Shows the player's `objective` component. */
export function showObjective({ client, hud, sounds, onFrame }: Ui): void {
  const objective = () => client.player.get("objective");

  function place(): ReadonlyVec3 | undefined {
    const entity = client.entity(objective()?.entity ?? 0);
    if (entity === undefined) return objective()?.at;
    const [x, y, z] = client.pose(entity).position;
    return [x, y + entity.size[1] + ABOVE_BLOCKS, z];
  }

  const words = (now = objective()) => now && { text: now.text, hint: now.hint };
  onFrame(
    watch(words, (shown) => {
      hud.objective.show(shown && { ...shown, place });
      if (shown) sounds.playIfDeclared("objective");
    }),
  );
}
