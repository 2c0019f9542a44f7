// A sound is a list of voices. A voice is a list of samples, which may start with silence.
import { chance } from "./paint.js";

const RATE = 22_050;
const TURN = 2 * Math.PI;

const samples = (seconds, at) =>
  Array.from({ length: Math.round(seconds * RATE) }, (_, index) => at(index / RATE, index));
const after = (seconds, voice) => [...samples(seconds, () => 0), ...voice];
/** A quick rise, so that nothing clicks, and then a fall to silence. */
const struck = (time, seconds, rise = 0.003) => Math.min(1, time / rise) * (1 - time / seconds) ** 3;

/** A note that slides from one pitch to another. `partials` are the strengths of its harmonics. */
function note(seconds, from, to = from, gain = 1, partials = [1]) {
  let phase = 0;
  return samples(seconds, (time) => {
    phase += (TURN * from * (to / from) ** (time / seconds)) / RATE;
    return (
      gain *
      struck(time, seconds) *
      partials.reduce((sum, part, index) => sum + part * Math.sin((index + 1) * phase), 0)
    );
  });
}

/** Noise through a band-pass filter whose middle slides from one pitch to another. */
function hiss(seconds, from, to = from, gain = 1, envelope = struck) {
  let [low, band] = [0, 0];
  return samples(seconds, (time, index) => {
    const step = 2 * Math.sin((Math.PI * from * (to / from) ** (time / seconds)) / RATE);
    low += step * band;
    band += step * (2 * chance(index, from) - 1 - low - 0.8 * band);
    return gain * envelope(time, seconds) * band;
  });
}

const swell = (time, seconds) => Math.sin((Math.PI * time) / seconds) ** 2;
const chime = (gap, ...pitches) =>
  pitches.map((pitch, index) => after(index * gap, note(0.45, pitch, pitch, 1, [1, 0.3, 0.1])));
const knock = (pitch) => [note(0.11, pitch, 0.7 * pitch, 1, [1, 0.4, 0.2]), hiss(0.04, 1400, 900, 0.6)];
const steps = (name, voices) => ({ [`${name}-1`]: voices(1), [`${name}-2`]: voices(1.18) });

export const sounds = {
  ...steps("grass", (pitch) => [hiss(0.16, 1900 * pitch, 900), note(0.07, 90, 60, 0.25)]),
  ...steps("stone", (pitch) => [hiss(0.06, 2300 * pitch, 1500), note(0.06, 170 * pitch, 110, 0.5)]),
  ...steps("wood", (pitch) => knock(150 * pitch)),
  ...steps("sand", (pitch) => [hiss(0.2, 2600 * pitch, 1600, 1, (time, seconds) => struck(time, seconds, 0.04))]),
  swim: [hiss(0.45, 500, 1100, 1, swell), after(0.15, note(0.08, 380, 760, 0.12))],
  splash: [hiss(0.6, 2200, 500), after(0.08, note(0.1, 250, 600, 0.3)), after(0.22, note(0.08, 420, 900, 0.15))],
  place: knock(120),
  break: [0, 0.04, 0.09].map((start, index) => after(start, hiss(0.14, 1500 - 400 * index, 400))),
  swing: [hiss(0.2, 500, 1900, 1, swell)],
  hit: [note(0.14, 190, 60), hiss(0.08, 1700, 700, 1.4)],
  hurt: [note(0.22, 260, 140, 1, [1, 0.6, 0.4, 0.2]), hiss(0.08, 900)],
  death: [note(0.7, 220, 65, 1, [1, 0.6, 0.4, 0.2]), after(0.35, note(0.2, 90, 45))],
  shoot: [hiss(0.22, 2800, 400, 2), note(0.16, 330, 70, 1, [1, 0.5])],
  pickUp: [note(0.09, 520, 1040), after(0.06, note(0.1, 780, 1300, 0.7))],
  equip: [hiss(0.12, 1200, 2400), after(0.07, note(0.14, 1900, 1900, 0.2, [1, 0.5]))],
  eat: [0, 0.16, 0.32].map((start, index) => after(start, hiss(0.1, 1300 + 200 * index, 600))),
  craft: [0, 0.13, 0.26].flatMap((start, index) => knock(260 + 40 * index).map((voice) => after(start, voice))),
  open: [note(0.28, 95, 170, 0.4, [0.4, 0.5, 0.6, 0.7, 0.6, 0.5, 0.4]), ...knock(210)],
  trade: chime(0.07, 1568, 2093, 1760, 2637),
  invitation: chime(0.12, 659, 880),
  objective: chime(0.11, 523, 659, 784, 1047),
  refusal: [note(0.14, 160, 130, 1, [1, 0, 0.3])],
  bell: [1, 2, 2.4, 3, 4.2].map((ratio) => note(2 / Math.sqrt(ratio), 440 * ratio, 440 * ratio, 1 / ratio)),
  bleat: [
    note(0.7, 370, 320, 1, [0.5, 0.8, 1, 0.5, 0.3]).map((sample, index) => sample * (1.4 + Math.sin(index / 240))),
  ],
  // Every pitch fits a whole number of times into its second, so that it loops.
  hum: [
    samples(
      1,
      (time) =>
        [55, 110, 166, 220].reduce((sum, pitch) => sum + Math.sin(TURN * pitch * time) / pitch, 0) *
        (3 + Math.sin(TURN * 9 * time)),
    ),
  ],
  surf: [hiss(4, 350, 900, 1, swell), hiss(4, 600, 600, 0.25, () => 1)],
};

/** A 16-bit mono WAV file, with its loudest sample at four fifths of full scale. */
export function toWav(voices) {
  const length = Math.max(...voices.map((voice) => voice.length));
  const mixed = Array.from({ length }, (_, index) => voices.reduce((sum, voice) => sum + (voice[index] ?? 0), 0));
  const peak = mixed.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const data = Int16Array.from(mixed, (sample) => (26_214 * sample) / peak);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (name, ...parts) => Buffer.concat([Buffer.from(name), words(Buffer.concat(parts).length), ...parts]);
  const format = words(0x1_0001, RATE, 2 * RATE, 0x10_0002);
  return chunk("RIFF", Buffer.from("WAVE"), chunk("fmt ", format), chunk("data", Buffer.from(data.buffer)));
}
