import {
  BackSide,
  BoxGeometry,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  type Scene,
  ShaderMaterial,
} from "three";

const HORIZON = "#cfe3f2";
const ZENITH = "#5b9be0";
const MIN_FOG_BLOCKS = 24;
/** Ground is sent by its distance from the middle of the player's chunk, so less than the view is sure to be there. */
const UNSURE_BLOCKS = 12;
const FOG_START_SHARE = 0.55;
const FOG_EASE_SECONDS = 0.6;
/** It starts behind the eye, so that even the nearest things are tinted. */
const FLUID_FOG = { startBlocks: -20, endBlocks: 28 } as const;
const RIPPLE_RADIANS_PER_SECOND = 0.4;

/** Ground fades into the sky that is behind it, so both shaders need the sky's colour. */
export const SKY_GLSL = `
  uniform vec3 horizon;
  uniform vec3 zenith;
  vec3 skyColor(vec3 direction) {
    return mix(horizon, zenith, smoothstep(0.0, 0.7, direction.y));
  }`;

const VERTEX_SHADER = `
  varying vec3 direction;
  void main() {
    direction = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const FRAGMENT_SHADER = `
  ${SKY_GLSL}
  varying vec3 direction;
  void main() {
    gl_FragColor = vec4(skyColor(normalize(direction)), 1.0);
  }`;

/** The backdrop, the daylight and the fog. */
export class Sky {
  /** Colours are in sRGB, which the engine's own shaders write as it is. */
  readonly uniforms = {
    horizon: { value: new Color(HORIZON).convertLinearToSRGB() },
    zenith: { value: new Color(ZENITH).convertLinearToSRGB() },
    fogStartBlocks: { value: FOG_START_SHARE * MIN_FOG_BLOCKS },
    fogEndBlocks: { value: MIN_FOG_BLOCKS },
    ripplePhase: { value: 0 },
  };
  private readonly fog = new Fog(HORIZON);
  private readonly maxFogBlocks: number;
  private clearBlocks = MIN_FOG_BLOCKS;

  constructor(scene: Scene, viewBlocks: number) {
    const shaders = { vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER };
    const material = new ShaderMaterial({ ...shaders, uniforms: this.uniforms, side: BackSide, depthWrite: false });
    const backdrop = new Mesh(new BoxGeometry(2, 2, 2), material);
    backdrop.frustumCulled = false;
    backdrop.raycast = () => {};
    // Drawn after all that is solid, it is shaded only where it shows.
    backdrop.renderOrder = 1;
    const sun = new DirectionalLight("#ffffff", 1.1);
    sun.position.set(0.3, 1, 0.6);
    scene.add(backdrop, sun, new HemisphereLight("#ffffff", "#c8c8c8", 2.3));
    scene.fog = this.fog;
    this.maxFogBlocks = viewBlocks - UNSURE_BLOCKS;
  }

  /**
   * Moves the fog towards the nearest ground that is not drawn yet. After a teleport it closes in at once. For an eye
   * in a fluid, the fog and the backdrop take that fluid's colour.
   */
  update(drawnBlocks: number, fluidColor: string | undefined, elapsedSeconds: number): void {
    const { fogStartBlocks: start, fogEndBlocks: end, horizon, zenith, ripplePhase } = this.uniforms;
    const wanted = Math.max(Math.min(drawnBlocks, this.maxFogBlocks), MIN_FOG_BLOCKS);
    const share = drawnBlocks === 0 ? 1 : 1 - Math.exp(-elapsedSeconds / FOG_EASE_SECONDS);
    this.clearBlocks += (wanted - this.clearBlocks) * share;
    start.value = fluidColor ? FLUID_FOG.startBlocks : FOG_START_SHARE * this.clearBlocks;
    end.value = fluidColor ? FLUID_FOG.endBlocks : this.clearBlocks;
    this.fog.near = start.value;
    this.fog.far = end.value;
    this.fog.color.set(fluidColor ?? HORIZON);
    horizon.value.copyLinearToSRGB(this.fog.color);
    zenith.value.set(fluidColor ? HORIZON : ZENITH).convertLinearToSRGB();
    if (fluidColor) zenith.value.lerp(horizon.value, 0.5);
    ripplePhase.value = (ripplePhase.value + RIPPLE_RADIANS_PER_SECOND * elapsedSeconds) % (2 * Math.PI);
  }
}
