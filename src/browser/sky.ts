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
  };
  private readonly fog = new Fog(HORIZON);
  private readonly maxFogBlocks: number;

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

  /** Moves the fog towards the nearest ground that is not drawn yet. After a teleport it closes in at once. */
  update(drawnBlocks: number, elapsedSeconds: number): void {
    const { fogStartBlocks: start, fogEndBlocks: end } = this.uniforms;
    const wanted = Math.max(Math.min(drawnBlocks, this.maxFogBlocks), MIN_FOG_BLOCKS);
    end.value += (wanted - end.value) * (drawnBlocks === 0 ? 1 : 1 - Math.exp(-elapsedSeconds / FOG_EASE_SECONDS));
    start.value = FOG_START_SHARE * end.value;
    this.fog.near = start.value;
    this.fog.far = end.value;
  }
}
