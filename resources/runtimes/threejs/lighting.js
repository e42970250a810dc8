// The look's sun and lamps as shaders/engine/lighting.glsl reads them, and the views of their shadow maps.
import * as THREE from 'three';
import { linearColor } from './values.js';
/** @import {Lamp, Numbers, Part, Plain} from './types.js' */
/** @typedef {{toClip: THREE.Matrix4, viewpoint: number[], halfWidth: number}} ShadowView */
/** @typedef {{parts: Part[], viewport: THREE.Box2, values: Record<string, Numbers>}} Cell */

const { clamp, degToRad } = THREE.MathUtils;
const MOST_LAMP_VIEWS = 64;
const LARGEST_CELL = 1024;
const CELL_RIM = 4; // texels round a view, for the filter to read

/**
 * A softer shadow has this many times fewer texels across.
 * @param {Plain} softness
 */
function coarseness(softness) {
  return 2 ** (3 * clamp(Number(softness), 0, 1));
}

/** @param {THREE.Vector3} back */
function lookingAgainst(back) {
  const up = Math.abs(back.y) > 0.99 ? new THREE.Vector3(0, 0, 1) : new THREE.Vector3(0, 1, 0);
  return new THREE.Matrix4().lookAt(back, new THREE.Vector3(), up).transpose();
}

/**
 * @param {THREE.Box3} casters
 * @param {THREE.Vector3} toLight
 * @param {number} spread
 * @returns {ShadowView}
 */
function parallelView(casters, toLight, spread) {
  const turn = lookingAgainst(toLight);
  const box = casters.clone().applyMatrix4(turn);
  const [{ x, y, z }, size] = [box.getCenter(new THREE.Vector3()), box.getSize(new THREE.Vector3())];
  const half = Math.max(size.x / 2, size.y / 2, 1e-6) * 1.02 * spread;
  const depth = size.z / 2 + 0.1 * half;
  const toClip = new THREE.Matrix4().makeOrthographic(x - half, x + half, y + half, y - half, -z - depth, -z + depth).multiply(turn);
  return { toClip, viewpoint: [...toLight, 0], halfWidth: half };
}

/**
 * @param {THREE.Box3} casters
 * @param {THREE.Vector3} from
 * @param {THREE.Vector3} back
 * @param {number} tangent
 * @returns {ShadowView}
 */
function perspectiveView(casters, from, back, tangent) {
  const { center, radius } = casters.getBoundingSphere(new THREE.Sphere());
  const far = 2 * (from.distanceTo(center) + radius) + 1e-6;
  const half = far * 1e-4 * tangent;
  const toClip = new THREE.Matrix4().makePerspective(-half, half, half, -half, far * 1e-4, far).multiply(lookingAgainst(back));
  return { toClip: toClip.multiply(new THREE.Matrix4().makeTranslation(from.clone().negate())), viewpoint: [...from, 1], halfWidth: tangent };
}

/** @param {Lamp} lamp */
function placeOf({ matrix, values }) {
  const [position, back] = [3, 2].map((column) => new THREE.Vector3().setFromMatrixColumn(matrix, column));
  return { position, back: back.normalize(), outer: degToRad(clamp(Number(values.outerAngle), 0.1, 180)) };
}

/**
 * The three texels that say what light it gives.
 * @param {Lamp} lamp
 */
function packedLight(lamp) {
  const { type, color, intensity, range, innerAngle } = lamp.values;
  const { position, back, outer } = placeOf(lamp);
  const isPlaced = type !== 'directional';
  const fade = Math.max(Math.cos(degToRad(clamp(Number(innerAngle), 0, 180))) - Math.cos(outer), Math.min(1e-3, 1 - Math.cos(outer)));
  return [
    ...(isPlaced ? [...position, 1] : [...back, 0]),
    ...linearColor(color).slice(0, 3).map((channel) => channel * Math.max(Number(intensity), 0)),
    isPlaced && Number(range) > 0 ? 1 / Number(range) : 0,
    ...(type === 'spot' ? [...back, -Math.cos(outer)].map((number) => number / fade) : [0, 0, 0, 1]),
  ];
}

export class Lighting {
  /**
   * @param {Record<string, Plain>} light
   * @param {Lamp[]} lamps
   * @param {number} lampSlots As many as the shaders hold.
   */
  constructor(light, lamps, lampSlots) {
    const [azimuth, elevation] = [light.azimuth, light.elevation].map((degrees) => degToRad(Number(degrees)));
    this.light = light;
    this.lamps = lamps;
    this.lampSlots = lampSlots;
    this.sun = new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth);
    this.block = new Float32Array(4 * (1 + 4 * lampSlots + 4 * Math.min(6 * lampSlots, MOST_LAMP_VIEWS)));
    this.block.set([lamps.length, 1]);
    lamps.forEach((lamp, index) => this.block.set(packedLight(lamp), 4 + 16 * index));
    /** @type {Record<string, Numbers>} */
    this.values = {
      sunDirection: this.sun.toArray(),
      sunColor: linearColor(light.sunColor).map((channel) => channel * clamp(Number(light.sunIntensity), 0, 1e4)),
      skyColor: linearColor(light.skyColor),
      groundColor: linearColor(light.groundColor),
      ambientIntensity: clamp(Number(light.ambientIntensity), 0, 1e4),
      occlusion: clamp(Number(light.occlusion), 0, 16),
      occlusionRadius: Number(light.occlusionRadius),
      panoramaTurn: THREE.MathUtils.euclideanModulo(Number(light.panoramaRotation) / 360, 1),
      limnLamps: this.block,
    };
  }

  /**
   * A floor shades nothing from above, and would spread a map thin.
   * @param {Part[]} casters
   * @param {THREE.Box3} scene
   * @param {boolean} withFloors
   */
  static #casting(casters, scene, withFloors) {
    const lowest = scene.min.y + 1e-5 * scene.getBoundingSphere(new THREE.Sphere()).radius;
    const parts = casters.filter((part) => withFloors || part.bounds.max.y > lowest);
    const bounds = parts.reduce((all, part) => all.union(part.bounds), new THREE.Box3());
    return { parts, bounds: bounds.isEmpty() ? bounds.setFromArray([0, 0, 0, 1, 1, 1]) : bounds };
  }

  /**
   * @param {ShadowView} view
   * @param {THREE.Vector3} eye
   */
  static #cellValues({ toClip, viewpoint }, eye) {
    const { elements } = new THREE.Matrix4();
    const limnEyeToClip = toClip.clone().multiply(new THREE.Matrix4().makeTranslation(eye)).elements;
    return { limnCanvasView: toClip.elements, limnCanvasProjection: elements, limnCanvasCrop: elements, limnEyeToClip, limnPixelToClip: [0, 0], limnViewpoint: viewpoint };
  }

  /**
   * @param {Part[]} casters
   * @param {THREE.Box3} scene
   * @param {THREE.Vector3} eye
   * @param {number} side
   * @returns {{side: number, cells: Cell[]}}
   */
  sunMap(casters, scene, eye, side) {
    const { parts, bounds } = Lighting.#casting(casters, scene, false);
    const view = parallelView(bounds, this.sun, coarseness(this.light.shadowSoftness));
    Object.assign(this.values, { worldToShadow: view.toClip.elements, shadowTexel: (2 * view.halfWidth) / side });
    const viewport = new THREE.Box2(new THREE.Vector2(), new THREE.Vector2(side, side));
    return { side, cells: [{ parts, viewport, values: Lighting.#cellValues(view, eye) }] };
  }

  /** @returns {number[]} For each lamp. Those that no longer fit get none. */
  #viewCounts() {
    let left = MOST_LAMP_VIEWS;
    return this.lamps.map((lamp) => {
      const { type, shadows, intensity } = lamp.values;
      const wanted = type === 'point' || (type === 'spot' && placeOf(lamp).outer > degToRad(65)) ? 6 : 1;
      const count = shadows && Number(intensity) > 0 && wanted <= left ? wanted : 0;
      left -= count;
      return count;
    });
  }

  /**
   * @param {Part[]} casters
   * @param {THREE.Box3} scene
   * @param {THREE.Vector3} eye
   * @param {number} largestSide
   * @returns {{side: number, cells: Cell[]}}
   */
  lampMap(casters, scene, eye, largestSide) {
    const counts = this.#viewCounts();
    const across = Math.max(Math.ceil(Math.sqrt(counts.reduce((sum, count) => sum + count, 0))), 1);
    const cell = Math.min(LARGEST_CELL, Math.floor(largestSide / across) & ~1);
    /** @type {Cell[]} */
    const cells = [];
    this.block[1] = across;
    this.lamps.forEach((lamp, index) => {
      const { position, back, outer } = placeOf(lamp);
      const isParallel = lamp.values.type === 'directional';
      const { parts, bounds } = Lighting.#casting(casters, scene, !isParallel);
      const drawn = Math.floor(cell / coarseness(lamp.values.softness)) & ~1;
      const used = drawn - 2 * CELL_RIM;
      for (let face = 0; face < counts[index]; face++) {
        const [axis, tangent] = counts[index] > 1 ? [new THREE.Vector3().setComponent(face % 3, face < 3 ? -1 : 1), 1.001] : [back, Math.tan(outer)];
        const view = isParallel ? parallelView(bounds, back, 1) : perspectiveView(bounds, position, axis, tangent);
        this.block.set([cells.length - face, counts[index], (2 * view.halfWidth) / used, used / cell], 16 + 16 * index);
        this.block.set(view.toClip.elements, 4 + 16 * (this.lampSlots + cells.length));
        view.toClip.premultiply(new THREE.Matrix4().makeScale(used / drawn, used / drawn, 1));
        const corner = new THREE.Vector2(cells.length % across, Math.floor(cells.length / across)).multiplyScalar(cell).addScalar((cell - drawn) / 2);
        cells.push({ parts, viewport: new THREE.Box2(corner, corner.clone().addScalar(drawn)), values: Lighting.#cellValues(view, eye) });
      }
    });
    return { side: cell * across, cells };
  }
}
