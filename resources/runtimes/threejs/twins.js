// Has three.js draw a game's objects again, each with its own shaders and a pass's code inside those.
//
// A twin inherits from the game's object or material, and so follows whatever the game does to that.
import * as THREE from 'three';
import { addSmoothNormals, traitsOf, withEdges } from './geometry.js';
import { addVertexCode, around, aroundMain, settingsOf } from './layers.js';
/** @import {Shader, Source, State, Uniforms} from './types.js' */
/** @typedef {{name: string, source?: Source, uniforms: Uniforms, state: State, isInWorld: boolean, isSmooth: boolean}} Layer */

const COATS = {
  alpha: 'mix(gl_FragColor.rgb, painted.rgb, painted.a)',
  add: 'gl_FragColor.rgb + painted.rgb * painted.a',
  multiply: 'gl_FragColor.rgb * painted.rgb',
  max: 'max(gl_FragColor.rgb, painted.rgb)',
  replace: 'painted.rgb',
};
const SHADOWS = /** @type {const} */ (['customDepthMaterial', 'customDistanceMaterial']);
const OWN_COLOR = `#ifndef LIMN_OWN_COLOR
#define LIMN_OWN_COLOR
vec4 limnOwnColor = vec4(1.0);
#ifdef FLIP_SIDED
#define LIMN_FRONT !gl_FrontFacing
#else
#define LIMN_FRONT gl_FrontFacing
#endif
#endif
`;

/**
 * @param {Shader} shader
 * @param {Layer} layer
 * @param {boolean} isCoat
 */
function addFragmentCode(shader, { source, state, isInWorld }, isCoat) {
  const code = around(shader.fragmentShader, 'alphatest_fragment', 'limnOwnColor = diffuseColor;');
  const head = OWN_COLOR + (source?.fragment ?? '');
  const paint = `vec4 painted = ${source ? `${source.prefix}limnFragment(LIMN_FRONT, limnOwnColor)` : 'vec4(1.0)'};`;
  if (isCoat) {
    const isShadow = /^Mesh(Depth|Distance)/.test(shader.shaderType);
    const coat = `{\n${paint}\n${state.writesColor && !isShadow ? `gl_FragColor.rgb = ${COATS[state.blend]};` : ''}\n}`;
    shader.fragmentShader = code.includes('<tonemapping_fragment>') ? aroundMain(around(code, 'tonemapping_fragment', coat), head) : aroundMain(code, head, coat);
    return;
  }
  const fog = `#ifdef USE_FOG
    vec3 clear = gl_FragColor.rgb;
    #include <fog_fragment>
    ${state.blend === 'add' ? 'gl_FragColor.rgb = clear * (1.0 - fogFactor);' : ''}
    #endif`;
  shader.fragmentShader = aroundMain(code, head, `if (limnOwnColor.a < 0.01) discard;
    ${paint}
    gl_FragColor = painted;
    ${isInWorld ? `#include <tonemapping_fragment>\n${code.includes('<fog_pars_fragment>') ? fog : ''}` : ''}`);
}

export class Twins {
  scene = Object.assign(new THREE.Scene(), { matrixWorldAutoUpdate: false });
  /** @type {WeakMap<THREE.Object3D, THREE.Mesh>} */
  #objects = new WeakMap();
  /** @type {Map<THREE.Material, Map<string, THREE.Material>>} */
  #materials = new Map();
  /** @type {WeakMap<THREE.Material, THREE.Material[]>} */
  #shadows = new WeakMap();
  /** For a material whose shaders cannot be added to. */
  #plain = new THREE.MeshBasicMaterial();
  /** @param {{target: THREE.Material}} event */
  #forget = ({ target }) => {
    for (const heir of this.#materials.get(target)?.values() ?? []) heir.dispatchEvent({ type: 'dispose' });
    this.#materials.delete(target);
    target.removeEventListener('dispose', this.#forget);
  };

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.renderer = renderer;
  }

  /**
   * @param {THREE.Material} material
   * @param {Layer} layer
   * @param {number} traits
   * @param {boolean} isCoat
   * @returns {THREE.Material}
   */
  #newHeir(material, layer, traits, isCoat) {
    let changes = 0;
    const { id, uuid } = /** @type {THREE.Material & {id: number}} */ (new THREE.Material());
    const version = { get: () => material.version + changes, set: (/** @type {number} */ to) => (changes = to - material.version) };
    const heir = Object.create(material, { id: { value: id }, version });
    const onBeforeCompile = (/** @type {Shader} */ shader) => {
      const known = new Set(Object.keys(shader.uniforms));
      material.onBeforeCompile(shader, this.renderer);
      // A game may keep the last shader that it saw, and set its uniforms through that.
      const live = /** @type {{uniforms?: Uniforms}} */ (this.renderer.properties.get(material)).uniforms ?? {};
      for (const name in shader.uniforms) if (!known.has(name) && name in live) shader.uniforms[name] = live[name];
      if (layer.source) addVertexCode(shader, layer.source, { ...layer.uniforms, limnTraits: { value: traits } });
      addFragmentCode(shader, layer, isCoat);
    };
    const customProgramCacheKey = () => `${material.customProgramCacheKey()} ${import.meta.url.slice(-200)} ${layer.name}`;
    Object.assign(heir, { uuid, _listeners: undefined, onBeforeCompile, customProgramCacheKey });
    if (isCoat) return heir;
    const own = { isTwin: true, _transmission: 0, forceSinglePass: true, alphaToCoverage: false, premultipliedAlpha: false, toneMapped: layer.isInWorld };
    return Object.assign(heir, own, { stencilWriteMask: 1, stencilFuncMask: 1, stencilFail: THREE.KeepStencilOp, stencilZFail: THREE.KeepStencilOp }, settingsOf(layer.state));
  }

  /**
   * @template {THREE.Material | THREE.Material[]} Own
   * @param {Own} own
   * @param {Layer} layer
   * @param {number} traits
   * @param {boolean} isCoat
   * @returns {Own}
   */
  #heirOf(own, layer, traits, isCoat) {
    if (Array.isArray(own)) return /** @type {Own} */ (own.map((each) => this.#heirOf(each, layer, traits, isCoat)));
    const isClosed = own instanceof THREE.RawShaderMaterial || (own instanceof THREE.ShaderMaterial && own.glslVersion === THREE.GLSL3);
    if (isCoat ? isClosed : !own.colorWrite && !own.depthWrite) return own;
    const material = isClosed ? this.#plain : /** @type {THREE.Material} */ (own);
    const heirs = this.#materials.get(material) ?? new Map();
    const key = `${layer.name} ${traits}`;
    if (!heirs.has(key)) {
      this.#materials.set(material, heirs.set(key, this.#newHeir(material, layer, traits, isCoat)));
      material.addEventListener('dispose', this.#forget);
    }
    return heirs.get(key);
  }

  /**
   * @param {THREE.Mesh} object
   * @param {Layer} layer
   */
  #geometryOf(object, { isSmooth, state: { edges = 'none' } }) {
    if (!object.isMesh || 'isBatchedMesh' in object) return object.geometry;
    if (isSmooth) addSmoothNormals(object.geometry);
    return edges === 'none' ? object.geometry : withEdges(object.geometry, edges);
  }

  /**
   * Adds the layer to the object's own material and shadows. Returns what undoes that.
   * @param {THREE.Mesh} object
   * @param {Layer} layer
   */
  coat(object, layer) {
    const { material, geometry, customDepthMaterial, customDistanceMaterial } = object;
    object.geometry = this.#geometryOf(object, layer);
    const [first, traits] = [[material].flat()[0], traitsOf(object.geometry)];
    if (object.castShadow && (layer.source?.discards || layer.source?.moves)) {
      const usual = this.#shadows.get(first) ?? [new THREE.MeshDepthMaterial(), new THREE.MeshDistanceMaterial()];
      this.#shadows.set(first, usual);
      SHADOWS.forEach((name, kind) => (object[name] = this.#heirOf(object[name] ?? usual[kind], layer, traits, true)));
    }
    object.material = this.#heirOf(material, layer, traits, true);
    return () => Object.assign(object, { material, geometry, customDepthMaterial, customDistanceMaterial });
  }

  /**
   * Into the renderer's present target.
   * @param {THREE.Mesh[]} objects
   * @param {Layer} layer
   * @param {THREE.Camera} camera
   */
  draw(objects, layer, camera) {
    this.scene.children = objects.map((object) => {
      const twin = this.#objects.get(object) ?? Object.assign(Object.create(object), { children: [], onAfterRender() {} }, !('isBatchedMesh' in object) && { onBeforeRender() {} });
      this.#objects.set(object, twin);
      twin.geometry = this.#geometryOf(object, layer);
      twin.material = this.#heirOf(object.material, layer, traitsOf(twin.geometry), false);
      return twin;
    });
    this.renderer.render(this.scene, camera);
    this.scene.children = [];
  }

  dispose() {
    for (const target of this.#materials.keys()) this.#forget({ target });
  }
}
