import { chance, mottle, sprite, stoneAt, tone, wrap } from "./paint.js";

const [GRASS, DIRT, WOOD, DARK_WOOD, IRON, GOLD] = ["#69a845", "#8a6242", "#c2975a", "#75502f", "#44464f", "#e0a93c"];
const WHITE = "#f1efe9";

const rim = (x, y) => Math.min(x, y, 15 - x, 15 - y);
const speckled = (color, seed, strength, wide, tall) => (x, y) => tone(color, mottle(x, y, seed, strength, wide, tall));
const pebbled = (ground, pebble, share, seed) => (x, y) => {
  const isPebble = (row) =>
    (x >> 1) % 2 === wrap(row) % 2 &&
    (5 * (x >> 1) + 3 * wrap(row)) % 4 === 0 &&
    chance(x >> 1, wrap(row), seed) < 4 * share;
  if (isPebble(y)) return tone(pebble, x % 2);
  return tone(ground, isPebble(y - 1) ? -2 : mottle(x, y, seed, 0.9));
};

/** Courses of blocks, lit from above. */
const coursed =
  (color, mortar, wide, tall, seed, shift = wide / 2) =>
  (x, y) => {
    const row = Math.floor(y / tall);
    const along = wrap(x + (row % 2) * shift);
    if (y % tall === tall - 1 || along % wide === wide - 1) return mortar;
    const own = Math.round(2 * chance(Math.floor(along / wide), row, seed) - 1.2);
    return tone(color, own + (y % tall === 0 ? 1 : mottle(x, y, seed, 0.7)));
  };

const boards = (color, seed) => (x, y) => {
  const row = y >> 2;
  if (y % 4 === 3) return tone(color, -3);
  if (x === [3, 11, 6, 14][row]) return tone(color, -2);
  return tone(color, (row % 2) - 0.5 + mottle(x, y, seed, 0.8, 8, 1));
};

const rings = (bark, heart) => (x, y) =>
  rim(x, y) === 0 ? tone(bark, mottle(x, y, 5)) : tone(heart, Math.round(Math.hypot(x - 7.5, y - 7.5)) % 3 ? 0 : -2);

const foliage = (color, seed, holes) => (x, y) => {
  const { id, down, isGap } = stoneAt(x, y, 4, seed);
  if (isGap) return chance(x >> 1, y >> 1, seed) < holes / 2 ? undefined : tone(color, -3);
  return tone(color, Math.round(2 * chance(id, seed, 2) - 1 - 0.7 * down));
};

const dirt = pebbled(DIRT, "#9d8266", 0.04, 2);
const turf = (x, y) => tone(GRASS, chance(x, y >> 1, 3) < 0.07 ? 2 : mottle(x, y, 1, 0.85));
const stone = (x, y) => tone("#8e9198", chance((x + 3 * y) >> 2, y, 9) < 0.09 ? -2 : mottle(x, y, 4, 0.9, 4, 2));
const capped = (cap, capColor, below) => (x, y) => {
  const depth = 3 + Math.floor(3 * chance(x >> 1, 7));
  if (y < depth) return y === depth - 1 ? tone(capColor, -2) : cap(x, y);
  return y === depth ? tone(below(x, y), -3) : below(x, y);
};
const snow = speckled("#eef3f8", 6, 0.65, 4, 2);
const planks = boards(WOOD, 11);
const masonry = coursed("#aaa69d", "#807d7a", 8, 4, 12);
const cloth = (x, y) => tone(WHITE, y % 8 === 7 ? -1 : (x + y) % 2 ? 0 : -0.3);
const banded = (x, y) => tone("#9a6a38", x % 4 === 0 ? -3 : mottle(x, y, 21, 0.8, 1, 8));
const chest = (x, y) => {
  if (y === 7) return "#3b2a1c";
  return [3, 12].includes(x) ? tone(IRON, y % 3 ? 1 : 5) : boards("#b07434", 22)(x, y);
};
const GREENS = { g: tone(GRASS, -1), d: tone(GRASS, -3), l: tone(GRASS, 2) };
const FLAME = { w: "#fff6c8", y: "#ffd24a", o: "#f58a2e", r: "#d9502a" };

function bookshelf(x, y) {
  if (rim(x, y) === 0 || y === 7 || y === 8) return tone(WOOD, y === 8 ? -2 : -1);
  const book = [(x + 1) >> 1, y >> 3];
  if (y % 8 < 2 + Math.floor(2 * chance(...book))) return "#33241a";
  const color = ["#b8433a", "#35669e", "#3f8455", "#d6a23e", "#7b4f9a"][Math.floor(5 * chance(...book, 1))];
  return y % 8 === 4 ? "#e9dcb8" : tone(color, x % 2 ? 1 : -1);
}

function lantern(x, y) {
  if (y <= 6 || y === 15 || x === 4 || x === 11) return tone(IRON, y % 2);
  return [FLAME.w, FLAME.w, "#ffe68a", FLAME.y][Math.floor(Math.hypot(x - 7.5, y - 11))] ?? "#f7b23c";
}

function basket(x, y) {
  if (rim(x, y) <= 2) return tone(WOOD, -1);
  const { id, down, isGap } = stoneAt(x, y, 4, 30);
  return isGap ? "#4a2c1e" : tone(["#d8443a", "#e8902f", "#9cc24a"][id % 3], -Math.round(1.5 * down));
}

/** Pale textures take the colour of each block that uses them. */
export const textures = {
  grass: turf,
  "grass-side": capped(turf, GRASS, dirt),
  dirt,
  stone,
  snow,
  "snow-side": capped(snow, "#eef3f8", stone),
  sand: speckled("#e2d09a", 7, 0.62, 4, 1),
  path: pebbled("#b59a6c", "#c2ad88", 0.06, 8),
  cobble(x, y) {
    const { id, down, isGap } = stoneAt(x, y, 3, 10);
    return isGap ? "#74716f" : tone("#9b9791", Math.round(2 * chance(id, 4) - 1 - 0.3 * down));
  },
  masonry,
  brick: coursed("#b0533c", "#c7b49c", 8, 4, 13),
  sandstone: coursed("#dfbc84", "#c7a068", 16, 8, 14),
  tiles: (x, y) => (x % 8 === 3 && y % 8 === 3 ? "#3f9c98" : coursed("#cd976c", "#b07c58", 8, 8, 15, 0)(x, y)),
  plaster: (x, y) => tone("#efe4cc", 0.3 * mottle(x, y, 16, 1, 4, 2)),
  slab: (x, y) => tone("#b4b3b0", rim(x, y) === 0 ? -2 : mottle(x, y, 17, 0.6)),
  dome: coursed("#e6e6e6", "#c2c4c8", 4, 4, 18),
  roof(x, y) {
    const along = wrap(x + 2 * ((y >> 2) % 2));
    const shade = y % 4 === 3 ? -4 : along % 4 === 3 ? -2 : -(y % 4) / 3;
    return tone(WHITE, shade - Math.floor(2 * chance(along >> 2, y >> 2)));
  },
  planks,
  panel: boards(WHITE, 19),
  timber: (x, y) => tone(DARK_WOOD, x % 15 === 0 ? -2 : mottle(x, y - (y % 2), 20, 1.1, 1, 8)),
  log: (x, y) => tone("#6d4c30", wrap(x + (y >> 3)) % 4 === 0 ? -3 : mottle(x, y - (y % 2), 23, 1.3, 1, 4)),
  "log-end": rings("#6d4c30", WOOD),
  birch: (x, y) => (chance((x + y) >> 2, y, 24) < 0.13 ? "#4d4740" : tone("#e4dfd0", mottle(x, y, 24, 0.7, 4, 1))),
  leaves: foliage("#4c9440", 25, 0.5),
  "gold-leaves": foliage("#d9a637", 26, 0.5),
  needles: foliage("#2f6f50", 27, 0.35),
  cactus: (x, y) => (x % 4 === 1 && (y + x) % 5 === 0 ? "#eee6b4" : tone("#4f9a55", [-2, 1, 0, -1][x % 4])),
  ice: (x, y) => `${tone("#a8d8f0", (x + y) % 11 < 2 && chance(x >> 2, y >> 2) < 0.6 ? 3 : mottle(x, y, 28, 0.6))}d8`,
  spring: (x, y) => tone("#de6aa8", [-3, 1, 0, 0, -2, 2, 1, 1][rim(x, y)]),
  cloth,
  bed: (x, y) => tone(WHITE, ((x >> 2) + (y >> 2)) % 2 ? -2 : 0),
  "bed-side": (x, y) => (y > 12 ? tone("#9a9088", -4) : cloth(x, y)),
  window(x, y) {
    if (rim(x, y) === 0 || x === 7 || x === 8 || y === 7) return tone(DARK_WOOD, x === 8 ? -1 : 1);
    return (x + y) % 8 === 6 ? "#f2fbffb0" : "#a9d6e668";
  },
  ladder(x, y) {
    if ([2, 3, 12, 13].includes(x)) return tone(WOOD, -1 - 2 * (x % 2));
    return x > 0 && x < 15 && y % 4 < 2 && tone(WOOD, 1 - 3 * (y % 4));
  },
  trapdoor: (x, y) => (rim(x, y) < 2 ? tone(DARK_WOOD, 1 + rim(x, y)) : planks(y, x)),
  crate: (x, y) => (rim(x, y) < 2 || Math.abs(x - y) < 2 ? tone(WOOD, rim(x, y) ? 1 : -2) : tone(planks(x, y), -3)),
  barrel: (x, y) => ([2, 3, 12, 13].includes(y) ? tone(IRON, y % 2 ? 1 : 4) : banded(x, y)),
  "barrel-top": (x, y) => (rim(x, y) < 2 ? tone(IRON, 3) : banded(x, y)),
  chest,
  "chest-front": (x, y) => (x > 6 && x < 9 && y > 4 && y < 10 ? tone(GOLD, y === 8 ? -5 : 1) : chest(x, y)),
  "chest-top": (x, y) => chest(x, y === 7 ? 3 : y),
  brass: speckled("#c9933c", 29, 1),
  bookshelf,
  basket: (x, y) => tone(WOOD, ((x >> 1) + y) % 2 ? 0 : -3),
  "basket-top": basket,
  lantern,
  sconce: (x, y) => lantern(x < 5 || x > 10 ? 6 + (x % 4) : x, y === 13 ? 15 : y),
  iron: speckled(IRON, 31, 1.5),
  beacon: (x, y) => (rim(x, y) === 0 ? GOLD : ["#ffe68a", FLAME.w][Math.round(Math.hypot(x - 7.5, y - 7.5) / 2) % 2]),
  torch: (x, y) => [FLAME.w, FLAME.y, FLAME.o, "#3b2a1c"][Math.max(0, y - 4)] ?? tone(DARK_WOOD, 2 * (x % 2)),
  flame: () => FLAME.y,
  coral(x, y) {
    const { away, isGap } = stoneAt(x, y, 4, 32);
    return tone(WHITE, isGap ? -4 : away < 0.9 ? -3 : 0);
  },
  "tall-grass": sprite(
    GREENS,
    `......l....... ..l...l....l.. ..l...g...l... ...g..g...g... l..g..g.l.g..l .g.g.g..g.g.g. .g..gg..gg..g. ..g.dg.gdg.g.. ..d.dd.d.d.d.. ...dd.dd.dd...`,
  ),
  poppy: sprite(
    { ...GREENS, r: "#dc4238", p: "#f2705a", k: "#4a2230" },
    `..prp...... .prkrr..... .rrkrr..pr. ..rrr..prkr ...g....rr. ...g....g.. l..g...g... .g.d..g..l. ..gd.d..g.. ...d.d.d...`,
  ),
  daisy: sprite(
    { ...GREENS, w: "#fbf8ec", y: FLAME.y },
    `......w.w.. .......y... .w.w..w.w.. ..y....g... .w.w...g... ..g...g..l. ..g...g.g.. l..d..dg... .g.d..d.... ..dd..d....`,
  ),
  shrub: sprite(
    { b: "#a07844", d: "#7a5832" },
    `..b....b... b..b..b...b .b.b.b...b. ..bd.d.bb.. b..d.d.d..b .bb.dd.d.b. ...d.ddd... ....dd..... .....d.....`,
  ),
  mushroom: sprite(
    { r: "#cc4438", d: "#96302e", w: "#f6eedb", s: "#d6c8a8" },
    `..rrrr.... .rwrrwr... rrrrrrrr.. dddddddd.. ...ws..rwr ...ws..ddd ...ws...s.`,
  ),
  crystal: sprite(
    { w: "#e6fdff", c: "#7fe0f0", b: "#3fa6d6", d: "#3672b8" },
    `.....wc..... ....wccb.... ....wccb.... ....wccb..w. .w..wccb.wcb wcb.wccb.wcb wcb.wcbbwcb. .wcbwcbdwcb. .wcbccbdcbd. ..cbccbdcd.. ..bdbbddbd..`,
  ),
  campfire: sprite(
    { ...FLAME, b: DARK_WOOD, k: "#3b2a1c", s: "#8e9198" },
    `.......r...... ....r..or..... ....o.roo..r.. ...rooyyor.o.. ...royyyoror.. ..rooywyyoor.. ..roywwwyyor.. ..roywwwwyor.. ...oyywwyyo... ..bbkoyyokbb.. sbbkbbkkbbkbbs sskbbkbbkbbkss`,
  ),
};
