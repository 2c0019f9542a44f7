import { FACES } from "../../mesh/faces.ts";
import { MAX_OCCLUSION } from "../../mesh/occlusion.ts";
import { QUAD } from "../../mesh/quads.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { LIGHT_GLSL, WAVE_GLSL } from "../sky/air-shader.ts";
import { REGION_CHUNKS } from "./chunk-meshes.ts";
import { BOX_STEPS_PER_BLOCK, LOOK_FLAG } from "./look-table.ts";
import { WORDS_GLSL } from "./word-texture.ts";

const axesOf = (part: "normal" | "u" | "v"): string => `int[6](${FACES.map((face) => face[part])})`;

export const QUAD_VARYINGS = `
  flat varying vec3 tint;
  flat varying vec3 facing;
  // The texture's layer, or -1 for plain colour and -2 for a plain cross, and how deep in its region the face is.
  flat varying vec2 sheet;
  centroid varying vec2 onFace;
  centroid varying vec3 lit;
  // Occlusion and the sky's level, each from 0 to 1.
  centroid varying vec2 exposure;
  varying vec3 inRegion;
  varying vec3 fromEye;`;

// World coordinates never reach the GPU. three.js works out modelViewMatrix in doubles, and its numbers are small.
export const QUAD_VERTEX_SHADER = `
  ${WORDS_GLSL}
  ${LIGHT_GLSL}
  ${WAVE_GLSL}
  ${QUAD_VARYINGS}
  const int U[6] = ${axesOf("u")};
  const int V[6] = ${axesOf("v")};
  const int ANTICLOCKWISE = ${FACES.reduce((bits, face, index) => bits | (Number(face.isAnticlockwise) << index), 0)};
  uniform highp usampler2D quads;
  uniform highp usampler2D looks;
  uniform int firstQuad;
  uniform float skyShare;

  vec3 axis(int index) {
    return vec3(equal(ivec3(index), ivec3(0, 1, 2)));
  }
  vec3 direction(uint face) {
    return axis(int(face >> 1)) * (1.0 - 2.0 * float(face & 1u));
  }
  vec4 levels(uint light) {
    return vec4((uvec4(light) >> uvec4(0, 4, 8, 12)) & 15u) / 15.0;
  }

  void main() {
    uvec4 quad = record(quads, firstQuad + (gl_VertexID >> 2));
    int lookAt = 2 * int((quad.y >> ${QUAD.lookShift}) & 0xffffu);
    uvec4 look = record(looks, lookAt);
    uint face = (quad.x >> ${QUAD.faceShift}) & 7u;
    uvec3 chunk = (uvec3(quad.y) >> (${QUAD.chunkShift}u + uvec3(0, 2, 4))) & (uvec3(${REGION_CHUNKS}) - 1u);
    vec3 cell = vec3(((uvec3(quad.x) >> uvec3(5, 0, 10)) & 31u) + ${CHUNK_SIZE}u * chunk);
    vec4 occlusions = vec4((uvec4(quad.y) >> uvec4(0, 2, 4, 6)) & 3u) / ${MAX_OCCLUSION}.0;
    mat4 lights = mat4(levels(quad.z), levels(quad.z >> 16), levels(quad.w), levels(quad.w >> 16));

    // The cut runs along the lighter diagonal, so that one dark corner stays in its own triangle whichever it is.
    int first = occlusions.x + occlusions.z > occlusions.y + occlusions.w ? 1 : 0;
    int corner = (first + (gl_VertexID & 3) * (((ANTICLOCKWISE >> face) & 1) == 1 ? 1 : 3)) & 3;
    vec2 far = vec2(corner == 1 || corner == 2, corner >= 2);
    vec2 share = far;
    vec3 outwards = vec3(0.0);
    vec3 normal = vec3(0.0, 1.0, 0.0);
    uint side = min(face, 4u + (face & 1u));
    uint picture = (side < 2u ? look.y : side < 4u ? look.z : look.w) >> (16u * (side & 1u));
    if (face >= ${QUAD.crossFace}u) {
      float across = 0.146 + 0.708 * far.x;
      inRegion = cell + vec3(across, far.y, face == ${QUAD.crossFace}u ? across : 1.0 - across);
      onFace = clamp(vec2(far.x, 1.0 - far.y), 0.002, 0.998);
      if ((look.x & ${LOOK_FLAG.sways}u) != 0u) {
        vec2 gust = vec2(wave(cell.xz, vec2(3, 2), 3.0), wave(cell.xz, vec2(-2, 5), 2.0));
        inRegion.xz += 0.05 * far.y * gust + 0.14 * sin(cell.zx * vec2(12.9, 7.3) + cell.xz * 3.7);
      }
      occlusions = vec4(0.3, 0.3, 0.0, 0.0);
    } else {
      vec3 u = axis(U[face]);
      vec3 v = axis(V[face]);
      vec3 low = vec3(0.0);
      vec3 high = 1.0 + u * float((quad.x >> ${QUAD.widthShift}) & 31u) + v * float(quad.x >> ${QUAD.heightShift});
      if ((quad.x & ${QUAD.shaped}u) != 0u) {
        uvec3 box = record(looks, int(record(looks, lookAt + 1).x + (quad.x >> ${QUAD.boxShift}))).xyz;
        low = vec3(box & 0xffffu) / ${BOX_STEPS_PER_BLOCK}.0;
        high = vec3(box >> 16) / ${BOX_STEPS_PER_BLOCK}.0;
      }
      normal = direction(face);
      vec3 inCell = mix(low, high, far.x * u + far.y * v + max(normal, 0.0));
      share = min(vec2(dot(inCell, u), dot(inCell, v)), 1.0);
      inRegion = cell + inCell;
      outwards = (2.0 * far.x - 1.0) * u + (2.0 * far.y - 1.0) * v;
      // Drawn in a little, so that no edge takes a pixel from the far side of the texture.
      vec3 sampled = inRegion - 0.002 * outwards;
      onFace = (look.x & ${LOOK_FLAG.textured}u) == 0u
        ? vec2(dot(sampled, u), dot(sampled, v))
        : vec2(dot(sampled, direction((picture >> 8) & 7u)), dot(sampled, direction((picture >> 11) & 7u)));
    }

    vec4 weights = vec4((1.0 - share.x) * (1.0 - share.y), share.x * (1.0 - share.y), share.x * share.y, (1.0 - share.x) * share.y);
    vec4 light = lights * weights;
    light.a *= skyShare;
    facing = mat3(modelMatrix) * normal;
    exposure = vec2(dot(occlusions, weights), light.a);
    lit = lightOn(facing, light);
    #ifndef FLUID
      lit *= 1.0 - 0.5 * exposure.x;
    #endif
    if ((look.x & ${LOOK_FLAG.glows}u) != 0u) lit = vec3(1.08);
    tint = vec3((uvec3(look.x) >> uvec3(16, 8, 0)) & 255u) / 255.0;
    sheet = vec2((look.x & ${LOOK_FLAG.textured}u) == 0u ? (face < 6u ? -1.0 : -2.0) : float(picture & 255u), dot(cell, abs(normal)));

    vec4 inView = modelViewMatrix * vec4(inRegion, 1.0);
    // Merged quads meet at T-junctions, which leave pinholes unless they overlap by a sliver of a pixel. Blended ones
    // would be blended twice there.
    #ifndef BLENDED
      inView.xyz += mat3(modelViewMatrix) * outwards * length(inView.xyz) * 0.0001;
    #endif
    fromEye = inView.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * inView;
  }`;
