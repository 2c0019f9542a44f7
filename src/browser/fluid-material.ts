import { DoubleSide, ShaderMaterial } from "three";
import { FACES } from "../mesh/faces.ts";
import { VERTEX_STEPS_PER_BLOCK } from "../mesh/vertices.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import { SKY_GLSL, type Sky } from "./sky.ts";

// Quads do not overlap here as opaque ones do, because an overlap would be blended twice.
const VERTEX_SHADER = `
  const int NORMAL[6] = int[6](${FACES.map(({ normal }) => normal)});
  attribute vec4 vertex;
  attribute vec4 surface;
  flat varying vec3 tint;
  flat varying vec3 facing;
  varying vec3 inChunk;
  varying vec3 fromEye;
  void main() {
    tint = surface.rgb;
    facing = mat3(modelMatrix)[NORMAL[int(vertex.w) >> 2]];
    inChunk = vertex.xyz / ${VERTEX_STEPS_PER_BLOCK}.0;
    vec4 inView = modelViewMatrix * vec4(inChunk, 1.0);
    fromEye = inView.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * inView;
  }`;

const FRAGMENT_SHADER = `
  ${SKY_GLSL}
  uniform float fogStartBlocks;
  uniform float fogEndBlocks;
  uniform float ripplePhase;
  flat varying vec3 tint;
  flat varying vec3 facing;
  varying vec3 inChunk;
  varying vec3 fromEye;
  // A whole number of waves fits a chunk, so they meet at its borders.
  float wave(vec2 at, vec2 wavesPerChunk, float pace) {
    return sin(dot(at, wavesPerChunk) * ${(2 * Math.PI) / CHUNK_SIZE} + pace * ripplePhase);
  }
  void main() {
    float distanceBlocks = length(fromEye);
    vec3 direction = fromEye / distanceBlocks;
    vec2 at = floor(inChunk.xz * 4.0) / 4.0;
    float ripple = wave(at, vec2(5, 13), 3.0) * wave(at, vec2(-7, 3), 2.0) + 0.6 * wave(at, vec2(11, -19), 4.0);
    ripple *= 1.0 - smoothstep(8.0, 60.0, distanceBlocks);
    float glance = pow(max(1.0 - abs(dot(direction, facing)), 0.0), 4.0);
    vec3 color = mix(tint, skyColor(reflect(direction, facing)), 0.5 * glance) + 0.025 * ripple;
    float fog = smoothstep(fogStartBlocks, fogEndBlocks, distanceBlocks);
    gl_FragColor = vec4(mix(color, skyColor(direction), fog), mix(0.62, 0.95, glance));
  }`;

export function createFluidMaterial({ uniforms }: Sky): ShaderMaterial {
  const shaders = { vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER };
  return new ShaderMaterial({ ...shaders, uniforms, transparent: true, depthWrite: false, side: DoubleSide });
}
