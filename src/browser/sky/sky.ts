import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  Matrix3,
  Matrix4,
  type Scene,
  Vector2,
  Vector3,
} from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { HOURS_PER_DAY } from "../../world/day.ts";
import { CLOUD_PERIOD_BLOCKS, createBackdrop } from "./backdrop.ts";
import { BEAM_CHANGE_HEIGHT, createDaylight, rawColor, setDaylight } from "./daylight.ts";

const MIN_FOG_BLOCKS = 24;
const FOG_START_SHARE = 0.6;
const FOG_EASE_SECONDS = 0.6;
/** It starts behind the eye, so that even the nearest things are tinted. */
const FLUID_FOG = { startBlocks: -20, endBlocks: 56 } as const;
const WAVE_RADIANS_PER_SECOND = 0.4;
const WIND_BLOCKS_PER_SECOND = 3;
/** The sun's path leans towards +z, so that no wall is edge-on to it all day. */
const SUN_LEAN = new Matrix4().makeRotationX(0.45);

/** What the sky needs to know for one picture. */
export interface Weather {
  readonly hour: number;
  readonly eye: ReadonlyVec3;
  /** The sky's light at the eye, from 0 to 1. */
  readonly skyLevel: number;
  /** That of the fluid that the eye is in. */
  readonly fluidColor: string | undefined;
  /** How far off the fog should be complete. At 0 it closes in at once. */
  readonly clearBlocks: number;
}

/** The backdrop, the daylight and the fog. */
export class Sky {
  private readonly daylight = createDaylight();
  readonly uniforms = {
    zenith: { value: this.daylight.zenith },
    horizon: { value: this.daylight.horizon },
    glow: { value: this.daylight.glow },
    ambient: { value: this.daylight.ambient },
    beamColor: { value: this.daylight.beam },
    cloud: { value: this.daylight.cloud },
    cloudShade: { value: this.daylight.cloudShade },
    sunDirection: { value: new Vector3() },
    beamDirection: { value: new Vector3() },
    heavens: { value: new Matrix3() },
    night: { value: 0 },
    cloudShift: { value: new Vector2() },
    fogBlocks: { value: new Vector2() },
    submerged: { value: 0 },
    eyeOpenness: { value: 1 },
    wavePhase: { value: 0 },
  };
  /** These three are for what a game adds to the scene with three.js's own materials. */
  private readonly fog = new Fog("white");
  private readonly beam = new DirectionalLight("white", 2 * Math.PI);
  private readonly ambient = new HemisphereLight("white", "white", 1.4 * Math.PI);
  private readonly turn = new Matrix4();
  private clearBlocks = MIN_FOG_BLOCKS;
  private seconds = 0;

  constructor(scene: Scene) {
    scene.add(createBackdrop(this.uniforms), this.beam, this.ambient);
    scene.fog = this.fog;
  }

  /** Nothing further off than this can be seen. */
  get visibleBlocks(): number {
    return this.fog.far;
  }

  update(weather: Weather, elapsedSeconds: number): void {
    const { cloudShift, wavePhase } = this.uniforms;
    const [x, , z] = weather.eye;
    this.seconds += elapsedSeconds;
    cloudShift.value.set((x + WIND_BLOCKS_PER_SECOND * this.seconds) % CLOUD_PERIOD_BLOCKS, z % CLOUD_PERIOD_BLOCKS);
    wavePhase.value = (WAVE_RADIANS_PER_SECOND * this.seconds) % (2 * Math.PI);
    this.placeSun(weather.hour);
    this.placeFog(weather, elapsedSeconds);
  }

  private placeSun(hour: number): void {
    const { heavens, sunDirection, beamDirection, night } = this.uniforms;
    const radians = 2 * Math.PI * (hour / HOURS_PER_DAY - 0.25);
    const height = Math.sin(radians);
    heavens.value.setFromMatrix4(this.turn.makeRotationZ(radians).premultiply(SUN_LEAN));
    sunDirection.value.setFromMatrix3Column(heavens.value, 0);
    beamDirection.value.copy(sunDirection.value).multiplyScalar(height < BEAM_CHANGE_HEIGHT ? -1 : 1);
    night.value = 1 - MathUtils.smoothstep(height, -0.25, 0.02);
    setDaylight(this.daylight, height);
    this.beam.position.copy(beamDirection.value);
    this.beam.color.copy(this.daylight.beam).convertSRGBToLinear();
    this.ambient.color.copy(this.daylight.ambient).convertSRGBToLinear();
    this.ambient.groundColor.copy(this.ambient.color).multiplyScalar(0.5);
  }

  private placeFog({ fluidColor, skyLevel, clearBlocks }: Weather, elapsedSeconds: number): void {
    const { fog, uniforms } = this;
    const { horizon, zenith, glow, ambient } = this.daylight;
    const share = clearBlocks === 0 ? 1 : 1 - Math.exp(-elapsedSeconds / FOG_EASE_SECONDS);
    this.clearBlocks += (Math.max(clearBlocks, MIN_FOG_BLOCKS) - this.clearBlocks) * share;
    fog.near = fluidColor ? FLUID_FOG.startBlocks : FOG_START_SHARE * this.clearBlocks;
    fog.far = fluidColor ? FLUID_FOG.endBlocks : this.clearBlocks;
    uniforms.fogBlocks.value.set(fog.near, fog.far);
    uniforms.submerged.value = fluidColor ? 1 : 0;
    uniforms.eyeOpenness.value = fluidColor ? 1 : 0.04 + 0.96 * MathUtils.smoothstep(skyLevel, 0, 0.4);
    if (fluidColor) {
      const brightness = Math.min(1.5 * ambient.g, 1) * Math.min(0.35 + skyLevel, 1);
      glow.copy(horizon.copy(rawColor(fluidColor)).multiplyScalar(brightness));
      zenith.lerp(horizon, 0.6);
    }
    fog.color.copy(horizon).convertSRGBToLinear();
  }
}
