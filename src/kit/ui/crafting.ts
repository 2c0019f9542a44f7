import { element } from "../../browser/index.ts";
import { iconOf, stackLabel } from "./items.ts";
import { type Content, command } from "./live.ts";
import type { Ui } from "./ui.ts";

/** `craftable` has how many times each recipe can be made. The rest are listed too, to show what they need. */
export function recipeList(ui: Ui, craftable: ReadonlyMap<string, number>): Content {
  const rows = Array.from(ui.kit.catalogue.recipes.values(), ({ name, needs, gives }) => {
    const times = craftable.get(name) ?? 0;
    const [cost, product] = [needs, gives].map((stacks) => stacks.map((stack) => stackLabel(ui, stack)).join(", "));
    const craft = command(name, "Craft", () => ui.client.act("craft", { recipe: name }), times > 0);
    craft.ariaLabel = `Craft ${name}`;
    return element(
      "li",
      times > 0 ? "" : "lacking",
      gives[0] ? iconOf(ui, gives[0].item) : "",
      element("p", "", product, element("small", "", cost)),
      craft,
    );
  });
  return rows.length > 0 ? [element("h2", "", "Crafting"), element("ul", "rows recipes", ...rows)] : [];
}
