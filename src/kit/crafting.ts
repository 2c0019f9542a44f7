import { t } from "../index.ts";
import { type Catalogue, MAX_COUNT, type Recipe } from "./catalogue.ts";
import { hindrance } from "./effects.ts";
import { bagOf, countIn } from "./holders.ts";
import type { Actions, KitEntity } from "./names.ts";
import { type Move, transfer } from "./transfer.ts";

const MAX_TIMES = 1000;

/** How many times a bag has what each recipe needs. It is worked out from the bag when asked, so it is never stale. */
export function craftable(catalogue: Catalogue, entity: KitEntity): Map<string, number> {
  const bag = bagOf(entity);
  const times = ({ needs }: Recipe): number =>
    Math.min(MAX_TIMES, ...needs.map(({ item, count }) => Math.floor(countIn(bag, item) / count)));
  const all = Array.from(catalogue.recipes.values(), (recipe) => [recipe.name, times(recipe)] as const);
  return new Map(all.filter(([, count]) => count > 0));
}

export function craftingActions(catalogue: Catalogue): Partial<Actions<"craft">> {
  if (catalogue.recipes.size === 0) return {};
  return {
    craft: {
      args: { recipe: t.oneOf([...catalogue.recipes.keys()]), times: t.optional(t.int({ min: 1, max: MAX_TIMES })) },
      predicted: true,
      run({ world, actor, args: { recipe, times = 1 }, refuse }) {
        const { needs, gives } = catalogue.recipes.get(recipe) as Recipe;
        const bag = bagOf(actor);
        const moves: Move[] = [
          ...needs.map(({ item, count }) => ({ item, count: count * times, from: bag })),
          ...gives.map(({ item, count }) => ({ item, count: count * times, to: bag })),
        ];
        if (moves.some(({ count }) => count > MAX_COUNT)) refuse("that is too many at once");
        const refusal = hindrance(catalogue, actor) ?? transfer(catalogue, world, moves);
        if (refusal) refuse(refusal);
      },
    },
  };
}
