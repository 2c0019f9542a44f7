const once = (name: string, volume: number, range = 24) => ({ file: `sounds/${name}.wav`, volume, range });
const steps = (name: string) => ({ file: [1, 2].map((take) => `sounds/${name}-${take}.wav`), volume: 0.22, range: 14 });

/** The engine and the kit play most of these by name. */
export const sounds = {
  step: steps("stone"),
  grassStep: steps("grass"),
  woodStep: steps("wood"),
  sandStep: steps("sand"),
  swim: once("swim", 0.25),
  splash: once("splash", 0.5),
  place: once("place", 0.6),
  break: once("break", 0.6),
  swing: once("swing", 0.35),
  hit: once("hit", 0.7),
  hurt: once("hurt", 0.6),
  death: once("death", 0.6),
  shoot: once("shoot", 0.6, 48),
  pickUp: once("pickUp", 0.3),
  equip: once("equip", 0.35),
  eat: once("eat", 0.4),
  craft: once("craft", 0.4),
  open: once("open", 0.4),
  trade: once("trade", 0.35),
  invitation: once("invitation", 0.35),
  objective: once("objective", 0.35),
  refusal: once("refusal", 0.25),
  bell: once("bell", 0.8, 96),
  bleat: once("bleat", 0.3),
  hum: once("hum", 0.3, 48),
  surf: once("surf", 0.18, 48),
};
