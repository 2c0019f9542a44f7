import { CHUNK_SIZE } from "../../voxel/chunk.ts";

// The engine's own shaders take and write colours in sRGB, as textures are painted.

/** Things fade into the sky that is behind them, so every shader needs the sky's colour. */
export const AIR_GLSL = `
  uniform vec3 horizon;
  uniform vec3 zenith;
  uniform vec3 glow;
  uniform vec3 sunDirection;
  uniform vec2 fogBlocks;
  uniform float submerged;
  uniform float eyeOpenness;
  vec3 skyColor(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    float sunward = 0.5 + 0.5 * dot(direction, sunDirection);
    float band = low * low * low;
    sunward *= sunward;
    vec3 color = mix(zenith, horizon, band);
    return mix(color, glow, band * sunward * (0.55 + 0.45 * band * sunward));
  }
  // The fog of a cave is dark, unless the eye or the thing is under the sky.
  vec3 fogged(vec3 color, vec3 fromEye, float distanceBlocks, float skyLevel) {
    float share = smoothstep(fogBlocks.x, fogBlocks.y, distanceBlocks);
    share += (1.0 - share) * 0.22 * min(distanceBlocks / max(fogBlocks.y, 160.0), 1.0);
    return mix(color, skyColor(fromEye / distanceBlocks) * max(eyeOpenness, min(2.0 * skyLevel, 1.0)), share);
  }`;

/** `levels` are red, green and blue from blocks and then the sky's, each from 0 to 1. The beam is the sun's or the moon's. */
export const LIGHT_GLSL = `
  uniform vec3 ambient;
  uniform vec3 beamColor;
  uniform vec3 beamDirection;
  vec3 lightOn(vec3 normal, vec4 levels) {
    float side = dot(normal * normal, vec3(0.8, normal.y > 0.0 ? 1.0 : 0.68, 0.89));
    float beam = max(0.15 + 0.85 * dot(normal, beamDirection), 0.0) * smoothstep(0.78, 1.0, levels.a);
    vec3 fromSky = ambient * side * levels.a * (1.1 - 0.1 * levels.a) + beamColor * beam;
    float level = max(levels.r, max(levels.g, levels.b));
    vec3 hue = (levels.rgb + 0.3) / (level + 0.3);
    float lamp = min(1.45 * level * (0.4 + 0.6 * level), 1.2) * (0.4 + 0.6 * side) * max(1.0 - fromSky.g, 0.0);
    vec3 least = vec3(0.075, 0.08, 0.105) * side;
    return least + 0.93 * (fromSky * (1.0 - 0.4 * lamp) + 1.12 * lamp * hue * hue);
  }`;

/** A whole number of waves fits a chunk, and a whole `pace` fits the phase's turn, so neither shows a seam. */
export const WAVE_GLSL = `
  uniform float wavePhase;
  float wave(vec2 at, vec2 wavesPerChunk, float pace) {
    return sin(dot(at, wavesPerChunk) * ${(2 * Math.PI) / CHUNK_SIZE} + pace * wavePhase);
  }`;
