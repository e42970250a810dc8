// Builds the project's scene from three.js objects, and plays its clips and keys.
import * as THREE from 'three';
import { ATTRIBUTES } from './host.js';
import { bytesOf } from './textures.js';
import { Tuning, linearColor, numbersOf, valueAt, valuesAt } from './values.js';
/** @import {Host} from './host.js' */
/** @import {Lamp, Placement, SceneData} from './types.js' */

/** @param {string} base64 */
function unpacked(base64) {
  return new Float32Array(bytesOf(base64));
}

/** @param {SceneData['geometries'][number]} data */
function builtGeometry({ attributes, index, morphs, morphExtras, madeTangents }) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(new Uint32Array(bytesOf(index)), 1));
  for (const [key, [name, width]] of Object.entries(ATTRIBUTES)) if (attributes[key]) geometry.setAttribute(name, new THREE.BufferAttribute(unpacked(attributes[key]), width));
  if (morphs.length > 0) [geometry.morphAttributes.position, geometry.morphAttributes.normal] = [0, 1].map((which) => morphs.map((both) => new THREE.BufferAttribute(unpacked(both[which]), 3)));
  return Object.assign(geometry, { morphTargetsRelative: true, userData: { limnMadeTangents: madeTangents, limnMorphExtras: morphExtras.map(unpacked) } });
}

/**
 * @param {THREE.Object3D} node
 * @param {Placement} placement
 * @param {number} seconds
 */
function place(node, placement, seconds) {
  const { position, rotation, scale } = valuesAt(placement, seconds);
  const [x, y, z] = numbersOf(rotation).map(THREE.MathUtils.degToRad);
  node.position.fromArray(numbersOf(position));
  node.rotation.set(x, y, z, 'ZYX');
  node.scale.fromArray(numbersOf(scale));
}

/**
 * @param {{property: string, interpolation: string, seconds: Float32Array, values: Float32Array}} track
 * @param {number} at
 * @returns {number[]}
 */
function sampled({ property, interpolation, seconds, values }, at) {
  const next = seconds.findIndex((time) => time > at);
  const [from, to] = next < 0 ? [seconds.length - 1, seconds.length - 1] : [Math.max(next - 1, 0), next];
  const span = seconds[to] - seconds[from];
  const t = span > 0 && interpolation !== 'step' ? (at - seconds[from]) / span : 0;
  const width = values.length / seconds.length;
  const [a, b] = [from, to].map((key) => [...values.subarray(key * width, (key + 1) * width)]);
  if (interpolation === 'spline') { // a key holds its incoming slope, its value and its outgoing slope
    const third = width / 3;
    return a.slice(third, 2 * third).map((start, i) => THREE.MathUtils.lerp(start, b[third + i], t * t * (3 - 2 * t)) + span * t * (1 - t) * ((1 - t) * a[2 * third + i] - t * b[i]));
  }
  if (property === 'rotation') return new THREE.Quaternion().fromArray(a).normalize().slerp(new THREE.Quaternion().fromArray(b).normalize(), t).toArray();
  return a.map((start, i) => THREE.MathUtils.lerp(start, b[i], t));
}

/** @param {unknown} value */
function hasKeys(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export class Player {
  scene = new THREE.Scene();
  #background = new THREE.Color();
  /** What the camera looks at. */
  target = new THREE.Vector3();

  /**
   * @param {SceneData} data
   * @param {Host} host
   */
  constructor(data, host) {
    this.data = data;
    this.scene.background = this.#background;
    this.camera = valueAt(data.camera.projection, 0) === 'orthographic' ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera();
    this.nodes = data.nodes.map(({ name }) => Object.assign(new THREE.Object3D(), { name }));
    data.nodes.forEach(({ parent }, node) => (this.nodes[parent] ?? this.scene).add(this.nodes[node]));
    this.clips = data.clips.map((clip) => ({ ...clip, tracks: clip.tracks.map((track) => ({ ...track, seconds: unpacked(track.seconds), values: unpacked(track.values) })) }));
    this.materials = data.materials.map((each) => {
      const material = { tuning: new Tuning(host.data.files[each.file], each, host.textures), surface: 0 };
      const placeholder = new THREE.MeshStandardMaterial({ side: THREE.DoubleSide });
      host.materials.set(placeholder, material);
      return { material, placeholder };
    });
    const geometries = data.geometries.map(builtGeometry);
    this.meshes = data.parts.map((part) => this.#builtMesh(part, geometries[part.geometry], host));
    host.lastId = data.lastId;
    this.targets = data.targets.map((groups) => groups?.map((group) => {
      const objects = group.map((index) => this.nodes[index] ?? this.meshes[index - this.nodes.length]);
      return objects.length === 1 ? objects[0] : objects;
    }));
    // What neither keys nor a clip move stays where the game puts it.
    const tracked = new Set(data.clips.flatMap((clip) => clip.tracks.map((track) => track.node)));
    this.moving = [...data.nodes.keys()];
    this.seek(0, true);
    this.moving = this.moving.filter((node) => tracked.has(node) || Object.values(data.nodes[node].placement ?? {}).some(hasKeys));
  }

  /**
   * @param {SceneData['parts'][number]} part
   * @param {THREE.BufferGeometry} whole
   * @param {Host} host
   */
  #builtMesh(part, whole, host) {
    const { attributes, index, morphAttributes, userData } = whole;
    const geometry = Object.assign(new THREE.BufferGeometry(), { attributes, index, morphAttributes, userData, morphTargetsRelative: true });
    geometry.setDrawRange(part.first, part.count);
    const mesh = new (part.joints.length > 0 ? THREE.SkinnedMesh : THREE.Mesh)(geometry, this.materials[part.material].placeholder);
    if (mesh instanceof THREE.SkinnedMesh) {
      const binds = unpacked(this.data.geometries[part.geometry].binds);
      const bones = /** @type {THREE.Bone[]} */ (part.joints.map((node) => this.nodes[node]));
      mesh.bind(new THREE.Skeleton(bones, bones.map((_, joint) => new THREE.Matrix4().fromArray(binds, 16 * joint))), new THREE.Matrix4());
      // A skin is posed in its object's space.
      Object.assign(mesh, { matrixWorld: this.nodes[part.object].matrixWorld, matrixWorldAutoUpdate: false });
    }
    mesh.morphTargetInfluences = [...part.weights];
    this.nodes[part.node].add(mesh);
    host.numbers.set(mesh, { id: part.id, group: part.object + 1 });
    return mesh;
  }

  /** @param {number} seconds */
  #trackValues(seconds) {
    /** @type {Map<number, Record<string, number[]>>} */
    const nodes = new Map();
    for (const clip of this.clips) {
      const own = clip.offset + clip.speed * seconds;
      const at = clip.loops && clip.seconds > 0 ? THREE.MathUtils.euclideanModulo(own, clip.seconds) : own;
      for (const track of clip.tracks) nodes.set(track.node, { ...nodes.get(track.node), [track.property]: sampled(track, at) });
    }
    return nodes;
  }

  /**
   * @param {number} seconds
   * @param {boolean} everything Also what has no keys.
   */
  seek(seconds, everything = false) {
    const { data } = this;
    const played = this.#trackValues(seconds);
    for (const index of this.moving) {
      const node = this.nodes[index];
      const { position, rotation, scale } = played.get(index) ?? {};
      const { rest, placement } = data.nodes[index];
      if (placement) place(node, placement, seconds);
      if (rest) node.matrix.fromArray(rest).decompose(node.position, node.quaternion, node.scale);
      if (position) node.position.fromArray(position);
      if (rotation) node.quaternion.fromArray(rotation).normalize();
      if (scale) node.scale.fromArray(scale);
    }
    data.parts.forEach(({ node, blinks, morphsOf }, index) => {
      const mesh = this.meshes[index];
      mesh.morphTargetInfluences = played.get(morphsOf)?.morphWeights ?? mesh.morphTargetInfluences;
      if (blinks) mesh.visible = this.nodes[node].scale.lengthSq() > 0;
    });
    data.materials.forEach(({ surfaces }, index) => {
      const { material } = this.materials[index];
      material.tuning.seconds = seconds;
      material.surface = (surfaces.filter(({ from, after }) => (after ? seconds > from : seconds >= from)).pop() ?? surfaces[0]).surface;
    });
    if (everything || hasKeys(data.background)) this.#background.fromArray(linearColor(valueAt(data.background, seconds)));
    if (everything || Object.values(data.camera).some(hasKeys)) this.#placeCamera(seconds);
  }

  /** @param {number} seconds */
  #placeCamera(seconds) {
    const { position, target, fov, height } = valuesAt(this.data.camera, seconds);
    const { camera } = this;
    camera.position.fromArray(numbersOf(position));
    camera.lookAt(this.target.fromArray(numbersOf(target)));
    if (camera instanceof THREE.PerspectiveCamera) camera.fov = Number(fov);
    else [camera.bottom, camera.top] = [-Number(height) / 2, Number(height) / 2];
  }

  /**
   * Fits the camera to the image, and its clip planes round the scene with room for what effects push out.
   * @param {THREE.Vector2} size
   * @param {THREE.Box3} bounds
   */
  fitCamera(size, bounds) {
    const { camera } = this;
    const distance = Math.max(camera.position.distanceTo(this.target), 1e-6);
    const sphere = bounds.getBoundingSphere(new THREE.Sphere());
    const middle = bounds.isEmpty() ? distance : sphere.center.sub(camera.position).dot(camera.getWorldDirection(new THREE.Vector3()));
    const radius = Math.max(sphere.radius, 1e-3 * distance);
    const spare = 3 * radius + distance;
    camera.far = Math.max(middle, distance) + spare;
    if (camera instanceof THREE.PerspectiveCamera) {
      camera.aspect = size.x / size.y;
      camera.near = THREE.MathUtils.clamp((middle - radius) / 2, distance / 200, distance / 10);
    } else {
      [camera.left, camera.right] = [(camera.bottom * size.x) / size.y, (camera.top * size.x) / size.y];
      camera.near = Math.min(middle, distance) - spare;
    }
    camera.updateProjectionMatrix();
  }

  /**
   * @param {number} seconds
   * @returns {Lamp[]}
   */
  lampsAt(seconds) {
    return this.data.lamps.map(({ node, values }) => ({ matrix: this.nodes[node].matrixWorld, values: valuesAt(values, seconds) }));
  }
}
