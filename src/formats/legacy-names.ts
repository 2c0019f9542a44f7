// Before 1.13 a block was an id and four bits of data. This gives each pair its present name and properties.
import type { Properties } from "../voxel/block-type.ts";
import { DYES } from "./block-colors.ts";
import type { NamedBlock } from "./region.ts";

/**
 * By id, sixteen to a paragraph. Commas part the kinds that the data chooses among. In a name, `%` stands for a dye and
 * `#` for a wood, which the data chooses too.
 */
const NAMES = `
  air stone,granite,polished_granite,diorite,polished_diorite,andesite,polished_andesite grass_block
  dirt,coarse_dirt,podzol cobblestone #_planks #_sapling bedrock water water lava lava sand,red_sand gravel gold_ore
  iron_ore

  coal_ore oak_log,spruce_log,birch_log,jungle_log oak_leaves,spruce_leaves,birch_leaves,jungle_leaves sponge,wet_sponge
  glass lapis_ore lapis_block dispenser sandstone,chiseled_sandstone,cut_sandstone note_block red_bed powered_rail
  detector_rail sticky_piston cobweb dead_bush,short_grass,fern

  dead_bush piston piston_head %_wool moving_piston dandelion
  poppy,blue_orchid,allium,azure_bluet,red_tulip,orange_tulip,white_tulip,pink_tulip,oxeye_daisy brown_mushroom
  red_mushroom gold_block iron_block @ @ bricks tnt bookshelf

  mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore diamond_block crafting_table
  wheat farmland furnace furnace oak_sign

  oak_door ladder rail cobblestone_stairs oak_wall_sign lever stone_pressure_plate iron_door oak_pressure_plate
  redstone_ore redstone_ore redstone_torch redstone_torch stone_button snow ice

  snow_block cactus clay sugar_cane jukebox oak_fence carved_pumpkin netherrack soul_sand glowstone nether_portal
  jack_o_lantern cake repeater repeater %_stained_glass

  oak_trapdoor infested_stone,infested_cobblestone,infested_stone_bricks
  stone_bricks,mossy_stone_bricks,cracked_stone_bricks,chiseled_stone_bricks brown_mushroom_block red_mushroom_block
  iron_bars glass_pane melon pumpkin_stem melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs mycelium
  lily_pad

  nether_bricks nether_brick_fence nether_brick_stairs nether_wart enchanting_table brewing_stand cauldron end_portal
  end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp #_slab #_slab cocoa

  sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs birch_stairs jungle_stairs
  command_block beacon cobblestone_wall,mossy_cobblestone_wall flower_pot carrots potatoes oak_button

  skeleton_skull anvil trapped_chest light_weighted_pressure_plate heavy_weighted_pressure_plate comparator comparator
  daylight_detector redstone_block nether_quartz_ore hopper
  quartz_block,chiseled_quartz_block,quartz_pillar,quartz_pillar,quartz_pillar quartz_stairs activator_rail dropper
  %_terracotta

  %_stained_glass_pane acacia_leaves,dark_oak_leaves acacia_log,dark_oak_log acacia_stairs dark_oak_stairs slime_block
  barrier iron_trapdoor prismarine,prismarine_bricks,dark_prismarine sea_lantern hay_block %_carpet terracotta
  coal_block packed_ice sunflower,lilac,tall_grass,large_fern,rose_bush,peony

  white_banner white_wall_banner daylight_detector red_sandstone,chiseled_red_sandstone,cut_red_sandstone
  red_sandstone_stairs red_sandstone_slab red_sandstone_slab spruce_fence_gate birch_fence_gate jungle_fence_gate
  dark_oak_fence_gate acacia_fence_gate spruce_fence birch_fence jungle_fence dark_oak_fence

  acacia_fence spruce_door birch_door jungle_door acacia_door dark_oak_door end_rod chorus_plant chorus_flower
  purpur_block purpur_pillar purpur_stairs purpur_slab purpur_slab end_stone_bricks beetroots

  dirt_path end_gateway repeating_command_block chain_command_block frosted_ice magma_block nether_wart_block
  red_nether_bricks bone_block structure_void observer ${Object.keys(DYES)
    .map((dye) => `${dye}_shulker_box`)
    .join(" ")}
  ${Object.keys(DYES)
    .map((dye) => `${dye}_glazed_terracotta`)
    .join(" ")} %_concrete %_concrete_powder
`
  .replaceAll(
    "@",
    "smooth_stone_slab,sandstone_slab,petrified_oak_slab,cobblestone_slab,brick_slab,stone_brick_slab,nether_brick_slab,quartz_slab",
  )
  .trim()
  .split(/\s+/);
const STRUCTURE_BLOCK = 255;
const DOUBLE_SLABS = [43, 125, 181, 204];
const WOODS = ["oak", "spruce", "birch", "jungle", "acacia", "dark_oak"];
const EAST_FIRST = ["east", "west", "south", "north"];
const NORTH_FIRST = ["north", "south", "west", "east"];
const CLOCKWISE = ["south", "west", "north", "east"];

function nameOf(id: number, data: number): string | undefined {
  if (id === STRUCTURE_BLOCK) return "structure_block";
  const kinds = NAMES[id]?.split(",");
  const name = kinds?.[data & (/_(log|leaves)$/.test(kinds[0]) ? 3 : 7)] ?? kinds?.[0];
  return name?.replace("%", Object.keys(DYES)[data]).replace("#", WOODS[data & 7] ?? "oak");
}

/** `upperData` is that of a door's upper half, which holds its hinge. */
function propertiesOf(name: string, id: number, data: number, upperData: number): Properties {
  const half = (bit: number): string => (data & bit ? "top" : "bottom");
  const open = (data & 4) !== 0;
  if (name.endsWith("_stairs")) return { facing: EAST_FIRST[data & 3], half: half(4) };
  if (name.endsWith("_slab")) return { type: DOUBLE_SLABS.includes(id) ? "double" : half(8) };
  if (/_log$|^(hay|bone)_block$/.test(name)) return { axis: "yxzy"[data >> 2] };
  if (name.endsWith("_trapdoor")) return { facing: NORTH_FIRST[data & 3], open, half: half(8) };
  if (name.endsWith("_door"))
    return { facing: CLOCKWISE[(data + 3) & 3], open, hinge: upperData & 1 ? "right" : "left" };
  if (name.endsWith("_gate")) return { facing: CLOCKWISE[data & 3], open };
  if (/_bed$|pumpkin$|o_lantern$/.test(name)) return { facing: CLOCKWISE[data & 3] };
  if (/^ladder$|chest$|^furnace$|_wall_/.test(name)) return { facing: NORTH_FIRST[(data & 7) - 2] ?? "north" };
  if (name.endsWith("_sign") || name.endsWith("_banner")) return { rotation: data };
  if (name === "vine") return Object.fromEntries(CLOCKWISE.map((side, bit) => [side, ((data >> bit) & 1) === 1]));
  if (name === "snow") return { layers: (data & 7) + 1 };
  if (!/torch$|_button$|^lever$/.test(name)) return {};
  const facing = EAST_FIRST[(data & 7) - 1];
  const isOnCeiling = (data & 7) === 0 && !name.endsWith("torch");
  return facing ? { facing, face: "wall" } : { face: isOnCeiling ? "ceiling" : "floor" };
}

/** Undefined for an id that Minecraft itself never used. */
export function legacyBlock(id: number, data: number, upperData = 0): NamedBlock | undefined {
  const name = nameOf(id, data);
  if (name === undefined) return undefined;
  const properties = propertiesOf(name, id, data, upperData);
  return { name: properties.face === "wall" ? name.replace(/torch$/, "wall_torch") : name, properties };
}
