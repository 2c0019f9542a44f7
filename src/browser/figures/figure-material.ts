import { Color, type IUniform, Matrix3, type MeshStandardMaterial, ShaderMaterial, Vector4 } from "three";
import { AIR_GLSL, LIGHT_GLSL } from "../sky/air-shader.ts";

const VARYINGS = `
  varying vec3 shade;
  varying vec3 fromEye;
  varying vec2 onMap;
  flat varying vec2 skyAndPain;`;

// A voxel's `paint` is its colour and occlusion, and `tinted` is 1 where it takes the entity's colour.
const VERTEX_SHADER = `
  ${LIGHT_GLSL}
  ${VARYINGS}
  #include <skinning_pars_vertex>
  #ifdef USE_SKINNING
    const mat4 placement = mat4(1.0);
    uniform vec4 light;
    uniform float strength;
  #else
    attribute mat4 placement;
    attribute vec4 light;
    attribute float strength;
  #endif
  #ifdef VOXELS
    attribute vec4 paint;
    attribute float tinted;
    attribute vec4 tint;
  #else
    uniform vec3 base;
    uniform mat3 mapTransform;
  #endif
  void main() {
    vec3 transformed = position;
    vec3 objectNormal = normal;
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <skinning_vertex>
    #ifdef VOXELS
      shade = mix(paint.rgb, tint.rgb, tinted * tint.a) * paint.a;
    #else
      shade = base;
      #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
        shade *= color.rgb;
      #endif
      shade = pow(shade, vec3(1.0 / 2.2));
      onMap = (mapTransform * vec3(uv, 1.0)).xy;
    #endif
    if (strength >= 0.0) shade *= lightOn(normalize(mat3(modelMatrix) * mat3(placement) * objectNormal), light);
    skyAndPain = vec2(light.a, max(strength, 0.0));
    vec4 inView = modelViewMatrix * placement * vec4(transformed, 1.0);
    fromEye = inView.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * inView;
  }`;

const FRAGMENT_SHADER = `
  ${AIR_GLSL}
  ${VARYINGS}
  uniform sampler2D picture;
  uniform vec2 opacityAndCutoff;
  void main() {
    vec4 color = vec4(shade, 1.0);
    #ifdef PICTURE
      color *= sRGBTransferOETF(texture(picture, onMap));
    #endif
    #ifndef VOXELS
      color.a *= opacityAndCutoff.x;
      if (color.a < opacityAndCutoff.y) discard;
    #endif
    #ifdef OPAQUE
      color.a = 1.0;
    #endif
    color.rgb = mix(color.rgb, vec3(1.0, 0.2, 0.15), 0.6 * skyAndPain.y);
    gl_FragColor = vec4(fogged(color.rgb, fromEye, length(fromEye), skyAndPain.x), color.a);
  }`;

const SHADERS = { vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER };

export function createVoxelMaterial(skyUniforms: Record<string, IUniform>): ShaderMaterial {
  return new ShaderMaterial({ ...SHADERS, uniforms: skyUniforms, defines: { VOXELS: true } });
}

/** Takes a glTF material's colour, picture and alpha, and lights them as blocks are lit. */
export function createModelMaterial(
  skyUniforms: Record<string, IUniform>,
  source: MeshStandardMaterial,
): ShaderMaterial {
  const { map, color = new Color("white"), opacity, alphaTest, transparent, side, vertexColors } = source;
  map?.updateMatrix();
  const own = {
    ...{ base: color, picture: map, mapTransform: map?.matrix ?? new Matrix3() },
    ...{ opacityAndCutoff: [opacity, alphaTest], light: new Vector4(), strength: 0 },
  };
  const uniforms = {
    ...skyUniforms,
    ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])),
  };
  return new ShaderMaterial({
    ...SHADERS,
    uniforms,
    defines: { PICTURE: Boolean(map) },
    transparent,
    side,
    vertexColors,
  });
}
