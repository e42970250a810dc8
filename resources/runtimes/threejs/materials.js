// What a programmer calls. api/materials.d.ts.in describes it.
import * as THREE from 'three';
import { materialData, materialSources } from './data.js';
import { addSmoothNormals, traitsOf } from './geometry.js';
import { addVertexCode, aroundMain, settingsOf } from './layers.js';
import { NO_LIGHT, addHoleCode, addSurfaceCode } from './surface.js';
import { Tuning, View, loadImages } from './tuning.js';
/** @import {Camera, Draw, MaterialData, Shader} from './types.js' */

/** @type {WeakSet<THREE.Object3D>} */
const followers = new WeakSet();
const currentViewport = new THREE.Vector4();

/** What the draws of one material share. */
class Shared extends View {
  /** @type {number | undefined} */
  time;
  traits = { value: 0 };

  /** @param {MaterialData['materials'][number]} data */
  constructor(data) {
    super();
    this.data = data;
    this.tuning = new Tuning(data, this);
    this.needsSmoothNormals = data.draws.some(({ code }) => materialSources[code].attributes.includes('smoothNormal'));
  }

  /**
   * @param {Shader} shader
   * @param {Draw} draw
   */
  addVertexCode(shader, draw) {
    const source = materialSources[draw.code];
    shader.vertexShader = aroundMain(shader.vertexShader, NO_LIGHT);
    addVertexCode(shader, source, { limnTraits: this.traits, ...this.tuning.uniformsOf(source, (key) => this.uniform(key)) });
  }

  /**
   * three.js sends a material's uniforms only when it changes programs or materials.
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.BufferGeometry} geometry
   */
  meet(renderer, geometry) {
    if (this.traits.value !== (this.traits.value = traitsOf(geometry))) renderer.state.useProgram(/** @type {never} */ (null));
  }
}

/**
 * Lets the object's shadow follow whichever material it has, unless the game gives it one of its own.
 * @param {THREE.Mesh} object
 */
function followInShadows(object) {
  followers.add(object);
  for (const [kind, name] of /** @type {const} */ (['customDepthMaterial', 'customDistanceMaterial']).entries()) {
    let own = object[name];
    Object.defineProperty(object, name, {
      configurable: true,
      get: () => own ?? (object.material instanceof LimnMaterial ? object.material.shadowOf(kind, object.geometry) : undefined),
      set: (material) => {
        own = material && Object.hasOwn(material, 'isLimnShadow') ? undefined : material;
      },
    });
  }
}

// No member is private, since a look draws objects again with heirs of their materials.
class LimnMaterial extends THREE.MeshPhysicalMaterial {
  /** @type {LimnMaterial[]} */
  further = [];
  /** @type {THREE.Material[]} */
  shadows = [];
  isTwin = false;
  /** A WebGPURenderer copies this into a node material and calls it. It would draw that without the code. */
  build = () => {
    throw new Error('Limn: a material needs a WebGLRenderer, and not a WebGPURenderer');
  };

  /**
   * @param {Shared} shared
   * @param {number} place Among its draws.
   */
  constructor(shared, place = 0) {
    super();
    this.shared = shared;
    this.draw = shared.data.draws[place];
    const { members, readsPicture } = materialSources[this.draw.code];
    const isOpaque = this.draw.state.blend === 'replace';
    Object.assign(this, settingsOf(this.draw.state), { name: shared.data.name, transparent: !isOpaque }, isOpaque && { blending: THREE.NormalBlending });
    // Each switches its layer on.
    for (const layer of /** @type {const} */ (['clearcoat', 'iridescence', 'anisotropy', 'transmission', 'dispersion'])) this[layer] = Number(layer in members);
    Object.assign(this, { sheen: Number('sheenColor' in members), sheenRoughness: 0 });
    if (readsPicture) this.transmission ||= 1e-6;
    if (place === 0) this.further = shared.data.draws.slice(1).map((_, index) => new LimnMaterial(shared, index + 1));
  }

  get values() {
    return this.shared.tuning.values;
  }

  get parameters() {
    return this.shared.data.parameters;
  }

  get time() {
    return this.shared.time ?? performance.now() / 1000;
  }

  set time(seconds) {
    this.shared.seconds = this.shared.time = seconds;
  }

  customProgramCacheKey() {
    return `${import.meta.url} ${JSON.stringify(this.draw)}`;
  }

  /** @param {Shader} shader */
  onBeforeCompile(shader) {
    this.shared.addVertexCode(shader, this.draw);
    addSurfaceCode(shader, materialSources[this.draw.code], this.draw);
  }

  /**
   * @param {number} kind 0 for depth, and 1 for distance.
   * @param {THREE.BufferGeometry} geometry
   */
  shadowOf(kind, geometry) {
    const { shared, draw } = this;
    const traits = traitsOf(geometry);
    return (this.shadows[2 * traits + kind] ??= Object.assign(kind === 0 ? new THREE.MeshDepthMaterial() : new THREE.MeshDistanceMaterial(), {
      isLimnShadow: true,
      customProgramCacheKey: () => this.customProgramCacheKey(),
      onBeforeCompile: (/** @type {Shader} */ shader) => {
        shared.addVertexCode(shader, draw);
        shader.uniforms.limnTraits = { value: traits };
        addHoleCode(shader, materialSources[draw.code]);
      },
    }));
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.Object3D} object
   * @param {THREE.Group} group
   */
  onBeforeRender(renderer, scene, camera, geometry, object, group) {
    const { shared } = this;
    shared.meet(renderer, geometry);
    if (this.isTwin) return;
    const { width, height } = renderer.getCurrentViewport(currentViewport);
    Object.assign(shared, { camera: /** @type {Camera} */ (camera), seconds: this.time, pixelScale: renderer.getPixelRatio() }).size.set(width, height);
    const { moves, discards } = materialSources[this.draw.code];
    if ((moves || discards) && object instanceof THREE.Mesh && !followers.has(object)) followInShadows(object);
    // three.js has sent this frame's attributes already.
    if (shared.needsSmoothNormals && !geometry.hasAttribute('limnSmoothNormal') && !('isBatchedMesh' in object)) queueMicrotask(() => addSmoothNormals(geometry));
    for (const material of this.further) renderer.renderBufferDirect(camera, scene, geometry, material, object, /** @type {never} */ (group));
  }

  clone() {
    const copy = new LimnMaterial(Object.assign(new Shared(this.shared.data), { time: this.shared.time })).copy(this);
    for (const [name, value] of Object.entries(this.values)) copy.values[name] = value?.constructor === Array || value?.constructor === Object ? structuredClone(value) : value;
    return /** @type {this} */ (copy);
  }

  dispose() {
    for (const material of [...this.further, ...this.shadows]) material?.dispose();
    this.shared.tuning.dispose();
    super.dispose();
  }
}

/** @param {string} name */
export async function createMaterial(name) {
  const data = materialData.materials.find((each) => each.name === name);
  if (!data) throw new Error(`Limn: the export has no material '${name}', but ${materialData.materials.map((each) => `'${each.name}'`).join(', ') || 'none'}`);
  await loadImages(data, materialData.images);
  return new LimnMaterial(new Shared(data));
}
