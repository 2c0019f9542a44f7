import {
  type BuildingDefinition,
  type ComponentDefinition,
  fail,
  type GameDefinition,
  type KindDefinition,
  t,
} from "../index.ts";
import { buildWithItems } from "./building.ts";
import { type Catalogue, COUNT, ID, ITEM_NAME, MAX_COUNT, SECONDS, TICK } from "./catalogue.ts";
import { CHAT_RANGE, CHAT_TEXT, chatActions } from "./chat.ts";
import { combatActions } from "./combat.ts";
import { containerActions } from "./containers.ts";
import { craftingActions } from "./crafting.ts";
import { CREATURE_COMPONENTS, QUIET_LAIRS } from "./creatures/declarations.ts";
import type { Own } from "./names.ts";
import { MAX_REMEMBERED_TARGETS, PROJECTILE_BLOCKS } from "./projectiles.ts";
import { MAX_OFFERED_ITEMS, MAX_WARES, tradeActions } from "./trade.ts";

/** Enough for a corpse: a bag, its equipment and a loot table, even after stacks have been made smaller. */
const MAX_SLOTS = 16_384;
const TEXT = t.string({ max: 128 });
const STACK = { item: ITEM_NAME, count: COUNT };
const SLOTS = t.list(t.optional(t.object(STACK)), { max: MAX_SLOTS });

const PLAYER: KindDefinition = { size: [0.6, 1.8] };
const KINDS: Record<string, KindDefinition> = {
  corpse: { size: [0.6, 0.4], color: "#6b5b53", movement: { pushes: false, climbs: "nothing", density: 0.5 } },
  drop: {
    size: [0.25, 0.25],
    movement: { pushes: false, climbs: "nothing", density: 0.5, grip: 30 },
    components: { bag: { size: 1 } },
  },
  projectile: {
    size: [PROJECTILE_BLOCKS, PROJECTILE_BLOCKS],
    color: "#f4e9c8",
    movement: { pushes: false, flies: true },
  },
};

function components(catalogue: Catalogue): Record<keyof Own["components"], ComponentDefinition> {
  const offered = t.list(t.object(STACK), { max: MAX_OFFERED_ITEMS });
  const points = t.int({ min: 0, max: MAX_COUNT, default: 20 });
  const near = t.list(t.object({ id: ID, at: t.vec3() }), { max: MAX_REMEMBERED_TARGETS });
  const effect = t.optional(t.object({ name: catalogue.effectField, seconds: SECONDS }));
  const accepts = { accepted: t.boolean(), theyAccepted: t.boolean() };
  const terms = {
    wares: t.list(t.object({ ...STACK, price: t.int() }), { max: MAX_WARES }),
    buys: t.list(t.object({ item: ITEM_NAME, price: t.int() }), { max: MAX_WARES }),
    money: t.optional(ITEM_NAME),
    owed: t.int({ min: 0 }),
  };
  return {
    ...CREATURE_COMPONENTS,
    health: { to: "everyone", fields: { points, max: points } },
    bag: { to: "owner", fields: { size: t.int({ min: 0, max: MAX_SLOTS, default: catalogue.bagSize }), slots: SLOTS } },
    equipment: {
      to: "everyone",
      fields: Object.fromEntries(catalogue.slots.map((name) => [name, t.optional(t.object(STACK))])),
    },
    effects: {
      to: "everyone",
      fields: { active: t.list(t.object({ name: catalogue.effectField, sinceTick: TICK, untilTick: TICK })) },
    },
    usualMovement: { fields: { settings: t.list(t.object({ key: TEXT, usual: t.number(), set: t.number() })) } },
    hidden: { to: "owner" },
    crushed: {},
    dying: { fields: { by: t.optional(ID), cause: TEXT } },
    dead: { to: "owner", fields: { respawnTick: TICK, layer: TEXT } },
    look: { to: "everyone", fields: { color: TEXT } },
    corpse: { to: "everyone", fields: { kind: TEXT, name: TEXT } },
    lootable: { to: "everyone" },
    dropped: { to: "everyone", fields: { ...STACK, fromTick: TICK } },
    expires: { fields: { atTick: TICK } },
    flight: {
      fields: {
        at: t.vec3(),
        velocity: t.vec3(),
        gravity: t.number(),
        damage: points,
        by: t.optional(ID),
        effect,
        near,
      },
    },
    opened: {
      to: "owner",
      fields: { entity: t.optional(ID), hull: t.optional(ID), cell: t.optional(t.vec3()), slots: SLOTS },
    },
    objective: {
      to: "owner",
      fields: { text: TEXT, hint: t.string({ max: 256 }), at: t.optional(t.vec3()), entity: t.optional(ID) },
    },
    invitation: { to: "owner", fields: { from: ID, name: TEXT, untilTick: TICK } },
    trade: {
      to: "owner",
      fields: { with: ID, name: TEXT, version: TICK, mine: offered, theirs: offered, ...accepts, ...terms },
    },
  };
}

/** A kind that gives only one of `points` and `max` starts at full health. */
function withFullHealth(kind: KindDefinition): KindDefinition {
  const health: Partial<Own["components"]["health"]> | undefined = kind?.components?.health;
  const given = health?.max ?? health?.points;
  return given === undefined
    ? kind
    : { ...kind, components: { ...kind.components, health: { points: given, max: given, ...health } } };
}

function joined<Value>(
  section: string,
  ofKit: Record<string, NoInfer<Value>>,
  own: Record<string, Value> | undefined,
): Record<string, Value> {
  for (const name of Object.keys(own ?? {}))
    if (name in ofKit) fail(`${section}.${name}`, "the kit declares this name. Choose another.");
  return { ...ofKit, ...own };
}

/** A game's definition with the kit's declarations added. Its own kinds and actions replace the kit's of the same name. */
export function extendGame(catalogue: Catalogue, game: GameDefinition): GameDefinition {
  const { player = PLAYER, ...others } = game.entities ?? {};
  const withPlayer = {
    ...others,
    player: { ...player, components: { health: {}, bag: {}, equipment: {}, ...player.components } },
  };
  const kinds = Object.entries(withPlayer).map(
    ([name, kind]) => [name, withFullHealth(kind as KindDefinition)] as const,
  );
  const layersOf = (some: typeof kinds): string[] => [...new Set(some.map(([name, kind]) => kind?.layer ?? name))];
  const targets = layersOf(kinds.filter(([, kind]) => kind?.components?.health));
  const blocks = Object.keys(game.blocks ?? {});
  for (const chest of catalogue.chests) if (!blocks.includes(chest)) fail("chests", `the game has no block "${chest}"`);
  const bodies = layersOf(kinds.filter(([name]) => !(name in KINDS)));
  const actions = {
    ...{ ...combatActions(catalogue, targets), ...containerActions(catalogue), ...craftingActions(catalogue) },
    ...{ ...tradeActions(catalogue), ...chatActions(catalogue, bodies) },
  };
  const choices = {
    ...(catalogue.looks.size > 0 && { look: t.oneOf([...catalogue.looks.keys()]) }),
    ...(catalogue.starts.size > 1 && { start: t.oneOf([...catalogue.starts.keys()]) }),
    ...game.choices,
  };
  const census = t.object(Object.fromEntries(Array.from(catalogue.items.keys(), (item) => [item, t.int()])));
  const building =
    game.building !== false &&
    buildWithItems(catalogue, (game.building ?? {}) as unknown as BuildingDefinition<Own>, blocks, bodies);
  return {
    ...game,
    components: joined("components", components(catalogue), game.components),
    entities: { ...KINDS, ...Object.fromEntries(kinds) },
    layers: ["dead", ...(game.layers ?? [])],
    blockData: joined("blockData", { chest: { type: SLOTS } }, game.blockData),
    messages: joined(
      "messages",
      { chat: t.object({ from: ID, name: TEXT, text: CHAT_TEXT, range: CHAT_RANGE }), swing: t.object({ by: ID }) },
      game.messages,
    ),
    timers: joined("timers", { wreck: t.object({ hull: ID, by: t.optional(ID) }) }, game.timers),
    worldData: joined("worldData", { census, quietLairs: QUIET_LAIRS }, game.worldData),
    actions: { ...(actions as unknown as GameDefinition["actions"]), ...game.actions },
    building: building as unknown as GameDefinition["building"],
    choices: Object.keys(choices).length > 0 ? choices : game.choices,
  };
}
