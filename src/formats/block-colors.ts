/** In the order of their old data values. */
export const DYES: Readonly<Record<string, string>> = {
  ...{ white: "#e9ecec", orange: "#ee7a1c", magenta: "#bb48b2", light_blue: "#42aed8", yellow: "#f5c52c" },
  ...{ lime: "#72b822", pink: "#ec90ac", gray: "#42474b", light_gray: "#8f8f88", cyan: "#1c8a92" },
  ...{ purple: "#7a2eaa", blue: "#383c9c", brown: "#72492a", green: "#556e20", red: "#a22a26", black: "#1c1c22" },
};

/** Each colour, and the materials that have it. */
const MATERIALS = `
  #7e7e80 stone cobblestone furnace dispenser dropper observer gravel lodestone stonecutter grindstone lever piston
    sticky_piston piston_head moving_piston tripwire_hook coal_ore iron_ore copper_ore gold_ore redstone_ore lapis_ore
    diamond_ore emerald_ore suspicious_gravel crafter stonebrick monster_egg
  #8a8a8b andesite #a2a2a2 smooth_stone repeater comparator #c2c2c3 diorite #9a6b58 granite #dfe0dc calcite
  #727c66 mossy_cobblestone mossy_stone #6c6d66 tuff #866b5c dripstone pointed_dripstone #86817c dead_coral
  #4d4d52 deepslate basalt bedrock blast_furnace smoker anvil chipped_anvil damaged_anvil cauldron water_cauldron
    lava_cauldron powder_snow_cauldron hopper chain netherite smithing_table spawner trial_spawner vault heavy_core
  #332d34 blackstone gilded_blackstone #1a1426 obsidian crying_obsidian respawn_anchor dragon_egg end_portal end_gateway
  #1a1a1c coal #10262e sculk sculk_vein sculk_catalyst sculk_sensor calibrated_sculk_sensor sculk_shrieker ender_chest
  #86603f dirt coarse_dirt rooted_dirt farmland #977c48 dirt_path grass_path #5c4020 podzol #70636a mycelium
  #3e3a3e mud muddy_mangrove_roots #8c6a4e packed_mud mud_brick #a0a6b2 clay #985e44 terracotta hardened_clay
  #dccf9f sand sandstone suspicious_sand #bc6424 red_sand red_sandstone #97604f brick flower_pot decorated_pot
  #f4f9fa snow powder_snow cobweb tripwire #96b8f4 ice packed_ice blue_ice frosted_ice #cfe6ee glass barrier
  #2c2830 tinted_glass #3468c0 water bubble_column #2c6c8c kelp seagrass #e0641a lava magma fire
  #66282a netherrack nether_quartz_ore nether_gold_ore #30181c nether nether_brick #4c0c10 red_nether
  #7c0c0c nether_wart crimson_nylium weeping_vines crimson_roots crimson_fungus #503e32 soul_sand soul_soil
  #1c7c78 warped_wart warped_nylium twisting_vines warped_roots warped_fungus nether_sprouts #604238 ancient_debris
  #dbde9f end_stone end_portal_frame #a87ca8 purpur chorus chorus_flower shulker_box #6a20c0 nether_portal
  #ebe5de quartz bone skeleton_skull turtle_egg cake mushroom_stem target #64a496 prismarine #355c4c dark_prismarine
  #dcdcdc iron heavy_weighted #f4d040 gold raw_gold light_weighted bell #64e4dc diamond #2cc85a emerald #20448c lapis
  #a88a6c raw_iron #ac1c0c redstone redstone_wire redstone_torch tnt #8862c0 amethyst budding_amethyst amethyst_cluster
    amethyst_bud #d2601c resin resin_clump
  #c06c50 copper raw_copper lightning_rod #a07e68 exposed_copper #6c9a6e weathered_copper #52a284 oxidized_copper
  #a4844f oak wooden planks fence fence_gate trapdoor ladder crafting_table bookshelf composter lectern loom beehive
    cartography_table fletching_table daylight_detector chest trapped_chest sign standing_sign
  #735532 spruce barrel note jukebox #c4b27a birch #a07452 jungle #a85a32 acacia #46301a dark_oak #763832 mangrove
  #e2b2ac cherry #e4dad8 pale_oak #c4b054 bamboo scaffolding #683248 crimson #2c6a64 warped
  #6c5434 oak_log jungle_log mangrove_log mangrove_roots log log2 #3e2a16 spruce_log dark_oak_log #d8d6d0 birch_log
  #686056 acacia_log pale_oak_log creaking_heart #38222c cherry_log #5c1c20 crimson_log #3a3c4e warped_log
  #4a8630 leaves leaves2 oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves azalea_leaves azalea vine
    lily_pad cave_vines sweet_berry_bush bush firefly_bush cactus sea_pickle
  #3a5e3e spruce_leaves #68904a birch_leaves #e8b0c8 cherry_leaves pink_petals pink_tulip peony spore_blossom cactus_flower
  #788274 pale_oak_leaves pale_moss pale_hanging_moss glow_lichen eyeblossom
  #6aa046 grass tallgrass double_plant fern sapling mangrove_propagule sugar_cane moss dripleaf dripleaf_stem carrots
    potatoes beetroots melon melon_stem pumpkin_stem pitcher pitcher_crop torchflower_crop slime zombie_head creeper_head
  #c4a838 wheat hay sponge wet_sponge dry_grass bee_nest #8e6634 dead_bush hanging_roots leaf_litter cocoa frogspawn
  #d8801c pumpkin honey honeycomb orange_tulip torchflower #343c28 dried_kelp #96745a brown_mushroom player_head piglin_head
  #c8322c red_mushroom poppy red_tulip rose_bush fire_coral enchanting_table sniffer_egg
  #f4d83a dandelion sunflower horn_coral wildflowers #4468d4 cornflower tube_coral #38a8e4 blue_orchid
  #b878d8 allium lilac bubble_coral #d05c9c brain_coral #eeeee4 azure_bluet oxeye_daisy white_tulip lily_of_the_valley
  #2c2a28 wither_rose wither_skeleton_skull dragon_head #8c7c62 rail powered_rail detector_rail activator_rail
  #ffd88a torch lantern glowstone shroomlight candle candle_cake ochre_froglight jack_o_lantern campfire end_rod
  #78e0e8 soul_torch soul_lantern soul_fire soul_campfire #c4e4dc sea_lantern beacon conduit verdant_froglight
  #f0e0ec pearlescent_froglight #96643a redstone_lamp brewing_stand
  #b48468 command chain_command repeating_command #5c4c5e structure jigsaw
`;

const COLORS = new Map(
  MATERIALS.split("#")
    .slice(1)
    .flatMap((group) => {
      const [digits, ...names] = group.trim().split(/\s+/);
      return names.map((name) => [name, `#${digits}`] as const);
    }),
);

const DYED = new RegExp(
  `^(${Object.keys(DYES).join("|")})_(wool|carpet|concrete(_powder)?|(glazed_)?terracotta|stained_glass(_pane)?|bed|(wall_)?banner|candle(_cake)?|shulker_box)$`,
);
/** Words that leave a block's colour much as it is. */
const FINISH =
  /^(waxed|polished|smooth|chiseled|cracked|cut|cobbled|infested|petrified|reinforced|carved|flowering|attached|flowing|short|tall|small|medium|large|big|open|closed|deepslate(?=_\w+_ore))_|(?<=_)(cut|chiseled)_|wall_(?=torch|head|skull|sign|hanging|fan)/;
const FORM =
  /_(stairs|slab|wall|fence|gate|door|trapdoor|button|pressure_plate|sign|hanging|planks|mosaic|block|bricks?|tiles?|pillar|pane|bars|chain|carpet|plant|fan|grate|bulb|shelf|chest)$/;
const UNKNOWN = "#9a8fa0";

function mixColors(one: string, other: string): string {
  const part = (color: string, at: number): number => Number.parseInt(color.slice(at, at + 2), 16);
  return `#${[1, 3, 5].map((at) => ((part(one, at) + part(other, at)) >> 1).toString(16).padStart(2, "0")).join("")}`;
}

/** The material that a name is a form of, such as `oak` for `stripped_oak_wood`. */
function materialOf(name: string): string {
  return name
    .replace(/^stripped_(\w+)_[a-z]+$/, "$1")
    .replace(/_(wood|hyphae)$|(?<=^crimson|^warped)_stem$/, "_log")
    .replace(/^potted_.*/, "flower_pot")
    .replace(/^dead_\w+_coral/, "dead_coral")
    .replace(/^\w+_sapling$/, "sapling")
    .replace(/^bricks$/, "brick");
}

function knownColor(name: string): string | undefined {
  const [, dye, kind] = DYED.exec(name) ?? [];
  if (dye) return kind === "terracotta" ? mixColors(DYES[dye], "#7c5040") : DYES[dye];
  const plainer = name.replace(FORM.test(name) ? FORM : FINISH, "");
  return COLORS.get(name) ?? (plainer === name ? undefined : knownColor(plainer));
}

/** A colour for a block's name. One that is not known gets that of a material in its name, or else a grey. */
export function colorOf(name: string): { color: string; isKnown: boolean } {
  const color = knownColor(materialOf(name));
  if (color) return { color, isKnown: true };
  const word = name.split(/[:_/]/).find((part) => COLORS.has(part) || Object.hasOwn(DYES, part));
  return { color: word === undefined ? UNKNOWN : (COLORS.get(word) ?? DYES[word]), isKnown: false };
}
