// Hands a Limn surface to the lighting of three.js's physical material.
import * as THREE from 'three';
import { around, aroundMain } from './layers.js';
/** @import {Draw, Shader, Source} from './types.js' */

// For each member of `Surface`, the uniform that a local of its name hides.
const UNIFORMS = {
  roughness: 'roughness', metallic: 'metalness', ior: 'ior', specular: 'specularIntensity', specularColor: 'specularColor',
  clearcoat: 'clearcoat', clearcoatRoughness: 'clearcoatRoughness', sheenColor: 'sheenColor', sheenRoughness: 'sheenRoughness',
  iridescence: 'iridescence', iridescenceIor: 'iridescenceIOR', iridescenceThickness: 'iridescenceThicknessMaximum',
  transmission: 'transmission', thickness: 'thickness', attenuationColor: 'attenuationColor', dispersion: 'dispersion',
};

const GAMES_LIGHT = `
vec4 limnWays[NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + NUM_DIR_LIGHTS + LIMN_SUNS + 1], limnShines[NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + NUM_DIR_LIGHTS + LIMN_SUNS + 1];
int limnLamps = 0;
// The first is the sun.
void limnAddLight(vec3 direction, vec3 unshadowed, vec3 arriving, bool isDirectional) {
  int place = isDirectional && limnWays[0].w == 0.0 ? 0 : ++limnLamps;
  limnWays[place] = vec4(direction * mat3(viewMatrix), isDirectional);
  limnShines[place] = vec4(unshadowed * RECIPROCAL_PI, max3(arriving) / max(max3(unshadowed), 1e-12));
}
vec3 hostSunDirection() { return limnWays[0].xyz; }
vec3 hostSunColor() { return limnShines[0].rgb; }
float hostSunShadow() { return limnShines[0].a; }
int hostLampCount() { return limnLamps; }
vec4 hostLampDirection(int index) { return limnWays[index + 1]; }
vec4 hostLampLight(int index) { return limnShines[index + 1]; }
vec3 hostAmbient(vec3 normal) {
  vec3 sum = ambientLightColor, seen = mat3(viewMatrix) * normal;
  #if NUM_HEMI_LIGHTS > 0
  for (int index = 0; index < NUM_HEMI_LIGHTS; ++index) sum += getHemisphereLightIrradiance(hemisphereLights[index], seen);
  #endif
  #ifdef USE_ENVMAP
  sum += getIBLIrradiance(seen);
  #endif
  return sum * RECIPROCAL_PI;
}
vec3 hostReflection(vec3 direction, float roughness) {
  #ifdef USE_ENVMAP
  return getIBLRadiance(mat3(viewMatrix) * direction, mat3(viewMatrix) * direction, roughness);
  #endif
  return hostAmbient(direction);
}
vec4 hostSceneColor(vec2 uv, float level) {
  #ifdef USE_TRANSMISSION
  return vec4(textureLod(transmissionSamplerMap, uv, level).rgb, 1.0);
  #endif
  return vec4(0.0, 0.0, 0.0, 1.0);
}
`;

// For shadows and for vertices.
export const NO_LIGHT = `
vec3 hostSunDirection() { return vec3(0.0, 1.0, 0.0); }
vec3 hostSunColor() { return vec3(0.0); }
float hostSunShadow() { return 1.0; }
int hostLampCount() { return 0; }
vec4 hostLampDirection(int index) { return vec4(0.0); }
vec4 hostLampLight(int index) { return vec4(0.0); }
vec3 hostAmbient(vec3 normal) { return vec3(0.0); }
vec3 hostReflection(vec3 direction, float roughness) { return vec3(0.0); }
vec4 hostSceneColor(vec2 uv, float level) { return vec4(0.0); }
`;

/** three.js's own loops over its lights, with their falloff and shadows, made to note each one. */
function gatherLights() {
  const chunk = THREE.ShaderChunk.lights_fragment_begin;
  const loops = chunk.slice(chunk.indexOf('IncidentLight directLight;'), chunk.indexOf('#if ( NUM_RECT_AREA_LIGHTS'))
    .replace(/get(\w+)LightInfo\(.*;/g, (call, kind) => `${call} unshadowed = directLight.color; isDirectional = ${!['Point', 'Spot'].includes(kind)};`)
    .replace(/RE_Direct\(.*;/g, 'limnAddLight(directLight.direction, unshadowed, directLight.color, isDirectional);');
  return `{\nvec3 geometryPosition = -vViewPosition, unshadowed;\nbool isDirectional;\n${loops}\n}`;
}

/**
 * @param {Shader} shader
 * @param {Source} source
 * @param {Draw} draw
 */
export function addSurfaceCode(shader, { prefix, fragment, members, readsLight }, { direct, ambient, state }) {
  const has = (/** @type {string} */ member, /** @type {string} */ code) => (member in members ? code : '');
  const locals = Object.entries(UNIFORMS).map(([member, name]) => has(member, `${members[member]} ${name} = surface.${member};\n`));
  const describe = `limnWays[0] = vec4(0.0, 1.0, 0.0, 0.0);
    limnShines[0] = vec4(0.0);
    ${readsLight ? gatherLights() : ''}
    #ifdef FLIP_SIDED
    ${prefix}Surface surface = ${prefix}limnFragment(!gl_FrontFacing);
    #else
    ${prefix}Surface surface = ${prefix}limnFragment(gl_FrontFacing);
    #endif
    ${locals.join('')}
    ${has('attenuationDistance', 'float attenuationDistance = surface.attenuationDistance > 0.0 ? surface.attenuationDistance : 1e30;')}
    ${has('anisotropy', 'vec2 anisotropyVector = vec2(surface.anisotropy, 0.0);')}
    diffuseColor *= vec4(${has('color', 'surface.color') || 'vec3(0.0)'}, ${state.blend === 'replace' ? '1.0' : 'surface.alpha'});
    totalEmissiveRadiance += surface.emission;
    ${direct ? '' : '#undef RE_Direct\n#undef RE_Direct_RectArea'}
    ${ambient ? '' : '#undef RE_IndirectDiffuse\n#undef RE_IndirectSpecular'}`;
  const turn = has('anisotropyRotation', 'radians(surface.anisotropyRotation)') || '0.0';
  const directions = `${has('normal', 'normal = normalize(mat3(viewMatrix) * surface.normal);')}
    ${has('clearcoatNormal', 'clearcoatNormal = normalize(mat3(viewMatrix) * surface.clearcoatNormal);')}
    ${has('anisotropy', has('tangent', `tbn[0] = mat3(viewMatrix) * surface.tangent;`))}
    ${has('anisotropy', `tbn[0] = normalize(cos(${turn}) * tbn[0] + sin(${turn}) * cross(normal, tbn[0]) + 1e-6);\ntbn[1] = cross(normal, tbn[0]);`)}`;
  let code = around(shader.fragmentShader, 'map_fragment', describe);
  code = around(code, 'emissivemap_fragment', directions);
  code = around(code, 'aomap_fragment', has('occlusion', 'reflectedLight.indirectDiffuse *= surface.occlusion;\nreflectedLight.indirectSpecular *= surface.occlusion;'));
  const suns = THREE.ShaderChunk.lights_fragment_begin.includes('NUM_SUN_LIGHTS') ? 'NUM_SUN_LIGHTS' : '0';
  shader.fragmentShader = aroundMain(code, GAMES_LIGHT.replaceAll('LIMN_SUNS', suns) + fragment);
}

/**
 * For a depth or distance material.
 * @param {Shader} shader
 * @param {Source} source
 */
export function addHoleCode(shader, { prefix, fragment, discards }) {
  if (discards) shader.fragmentShader = aroundMain(around(shader.fragmentShader, 'map_fragment', `${prefix}limnFragment(true);`), NO_LIGHT + fragment);
}
