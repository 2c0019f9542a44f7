import type { ComponentTable } from "../entity/component-table.ts";
import { withRoom } from "../math/grow.ts";
import { checkBoolean } from "../schema/checks.ts";
import type { Player } from "../world/player.ts";
import type { VisibilityRule } from "../world/rules.ts";
import type { Simulation } from "../world/simulation.ts";

/** Rules are asked while the world is being sent, when a change would reach only some clients. */
const READ_ONLY = "a visibility rule may read the world, but not change it";

/** Applies a game's visibility rules. */
export class Visibility {
  private readonly simulation: Simulation;
  private readonly rules: readonly { name: string; table: ComponentTable; rule: VisibilityRule }[];

  constructor(simulation: Simulation) {
    const { components, game } = simulation.tables;
    this.simulation = simulation;
    this.rules = [...simulation.rules.visibility].map(([name, rule]) => {
      return { name, rule, table: components[game.components.get(name, "visibility").index] };
    });
  }

  /** Returns `marks`, or a larger array, with 1 at each slot that a rule applies to and 0 elsewhere. */
  markGuarded(marks: Uint8Array): Uint8Array {
    const guarded = withRoom(marks, this.simulation.tables.entities.end).fill(0);
    for (const { table } of this.rules) for (const slot of table.slots) guarded[slot] = 1;
    return guarded;
  }

  /** A rule that throws, or answers with anything but true, hides its entity. */
  canSee(viewer: Player, slot: number): boolean {
    const { tables, world, guard } = this.simulation;
    if (tables.entities.ownerOf(slot) === viewer.id) return true;
    return this.rules.every(({ name, table, rule }) => {
      let isVisible = !table.has(slot);
      if (!isVisible) {
        guard(`visibility.${name}`, () => {
          const answer = tables.whileLocked(READ_ONLY, () => rule(tables.handles[slot], viewer, world));
          isVisible = checkBoolean(answer ?? false, `visibility.${name}`);
        });
      }
      return isVisible;
    });
  }
}
