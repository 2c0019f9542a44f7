import { DoubleSide, type IUniform, ShaderMaterial, type ShaderMaterialParameters } from "three";
import { AIR_GLSL, LIGHT_GLSL, WAVE_GLSL } from "../sky/air-shader.ts";
import { QUAD_VARYINGS, QUAD_VERTEX_SHADER } from "./quad-shader.ts";

const BLOCK_SHADER = `
  ${AIR_GLSL}
  ${WAVE_GLSL}
  ${QUAD_VARYINGS}
  uniform mediump sampler2DArray textures;
  float speckle(vec2 square) {
    uint bits = uint(int(dot(vec3(square, sheet.y), vec3(1.0, 257.0, 4099.0)))) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return float(bits >> 24) / 255.0 - 0.5;
  }
  void main() {
    float distanceBlocks = length(fromEye);
    vec4 color = texture(textures, vec3(onFace, sheet.x), -0.5);
    if (sheet.x < 0.0) {
      vec2 toEdge = 0.5 - abs(fract(onFace) - 0.5);
      float seam = 1.0 - smoothstep(0.0, 0.04, min(toEdge.x, toEdge.y));
      // Detail that is finer than a pixel would shimmer.
      float nearness = 1.0 - smoothstep(4.0, 24.0, distanceBlocks);
      color = vec4(vec3(1.0 + nearness * (0.05 * speckle(floor(onFace * 8.0)) - 0.08 * seam)), 1.0);
      #ifdef BLENDED
        color.a = 0.35 + 0.35 * seam * nearness;
      #endif
    }
    #ifdef CUTOUT
      // A cross with no texture is cut into blades.
      float blade = floor(onFace.x * 11.0);
      if (sheet.x < -1.5 && (mod(blade, 2.0) == 0.0 || onFace.y < 0.45 + 0.6 * speckle(vec2(blade)))) discard;
      if (color.a < 0.5) discard;
    #endif
    #ifndef BLENDED
      color.a = 1.0;
    #endif
    // A fluid scatters its own light, so that the deep is not black from within.
    color.rgb *= tint * (lit + submerged * (1.0 - lit) * (0.3 * horizon + 0.4 * horizon.b)) * (1.0 + 0.05 * speckle(floor(onFace)));
    if (submerged > 0.0) {
      vec2 at = floor((inRegion.xz + 0.3 * inRegion.y) * 16.0) / 16.0;
      float net = wave(at, vec2(13, 7), 3.0) + wave(at, vec2(-9, 15), 4.0) + wave(at, vec2(3, -17), 2.0);
      color.rgb *= 1.0 + 0.55 * sqrt(exposure.y) * max(1.0 - 1.6 * abs(net), 0.0) * (0.5 + 0.5 * facing.y);
    }
    gl_FragColor = vec4(fogged(color.rgb, fromEye, distanceBlocks, exposure.y), color.a);
  }`;

const FLUID_SHADER = `
  ${AIR_GLSL}
  ${LIGHT_GLSL}
  ${WAVE_GLSL}
  ${QUAD_VARYINGS}
  uniform mediump sampler2DArray textures;
  void main() {
    float distanceBlocks = length(fromEye);
    vec3 direction = fromEye / distanceBlocks;
    vec2 at = floor((inRegion.xz + inRegion.y) * 8.0) / 8.0;
    vec2 swell = vec2(wave(at, vec2(3, 5), 2.0), wave(at, vec2(-4, 2), 3.0));
    vec2 slope = swell + vec2(wave(at + 0.4 * swell, vec2(11, -17), 5.0), wave(at - 0.5 * swell, vec2(19, 7), 4.0));
    float calm = 1.0 / (1.0 + 0.0012 * distanceBlocks * distanceBlocks);
    vec3 normal = normalize((gl_FrontFacing ? facing : -facing) + 0.035 * calm * vec3(slope.x, 0.0, slope.y));
    vec3 mirrored = reflect(direction, normal);
    float glance = pow(1.0 - min(abs(dot(direction, normal)), 1.0), 3.0);
    float openness = smoothstep(0.6, 1.0, exposure.y);
    vec3 own = tint * (sheet.x < 0.0 ? vec3(1.0) : texture(textures, vec3(onFace, sheet.x)).rgb);
    vec3 color = mix(own * lit * (1.0 + 0.03 * calm * slope.x), skyColor(mirrored), (0.06 + 0.7 * glance) * openness);
    float glitter = pow(max(dot(mirrored, beamDirection), 0.0), 160.0) * openness;
    float foam = smoothstep(0.3, 0.7, exposure.x + 0.05 * slope.y) * 0.4;
    color = mix(color, lit, foam) + 2.0 * glitter * beamColor;
    float alpha = min(mix(0.62, 0.97, glance) + glitter, 1.0);
    if (!gl_FrontFacing) color = mix(own, vec3(1.0), 0.45 - 0.3 * glance + 0.06 * slope.x) * lit;
    gl_FragColor = vec4(fogged(color, fromEye, distanceBlocks, exposure.y), alpha);
  }`;

/** One for each of `PASSES`. `shared` has the sky's uniforms, `looks` and `textures`. */
export function createBlockMaterials(shared: Record<string, IUniform>): ShaderMaterial[] {
  const blended = { transparent: true, depthWrite: false };
  const passes: ShaderMaterialParameters[] = [
    {},
    { defines: { CUTOUT: true }, side: DoubleSide },
    { defines: { BLENDED: true }, ...blended },
    { defines: { BLENDED: true, FLUID: true }, ...blended, side: DoubleSide, fragmentShader: FLUID_SHADER },
  ];
  return passes.map((pass) => {
    const uniforms = { ...shared, quads: { value: null }, firstQuad: { value: 0 }, skyShare: { value: 1 } };
    return new ShaderMaterial({ vertexShader: QUAD_VERTEX_SHADER, fragmentShader: BLOCK_SHADER, uniforms, ...pass });
  });
}
