import {
  BackSide,
  BoxGeometry,
  DataTexture,
  type IUniform,
  LinearFilter,
  Mesh,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
} from "three";
import { Random } from "../../math/random.ts";
import { AIR_GLSL } from "./air-shader.ts";

const NOISE_SIDE = 64;
/** The clouds repeat after this far. */
export const CLOUD_PERIOD_BLOCKS = 12_288;

const VERTEX_SHADER = `
  varying vec3 toSky;
  void main() {
    toSky = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const FRAGMENT_SHADER = `
  ${AIR_GLSL}
  uniform sampler2D noise;
  uniform vec3 cloud;
  uniform vec3 cloudShade;
  uniform vec2 cloudShift;
  uniform mat3 heavens;
  uniform float night;
  varying vec3 toSky;

  float cloudDepth(vec2 blocks) {
    vec2 at = blocks / ${CLOUD_PERIOD_BLOCKS}.0;
    return 0.56 * textureLod(noise, at, 0.0).r + 0.29 * textureLod(noise, 3.0 * at, 0.0).r + 0.15 * textureLod(noise, 7.0 * at, 0.0).r;
  }
  float star(vec3 at) {
    vec3 cell = floor(at * 90.0);
    uint bits = uint(int(dot(cell, vec3(1.0, 251.0, 63001.0)))) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    float size = max(float(bits >> 22) - 985.0, 0.0) / 38.0;
    return size * (1.0 - smoothstep(0.05, 0.14 + 0.14 * size, length(at * 90.0 - cell - 0.5)));
  }
  // In the frame of the heavens the sun is at +x, and the moon at -x.
  vec3 addBodies(vec3 color, vec3 at) {
    float fromMiddle = max(abs(at.y), abs(at.z));
    float sunward = max(at.x, 0.0);
    color += glow * (0.28 * pow(sunward, 40.0) + 0.4 * pow(sunward, 400.0));
    if (at.x > 0.0) color = mix(color, vec3(1.0, 0.97, 0.82) + 0.2 * glow, 1.0 - smoothstep(0.042, 0.047, fromMiddle));
    if (night == 0.0) return color;
    color += night * (star(at) + vec3(0.1, 0.13, 0.2) * pow(max(-at.x, 0.0), 120.0));
    vec3 moon = vec3(0.88, 0.91, 1.0) * (0.76 + 0.24 * step(0.33, textureLod(noise, (floor(at.yz * 110.0) + 0.5) / ${NOISE_SIDE}.0, 0.0).r));
    return at.x < 0.0 ? mix(color, moon, night * (1.0 - smoothstep(0.034, 0.037, fromMiddle))) : color;
  }
  void main() {
    vec3 direction = normalize(toSky);
    vec3 color = skyColor(direction);
    if (direction.y > 0.0 && submerged == 0.0) {
      color = mix(color, addBodies(color, direction * heavens), smoothstep(0.0, 0.04, direction.y));
      vec2 blocks = floor((cloudShift + 260.0 * direction.xz / (direction.y + 0.12)) / 12.0) * 12.0;
      float depth = cloudDepth(blocks);
      float sunlit = clamp(0.62 + 5.0 * (depth - cloudDepth(blocks + 30.0 * sunDirection.xz)) - 2.2 * (depth - 0.58), 0.0, 1.0);
      sunlit = ceil(sunlit * 4.0) / 4.0;
      float cover = ceil(smoothstep(0.56, 0.62, depth) * 2.0) / 2.0 * smoothstep(0.02, 0.22, direction.y);
      color = mix(color, mix(cloudShade, cloud, sunlit), 0.92 * cover);
    }
    // Half a step of noise keeps the gradient from showing bands.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    gl_FragColor = vec4(color * max(eyeOpenness, smoothstep(-0.2, 0.0, direction.y)) + dither / 255.0, 1.0);
  }`;

/** The sky, with its sun, moon, stars and clouds. */
export function createBackdrop(skyUniforms: Record<string, IUniform>): Mesh {
  const random = new Random(7);
  const values = Uint8Array.from({ length: NOISE_SIDE ** 2 }, () => random.int(0, 255));
  const noise = Object.assign(new DataTexture(values, NOISE_SIDE, NOISE_SIDE, RedFormat), {
    ...{ wrapS: RepeatWrapping, wrapT: RepeatWrapping, magFilter: LinearFilter, minFilter: LinearFilter },
    needsUpdate: true,
  });
  const shaders = { vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER };
  const uniforms = { ...skyUniforms, noise: { value: noise } };
  const backdrop = new Mesh(
    new BoxGeometry(2, 2, 2),
    new ShaderMaterial({ ...shaders, uniforms, side: BackSide, depthWrite: false }),
  );
  backdrop.frustumCulled = false;
  backdrop.raycast = () => {};
  // Drawn after all that is solid, it is shaded only where it shows.
  backdrop.renderOrder = 1;
  return backdrop;
}
