import { ShaderMaterial } from "three";
import { FACES } from "../mesh/faces.ts";
import { VERTEX_STEPS_PER_BLOCK } from "../mesh/vertices.ts";
import { SKY_GLSL, type Sky } from "./sky.ts";

const axesOf = (part: "normal" | "u" | "v"): string => `int[6](${FACES.map((face) => face[part])})`;

// World coordinates never reach the GPU. three.js works out modelViewMatrix in doubles, and its numbers are small.
const VERTEX_SHADER = `
  const int U[6] = ${axesOf("u")};
  const int V[6] = ${axesOf("v")};
  const int NORMAL[6] = ${axesOf("normal")};
  // On faces towards +x, +y and +z of the world, and on those away from them.
  const vec3 DAYLIGHT_TOWARDS = vec3(0.76, 1.0, 0.87);
  const vec3 DAYLIGHT_AWAY = vec3(0.7, 0.6, 0.81);
  const mat3 AXES = mat3(1.0);
  attribute vec4 vertex;
  attribute vec4 surface;
  flat varying vec3 tint;
  flat varying float depthInChunk;
  centroid varying vec2 onFace;
  centroid varying float occlusion;
  varying vec3 fromEye;
  void main() {
    int face = int(vertex.w) >> 2;
    int corner = int(vertex.w) & 3;
    vec3 inChunk = vertex.xyz / ${VERTEX_STEPS_PER_BLOCK}.0;
    vec3 u = AXES[U[face]];
    vec3 v = AXES[V[face]];
    // Seen from above, a ledge shows no side, and would vanish into the ground below it if they were lit alike.
    float terrace = face == 2 ? 1.03 - 0.08 * mod(floor(inChunk.y), 2.0) : 1.0;
    vec3 facing = mat3(modelMatrix)[NORMAL[face]] * ((face & 1) == 0 ? 1.0 : -1.0);
    tint = surface.rgb * dot(facing * facing, mix(DAYLIGHT_AWAY, DAYLIGHT_TOWARDS, step(0.0, facing))) * terrace;
    occlusion = surface.a;
    onFace = vec2(dot(inChunk, u), dot(inChunk, v));
    depthInChunk = dot(inChunk, AXES[NORMAL[face]]);

    // Merged quads meet at T-junctions, which leave pinholes unless the quads overlap by a sliver of a pixel.
    vec3 outwards = (corner == 1 || corner == 2 ? u : -u) + (corner >= 2 ? v : -v);
    float distanceBlocks = length((modelViewMatrix * vec4(inChunk, 1.0)).xyz);
    vec4 inView = modelViewMatrix * vec4(inChunk + outwards * distanceBlocks * 0.0001, 1.0);
    fromEye = inView.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * inView;
  }`;

const FRAGMENT_SHADER = `
  ${SKY_GLSL}
  uniform float fogStartBlocks;
  uniform float fogEndBlocks;
  flat varying vec3 tint;
  flat varying float depthInChunk;
  centroid varying vec2 onFace;
  centroid varying float occlusion;
  varying vec3 fromEye;
  float speckle(vec2 square) {
    uint bits = uint(int(dot(vec3(square, depthInChunk), vec3(1.0, 257.0, 4099.0)))) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return float(bits >> 24) / 255.0 - 0.5;
  }
  void main() {
    float distanceBlocks = length(fromEye);
    vec2 toEdge = 0.5 - abs(fract(onFace) - 0.5);
    float seam = 1.0 - smoothstep(0.0, 0.04, min(toEdge.x, toEdge.y));
    // Detail that is finer than a pixel would shimmer.
    float nearness = 1.0 - smoothstep(4.0, 24.0, distanceBlocks);
    float detail = 0.05 * speckle(floor(onFace * 8.0)) - 0.08 * seam;
    float light = (1.0 + 0.06 * speckle(floor(onFace)) + nearness * detail) * (1.0 - 0.5 * occlusion);
    float fog = smoothstep(fogStartBlocks, fogEndBlocks, distanceBlocks);
    gl_FragColor = vec4(mix(tint * light, skyColor(fromEye / distanceBlocks), fog), 1.0);
  }`;

export function createTerrainMaterial({ uniforms }: Sky): ShaderMaterial {
  return new ShaderMaterial({ vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER, uniforms });
}
