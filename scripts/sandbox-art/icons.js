import { sprite, tone } from "./paint.js";

const INKS = {
  ...{ w: "#f7f4ea", s: "#c3ccd8", t: "#8792a6", i: "#565d70" },
  ...{ l: "#d9a866", b: "#a87440", d: "#6f4a2a", y: "#ffe27a", g: "#e0a93c", o: "#b87a28" },
  ...{ r: "#cf5348", m: "#973a3a", c: "#5b94c4", n: "#3a6494", p: "#b78af5", v: "#6f3f9c", k: "#472868" },
};

/** With a dark line round it, so that it reads on any background. */
function icon(text) {
  const rows = text.trim().split(/\s+/).length;
  const drawn = sprite(INKS, text);
  const paint = (x, y) => drawn(x, y + ((16 - rows) >> 1));
  return (x, y) => {
    const beside = paint(x - 1, y) ?? paint(x + 1, y) ?? paint(x, y - 1) ?? paint(x, y + 1);
    return paint(x, y) ?? (beside && tone(beside, -10));
  };
}

const garment = (light, dark, trim) =>
  icon(
    `...AAC..CAA... .AAAAACCAAAAA. AAAAAACCAAAAAB AABAAACCAAABAB AABAAACCAAABAB AB.AAACCAAB.BB CC.AAACCAAB.CC ...BBBCCBBB...
     ...AAACCAAB... ...AAACCAAB... ..AAAACCAABB.. ..CCCCCCCCCC..`.replace(
      /[ABC]/g,
      (ink) => ({ A: light, B: dark, C: trim })[ink],
    ),
  );

export const icons = {
  sword: icon(`
    ............ww ...........wws ..........wwst .........wwst. ........wwst.. .......wwst... ..g...wwst....
    ..gg.wwst..... ...ggwst...... ....ggt....... ...bdgo....... ..bd..oo...... ggd........... go............`),
  club: icon(`
    .........llb.. ........llbbb. .......lsbbbbd .......lbbbsbd ......lbbbbbdd ......lbsbbdd. .....lbbbddd..
    .....lbbdd.... ....lbdd...... ...lbd........ ..wsd......... .wst.......... lbd........... bd............`),
  bow: icon(`
    ........llllbd ......llbbdd.w ....llbd....w. ...lbd.....w.. ..rrd.....w... ..rm.....w.... .lb.....w.....
    .ld....w...... lb....w....... lb...w........ ld..w......... ld.w.......... b.w........... dw............`),
  pistol: icon(`
    ...g.........s ...ggsssssssss ..bbgttttttttt .lbbbbbbbbgii. .lbbdddddd.... lbbd.g........ lbdggg........
    lbd........... lbd........... ggo...........`),
  arrow: icon(`
    ..........wws ..........wst .........lstt ........lb... .......lb.... ......lb..... .....lb...... ..r.lb.......
    .rrlb........ rrlbm........ .lbmm........ .b.m.........`),
  coat: garment("c", "n", "l"),
  cultistRobe: garment("v", "k", "g"),
  wool: icon(`
    ...www.ww... .wwwwwwwwww. wwwwswwwwwws wwwswwwwswws wwwwwwwswwws .wwwwwwwwws. wwswwwwwwwss wwwsswwwsss. .ssssssss...`),
  bread: icon(`
    .......llll.. .....llwllbb. ...llwllwlbbb ..llllwllbbbd .lwlllwlbbbd. llllwllbbbd.. lllllbbbbd... bbbbbbbdd....
    .dddddd......`),
  mutton: icon(`
    ......rrrr.. .....rrwrrr. ....rrwrrrrm ....rrrrrrrm ....rrrrrrmm ....rrrrrmm. ....mrrmmm.. ...wsmmm....
    wwws........ wws......... .ws.........`),
  potion: icon(`
    ...llb... ...lbd... ..sssst.. ...s.t... ...s.t... .sspppvt. spwppppvt spwppppvt sppppppvt spppppvvt .svvvvvt. ..ttttt..`),
  coin: icon(`
    ...yyyg... .yyggggoo. .yggyyggo. yggyggoggo yggyggoggo yggyggoggo gggyggoggo .gggooggo. .ooggggoo. ...oooo...`),
};
