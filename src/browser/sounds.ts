import { type Quaternion, Vector3 } from "three";
import type { Client } from "../client/client.ts";
import { clamp, type ReadonlyVec3 } from "../math/vector.ts";
import { checkObject } from "../schema/checks.ts";
import type { Names } from "../world/names.ts";
import { describeSound, type Sound, type SoundMessage, type SoundSource } from "../world/sounds.ts";
import { loadAsset } from "./assets.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { messageOf } from "./overlay.ts";
import { asPercentage, type Settings } from "./settings.ts";

/** A sound that has been started. */
export interface Playing {
  /** From 0 to 1. It multiplies the sound's own, and can be changed. */
  volume: number;
  stop(): void;
}

interface Voice extends Playing {
  readonly sound: Sound;
  readonly source: SoundMessage;
  readonly isLoop: boolean;
  /** Undefined until it sounds. */
  nodes?: { player: AudioBufferSourceNode; gain: GainNode; panner: PannerNode | undefined };
}

/** Past this many at once, new sounds are left out. Loops count only while they are in range. */
const MAX_VOICES = 32;
/** Within this, a sound is at its loudest. */
const NEAR_BLOCKS = 2;
const EASE_SECONDS = 0.03;
const CUTOFF_HERTZ = { air: 20_000, fluid: 700 } as const;
const SAMPLE_RATE = 48_000;

/**
 * Plays a game's sounds. The listener never moves: each sound is placed relative to the ears, in doubles, from where
 * its entity or hull is drawn. So one on the deck underfoot holds still, at any speed and any distance from the origin.
 */
export class Sounds<N extends Names = Names> {
  private readonly client: Client;
  private readonly buffers = new Map<string, AudioBuffer>();
  private readonly voices = new Set<Voice>();
  private readonly offset = new Vector3();
  private readonly levels = { volume: 1, loopVolume: 1 };
  private ears: { at: ReadonlyVec3; turn: Quaternion } | undefined;
  private output: BiquadFilterNode | undefined;
  private sounding = 0;

  /** @internal */
  constructor(client: Client, settings: Settings) {
    const { all } = client.game.sounds;
    this.client = client;
    if (all.length === 0) return;
    for (const [name, label, initial] of [
      ["volume", "Volume", 0.8],
      ["loopVolume", "Ambience", 1],
    ] as const) {
      const apply = (level: number): unknown => Object.assign(this.levels, { [name]: level });
      settings.add({ name, label, group: "Sound", initial, min: 0, max: 1, step: 0.05, show: asPercentage, apply });
    }
    // Sounds are not waited for, and a game goes on without one that fails.
    const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
    for (const file of new Set(all.flatMap(({ files }) => files))) {
      loadAsset(file, async (blob) => decoder.decodeAudioData(await blob.arrayBuffer())).then(
        (buffer) => this.buffers.set(file, buffer),
        (error) => console.error(messageOf(error)),
      );
    }
    for (const name of ["keydown", "pointerup"]) addEventListener(name, () => this.wake(), { capture: true });
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.context?.suspend() : this.context?.resume(),
    );
    client.onMessage("sound", (message) => this.start(message as SoundMessage, false));
    client.on("close", () => {
      for (const voice of this.voices) voice.stop();
    });
  }

  /** Plays a sound to this player alone. A loop lasts until it is stopped, or what it is `on` leaves the view. */
  play(name: N["sound"], options: SoundSource<N> & { loop?: boolean } = {}): Playing {
    const { loop = false, ...source } = checkObject(options, "sounds.play", ["at", "on", "volume", "loop"]);
    return this.start(describeSound(name, source as SoundSource, "sounds.play"), loop);
  }

  /** The same, but only if the game declares a sound of that name. */
  playIfDeclared(name: string | undefined, source?: SoundSource<N>): void {
    if (name !== undefined && this.client.game.sounds.find(name)) this.play(name, source);
  }

  /** @internal `turn` is the camera's. */
  update(at: ReadonlyVec3, turn: Quaternion, isInFluid: boolean): void {
    const { output } = this;
    if (output === undefined) return;
    this.ears = { at, turn: turn.clone().invert() };
    output.frequency.value = CUTOFF_HERTZ[isInFluid ? "fluid" : "air"];
    for (const voice of this.voices) this.follow(voice);
  }

  /** @internal A browser lets a page sound only after the player has pressed something. */
  wake(): void {
    if (this.client.game.sounds.all.length === 0) return;
    if (this.output === undefined) {
      const context = new AudioContext();
      this.output = new BiquadFilterNode(context, { frequency: CUTOFF_HERTZ.air });
      this.output.connect(new DynamicsCompressorNode(context, { threshold: -6 })).connect(context.destination);
    }
    if (this.context?.state !== "running") this.context?.resume();
  }

  private get context(): AudioContext | undefined {
    return this.output?.context as AudioContext | undefined;
  }

  private start(source: SoundMessage, isLoop: boolean): Voice {
    const sound = this.client.game.sounds.get(source.name, "sounds.play");
    const stop = (): void => {
      this.voices.delete(voice);
      this.silence(voice);
    };
    const voice: Voice = { sound, source, isLoop, volume: source.volume, stop };
    this.voices.add(voice);
    this.follow(voice);
    // One that cannot sound now would be out of place later.
    if (!isLoop && voice.nodes === undefined) stop();
    return voice;
  }

  /** Undefined once what it is on has gone. A short sound outlasts its entity. */
  private placeOf({ source: { at, hull: hullId, entity: entityId }, isLoop }: Voice): ReadonlyVec3 | undefined {
    const { client } = this;
    const entity = client.entity(entityId ?? 0);
    if (entity) {
      const [x, y, z] = client.pose(entity).position;
      return [x, y + entity.size[1] / 2, z];
    }
    const hull = client.world.hull(hullId ?? 0);
    if ((hullId !== undefined && !hull) || (entityId !== undefined && isLoop)) return undefined;
    return drawnPlacement(client, hull).worldPoint(at as ReadonlyVec3);
  }

  private follow(voice: Voice): void {
    const { ears, offset, levels, context } = this;
    const { sound, source, isLoop } = voice;
    const place = source.at && this.placeOf(voice);
    if (source.at && !place) voice.stop();
    if (!this.voices.has(voice) || ears === undefined || context?.state !== "running") return;
    let level = sound.volume * levels.volume * (isLoop ? levels.loopVolume : 1);
    level *= clamp(voice.volume || 0, 0, 1);
    if (place) {
      offset.set(place[0] - ears.at[0], place[1] - ears.at[1], place[2] - ears.at[2]).applyQuaternion(ears.turn);
      const near = Math.min(NEAR_BLOCKS, sound.range / 2);
      level *= clamp((sound.range - offset.length()) / (sound.range - near), 0, 1) ** 2;
    }
    if (level === 0 && isLoop) this.silence(voice);
    else if (level > 0 && voice.nodes === undefined) this.sound(voice, context, isLoop ? 0 : level);
    const { gain, panner } = voice.nodes ?? {};
    gain?.gain.setTargetAtTime(level, context.currentTime, EASE_SECONDS);
    if (panner) [panner.positionX.value, panner.positionY.value, panner.positionZ.value] = offset.toArray();
  }

  private sound(voice: Voice, context: AudioContext, level: number): void {
    const { files, vary } = voice.sound;
    const buffer = this.buffers.get(files[Math.floor(Math.random() * files.length)]);
    if (buffer === undefined || this.sounding >= MAX_VOICES) return;
    const playbackRate = voice.isLoop ? 1 : 1 + vary * (2 * Math.random() - 1);
    const player = new AudioBufferSourceNode(context, { buffer, playbackRate, loop: voice.isLoop });
    const gain = new GainNode(context, { gain: level });
    // It only pans. The gain has the distance, so that a sound ends exactly at its range.
    const isPanned = voice.source.at !== undefined && voice.source.entity !== this.client.id;
    const panner = isPanned ? new PannerNode(context, { rolloffFactor: 0 }) : undefined;
    (panner ? player.connect(panner) : player).connect(gain).connect(this.output as AudioNode);
    player.addEventListener("ended", () => {
      gain.disconnect();
      if (voice.nodes?.player === player) voice.stop();
    });
    player.start();
    voice.nodes = { player, gain, panner };
    this.sounding++;
  }

  private silence(voice: Voice): void {
    if (voice.nodes === undefined) return;
    const { player, gain } = voice.nodes;
    const now = gain.context.currentTime;
    gain.gain.setTargetAtTime(0, now, EASE_SECONDS);
    player.stop(now + 5 * EASE_SECONDS);
    delete voice.nodes;
    this.sounding--;
  }
}
