import type { ComponentTable } from "../entity/component-table.ts";
import { withRoom } from "../math/grow.ts";
import { checkBoolean } from "../schema/checks.ts";
import type { Player } from "../world/player.ts";
import type { VisibilityRule } from "../world/rules.ts";
import type { Simulation } from "../world/simulation.ts";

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
          const answer = tables.whileReadOnly(() => rule(tables.handles[slot], viewer, world));
          isVisible = checkBoolean(answer ?? false, `visibility.${name}`);
        });
      }
      return isVisible;
    });
  }
}
