import type { Properties } from "../voxel/block-type.ts";
import { type JoinedShape, type PaintedBlock, type PaintedShape, SIDES } from "../voxel/painted.ts";
import type { UpDirection } from "../voxel/palette.ts";
import type { NamedBlock } from "./region.ts";

/** How a named block is built, and which way it lies. */
export interface Form {
  block: PaintedBlock;
  shape: PaintedShape;
  up: UpDirection;
  turn: number;
}

type Rule = readonly [name: RegExp, form: (properties: Properties) => Partial<Form>];

const TURNS = ["north", "west", "south", "east"];
const UPS = new Map<unknown, UpDirection>(
  Object.entries({ x: "+x", z: "+z", down: "-y", east: "+x", west: "-x", south: "+z", north: "-z" } as const),
);
const CORNERS = new Map<unknown, readonly PaintedShape[]>([
  ["inner_left", ["innerLeft", "innerRight"]],
  ["inner_right", ["innerRight", "innerLeft"]],
  ["outer_left", ["outerLeft", "outerRight"]],
  ["outer_right", ["outerRight", "outerLeft"]],
]);

/** The turn that points -z where the block faces, and then `more`. */
function facing(properties: Properties, more = 0): number {
  return (Math.max(0, TURNS.indexOf(properties.facing as string)) + more) % 4;
}

function joined(shape: JoinedShape, properties: Properties): Pick<Form, "shape"> {
  const has = (side: string): boolean => [true, "low", "tall"].includes(properties[side] as string);
  return { shape: `${shape}${SIDES.reduce((arms, side, bit) => arms + (Number(has(side)) << bit), 0)}` };
}

function stair(properties: Properties): Partial<Form> {
  const isTop = properties.half === "top";
  // Turning a block over swaps its left and right.
  const shape = CORNERS.get(properties.shape)?.[Number(isTop)] ?? "stair";
  return { shape, up: isTop ? "-y" : "+y", turn: facing(properties) };
}

/** A sheet on the first side that it clings to, or else on the floor or the ceiling. */
function clinging(block: PaintedBlock, properties: Properties): Partial<Form> {
  const turn = TURNS.findIndex((side) => properties[side] === true);
  return turn >= 0 ? { block, shape: "sheet", turn } : { block, shape: "carpet", up: properties.up ? "-y" : "+y" };
}

function button(properties: Properties): Partial<Form> {
  const form = { block: "paintedDecor", shape: "button" } as const;
  if (properties.face === "floor") return { ...form, up: "-z", turn: 0 };
  return properties.face === "ceiling" ? { ...form, up: "+z", turn: 0 } : form;
}

function door(properties: Properties): Partial<Form> {
  const swing = properties.hinge === "right" ? 3 : 1;
  return { block: "paintedDecor", shape: "panel", turn: facing(properties, properties.open ? swing : 2) };
}

function snow({ layers = 1 }: Properties): Partial<Form> {
  return { shape: Number(layers) < 3 ? "carpet" : Number(layers) < 7 ? "slab" : "cube" };
}

const as = (block: PaintedBlock, shape: PaintedShape) => () => ({ block, shape });
const pointing = (block: PaintedBlock, shape: PaintedShape) => (properties: Properties) => ({
  ...{ block, shape, turn: 0 },
  up: UPS.get(properties.axis ?? properties.facing) ?? "+y",
});

/** The first that matches applies. Nothing opens doors and gates, so bodies pass through them. */
const RULES: readonly Rule[] = [
  [/_stairs$/, stair],
  [/_slab$/, ({ type, half = type }) => (type === "double" ? {} : { shape: "slab", up: half === "top" ? "-y" : "+y" })],
  [/(^|_)fence$/, (properties) => joined("fence", properties)],
  [/_wall$/, (properties) => joined("wall", properties)],
  [/_pane$/, (properties) => ({ block: "paintedGlass", ...joined("pane", properties) })],
  [/_bars$/, (properties) => joined("fence", properties)],
  [/fence_gate$/, as("paintedDecor", "gate")],
  [/trapdoor$/, ({ open, half }) => (open ? { shape: "panel" } : { shape: "hatch", up: half === "top" ? "-y" : "+y" })],
  [/_door$/, door],
  [/^ladder$/, as("paintedLadder", "ladder")],
  [/^vine$/, (properties) => clinging("paintedLadder", properties)],
  [/^(glow_lichen|sculk_vein|resin_clump)$/, (properties) => clinging("paintedDecor", properties)],
  [/_vines(_plant)?$|^scaffolding$/, as("paintedLadder", "rod")],
  [/^((flowing_)?(water|lava)|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/, as("paintedWater", "cube")],
  [/glass$|^(ice|frosted_ice|barrier|slime_block|honey_block|nether_portal|spawner)$/, as("paintedGlass", "cube")],
  [
    /^potted_|^flower_pot$|(?<!piston)_(head|skull)$|_egg$|cake$|^(bell|conduit|cocoa|sea_pickle)$/,
    as("paintedShape", "lump"),
  ],
  [/wall_torch$/, as("paintedTorch", "wallTorch")],
  [/torch$|candle$/, as("paintedTorch", "torch")],
  [/^(soul_)?fire$/, as("paintedTorch", "tuft")],
  [/campfire$/, as("paintedLamp", "hatch")],
  [/^(sea_lantern|jack_o_lantern|glowstone|shroomlight|beacon)$|froglight$/, as("paintedLamp", "cube")],
  [/lantern$/, ({ hanging }) => ({ block: "paintedLamp", shape: "lump", up: hanging ? "-y" : "+y" })],
  [/^end_rod$/, pointing("paintedLamp", "rod")],
  [/(^|_)chain$|_rod$|^(bamboo|pointed_dripstone|brewing_stand|chorus_plant)$/, pointing("paintedShape", "rod")],
  [/_button$|^(lever|tripwire_hook)$/, button],
  [/_wall_(sign|fan)$|hanging_sign$/, as("paintedDecor", "plaque")],
  [/_wall_banner$/, as("paintedDecor", "sheet")],
  [
    /_(sign|banner)$/,
    ({ rotation }) => ({ block: "paintedDecor", shape: "sign", turn: -Math.round(Number(rotation) / 4) & 3 }),
  ],
  [/carpet$|^(lily_pad|repeater|comparator)$/, as("paintedShape", "carpet")],
  [
    /pressure_plate$|rail$|^(redstone_wire|tripwire|pink_petals|wildflowers|leaf_litter|frogspawn)$/,
    as("paintedDecor", "carpet"),
  ],
  [/^snow$/, snow],
  [/_bed$|_sensor$|^(daylight_detector|stonecutter|enchanting_table|sculk_shrieker)$/, as("paintedShape", "slab")],
  [/chest$|anvil$|^(cactus|grindstone|lectern|hopper|decorated_pot)$/, as("paintedShape", "chest")],
  [
    /_tulip$|_fungus$|_mushroom$|eyeblossom$|^(corn|sun|torch)flower$|^(poppy|dandelion|blue_orchid|allium|azure_bluet|oxeye_daisy|lily_of_the_valley|wither_rose|lilac|peony|rose_bush|spore_blossom)$/,
    as("paintedDecor", "flower"),
  ],
  [
    /(^|_)(grass|fern|bush|sapling|propagule|coral|fan|sprouts|bud|cluster|crop|dripleaf)$|(melon|pumpkin|dripleaf)_stem$|(crimson|warped|hanging)_roots$|^(wheat|carrots|potatoes|beetroots|sugar_cane|nether_wart|cobweb|pitcher_plant|pale_hanging_moss)$/,
    as("paintedDecor", "tuft"),
  ],
];

/** Unless a rule says otherwise, +z is turned to where a block faces, so that its back is to the wall that holds it. */
export function shapeOf({ name, properties }: NamedBlock): Form {
  const bare = name.slice(name.indexOf(":") + 1);
  const own = RULES.find(([pattern]) => pattern.test(bare))?.[1](properties);
  const turn = TURNS.includes(properties.facing as string) ? facing(properties, 2) : 0;
  return { block: "paintedShape", shape: "cube", up: UPS.get(properties.axis) ?? "+y", turn, ...own };
}
