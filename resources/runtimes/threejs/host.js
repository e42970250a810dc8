// Reads a three.js scene as the parts that a frame draws.
import * as THREE from 'three';
import { boundsOfRange, extentsOf, smoothNormals } from './geometry.js';
import { Tuning } from './values.js';
/** @import {Geometry, LookData, Material, Part} from './types.js' */

/** three.js's name and width of each attribute. */
export const ATTRIBUTES = /** @type {const} */ ({
  position: ['position', 3],
  normal: ['normal', 3],
  tangent: ['tangent', 4],
  uv: ['uv', 2],
  uv2: ['uv1', 2],
  color: ['color', 4],
  joints: ['skinIndex', 4],
  weights: ['skinWeight', 4],
  smoothNormal: ['limnSmoothNormal', 3],
  edges: ['limnEdges', 4],
});

/**
 * @param {THREE.BufferAttribute | THREE.InterleavedBufferAttribute} attribute
 * @param {number} width
 */
function floatsOf(attribute, width) {
  const { array, itemSize, count } = attribute;
  if (array instanceof Float32Array && itemSize === width && array.length === count * width) return array.subarray();
  return new Float32Array(count * width).map((_, at) => (at % width < itemSize ? attribute.getComponent(Math.floor(at / width), at % width) : 1));
}

/**
 * @param {THREE.BufferGeometry} source
 * @returns {Geometry}
 */
function plainGeometry(source) {
  const present = Object.entries(ATTRIBUTES).filter(([, [name]]) => source.hasAttribute(name));
  const attributes = Object.fromEntries(present.map(([key, [name, width]]) => [key, floatsOf(source.getAttribute(name), width)]));
  const index = source.index ? Uint32Array.from(source.index.array) : new Uint32Array(attributes.position.length / 3).map((_, at) => at);
  const geometry = { attributes, index, morphs: [], madeTangents: Boolean(source.userData.limnMadeTangents) };
  attributes.normal ??= smoothNormals(geometry);
  /** @type {(name: 'position' | 'normal', morph: number) => Float32Array} */
  const offsets = (name, morph) => {
    const target = source.morphAttributes[name]?.[morph];
    if (!target) return new Float32Array(attributes.position.length);
    return floatsOf(target, 3).map((number, at) => (source.morphTargetsRelative ? number : number - attributes[name][at]));
  };
  return { ...geometry, morphs: (source.morphAttributes.position ?? []).map((_, morph) => [offsets('position', morph), offsets('normal', morph), source.userData.limnMorphExtras?.[morph] ?? new Float32Array()]) };
}

/**
 * Changes whenever the geometry's content does.
 * @param {THREE.BufferGeometry} source
 */
function revisionOf(source) {
  const buffers = [source.index, ...Object.values(source.attributes)].map((each) => (each instanceof THREE.InterleavedBufferAttribute ? each.data : each));
  return buffers.flatMap((buffer) => [buffer, buffer?.version]);
}

/**
 * @param {THREE.Mesh} mesh
 * @param {Geometry} geometry
 * @returns {{deformation: number[], reach: number, skinned: THREE.Box3 | null}} The box is in the mesh's space.
 */
function poseOf(mesh, geometry) {
  const { joints, reaches } = extentsOf(geometry);
  const weights = geometry.morphs.map((_, morph) => mesh.morphTargetInfluences?.[morph] ?? 0);
  const deformation = weights.flatMap((weight) => [weight, 0, 0, 0]);
  const reach = weights.reduce((sum, weight, morph) => sum + Math.abs(weight) * reaches[morph], 0);
  if (!(mesh instanceof THREE.SkinnedMesh) || joints.length === 0) return { deformation, reach, skinned: null };
  const [matrix, box, skinned] = [new THREE.Matrix4(), new THREE.Box3(), new THREE.Box3()];
  mesh.skeleton.bones.forEach((bone, joint) => {
    matrix.multiplyMatrices(mesh.bindMatrixInverse, bone.matrixWorld).multiply(mesh.skeleton.boneInverses[joint]).multiply(mesh.bindMatrix);
    if (joints[joint]) skinned.union(box.copy(joints[joint]).expandByScalar(reach).applyMatrix4(matrix));
    deformation.push(...matrix.transpose().elements.slice(0, 12));
  });
  return { deformation, reach, skinned };
}

/** @param {THREE.Mesh} mesh */
function matricesOf(mesh) {
  if (!(mesh instanceof THREE.InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, copy) => new THREE.Matrix4().fromArray(mesh.instanceMatrix.array, 16 * copy).premultiply(mesh.matrixWorld));
}

export class Host {
  /** @type {WeakMap<THREE.BufferGeometry, {revision: unknown[], geometry: Geometry}>} */
  #geometries = new WeakMap();
  /** @type {WeakMap<THREE.Material, Tuning>} */
  #standIns = new WeakMap();
  /** The project's materials, by the three.js ones that hold their place. @type {WeakMap<THREE.Material, Material>} */
  materials = new WeakMap();
  /** Of the project's meshes. @type {WeakMap<THREE.Object3D, {id: number, group: number}>} */
  numbers = new WeakMap();
  /** The project's nodes have the ids up to this one. */
  lastId = 0;

  /**
   * @param {LookData} data
   * @param {import('./textures.js').Textures} textures
   */
  constructor(data, textures) {
    this.data = data;
    this.textures = textures;
  }

  /** @param {THREE.BufferGeometry} source */
  #geometryOf(source) {
    const revision = revisionOf(source);
    let known = this.#geometries.get(source);
    if (!known || revision.length !== known.revision.length || revision.some((each, index) => each !== known?.revision[index])) {
      known = { revision, geometry: plainGeometry(source) };
      this.#geometries.set(source, known);
    }
    return known.geometry;
  }

  /**
   * Limn's default material with the values of one of the game's, for its holes and its colour.
   * @param {THREE.Material & Partial<Pick<THREE.MeshStandardMaterial, 'color' | 'map' | 'alphaMap' | 'metalness' | 'roughness'>>} own
   * @returns {Material}
   */
  #standInFor(own) {
    const { standIn, files } = this.data;
    const tuning = this.#standIns.get(own) ?? new Tuning(files[standIn.file], standIn, this.textures);
    this.#standIns.set(own, tuning);
    const mode = own.alphaTest > 0 ? 'mask' : own.transparent ? 'blend' : 'opaque';
    const { r, g, b } = (own.color ?? new THREE.Color()).clone().convertLinearToSRGB();
    Object.assign(tuning.values, {
      color: [r, g, b, own.opacity],
      colorMap: own.map ?? null,
      opacityMap: own.alphaMap ? this.textures.opacityOf(own.alphaMap) : null,
      vertexColors: own.vertexColors,
      alphaMode: mode,
      alphaCutoff: own.alphaTest,
      tiling: (own.map ?? own.alphaMap)?.repeat ?? [1, 1],
      offset: (own.map ?? own.alphaMap)?.offset ?? [0, 0],
      metallic: own.metalness ?? 0,
      roughness: own.roughness ?? 1,
    });
    return { tuning, surface: standIn.surfaces[mode][Number(own.side !== THREE.FrontSide)] };
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {THREE.Camera} camera
   * @returns {Part[]} Without their groups and coats.
   */
  partsOf(scene, camera) {
    /** @type {Part[]} */
    const parts = [];
    /** @type {Map<THREE.Material, Material>} */
    const read = new Map();
    /** @param {THREE.Material} own */
    const materialOf = (own) => {
      const material = read.get(own) ?? this.materials.get(own) ?? this.#standInFor(own);
      read.set(own, material);
      return material;
    };
    let nextId = this.lastId;
    scene.traverseVisible((object) => {
      if (object instanceof THREE.LOD && object.autoUpdate) object.update(camera); // three.js does so only as it draws
      if (!(object instanceof THREE.Mesh) || !object.layers.test(camera.layers) || !object.geometry.hasAttribute('position')) return;
      // Their vertices are placed by their own shaders.
      if (object instanceof THREE.BatchedMesh || object.geometry instanceof THREE.InstancedBufferGeometry) return;
      const geometry = this.#geometryOf(object.geometry);
      const numbers = this.numbers.get(object) ?? { id: ++nextId, group: nextId };
      const { deformation, reach, skinned } = poseOf(object, geometry);
      const matrices = matricesOf(object);
      const { drawRange, groups } = object.geometry;
      const slots = Array.isArray(object.material) ? groups : [{ start: 0, count: Infinity }];
      for (const slot of slots) {
        const own = Array.isArray(object.material) ? object.material[slot.materialIndex] : object.material;
        const first = Math.max(slot.start, drawRange.start);
        const count = Math.min(slot.start + slot.count, drawRange.start + drawRange.count, geometry.index.length) - first;
        if (!own?.visible || !(own.colorWrite || own.depthWrite) || count < 3 || matrices.length === 0) continue;
        const local = skinned ?? boundsOfRange(geometry, first, count).clone().expandByScalar(reach);
        const bounds = matrices.reduce((all, matrix) => all.union(local.clone().applyMatrix4(matrix)), new THREE.Box3());
        const material = materialOf(own);
        const native = !this.materials.has(own);
        parts.push({ object, geometry, first, count, material, native, ...numbers, matrices, deformation, bounds, groups: [], coats: 0, surface: material.surface });
      }
    });
    return parts;
  }
}
