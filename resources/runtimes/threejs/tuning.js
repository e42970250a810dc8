// What a material's or an effect's values mean to its shaders.
import * as THREE from 'three';
import { urls } from './data.js';
import { linearColor, numbersOf, toLinear, valueAt } from './values.js';
/** @import {Condition, Images, Parameter, Source, Stop, Tuned, Uniforms} from './types.js' */

const COMPONENTS = { float: 1, vec2: 2, vec3: 3, vec4: 4, int: 1, bool: 1, texture: 0 };
const WRAPS = { repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();
/** @type {Map<string, THREE.Texture>} */
const images = new Map();

/**
 * @param {string} name
 * @param {Images[string]} sampling
 */
async function loadImage(name, { isData, wrap, nearest, nearestMinified, nearestLevel, mipmaps }) {
  const loader = new THREE.ImageBitmapLoader().setOptions({ imageOrientation: 'flipY', premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const plain = [THREE.LinearFilter, THREE.NearestFilter];
  const ofLevels = nearestLevel ? [THREE.LinearMipmapNearestFilter, THREE.NearestMipmapNearestFilter] : [THREE.LinearMipmapLinearFilter, THREE.NearestMipmapLinearFilter];
  const texture = new THREE.Texture(await loader.loadAsync(urls[`textures/${name}.png`]), undefined, WRAPS[wrap[0]], WRAPS[wrap[1]], plain[Number(nearest)], (mipmaps ? ofLevels : plain)[Number(nearestMinified)]);
  images.set(name, Object.assign(texture, { flipY: false, colorSpace: isData ? THREE.NoColorSpace : THREE.SRGBColorSpace, needsUpdate: true }));
}

/**
 * Those that the values name.
 * @param {Tuned} tuned
 * @param {Images} table
 */
export function loadImages({ values }, table) {
  const text = JSON.stringify(values);
  const names = Object.keys(table).filter((name) => text.includes(JSON.stringify(name)));
  for (const name of names) if (!loading.has(name)) loading.set(name, loadImage(name, table[name]));
  return Promise.all(names.map((name) => loading.get(name)));
}

/** @param {number[][]} texels Linear. */
function rowTexture(texels) {
  const texture = new THREE.DataTexture(Uint16Array.from(texels.flat(), THREE.DataUtils.toHalfFloat), texels.length, 1, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true });
}

/**
 * @param {Stop[]} stops
 * @param {boolean} isGradient
 */
function rampTexels(stops, isGradient) {
  const width = 1024;
  const keys = stops.map(({ at, value, ease }) => ({ time: at, value, ease })).sort((a, b) => a.time - b.time);
  return Array.from({ length: width }, (_, x) => {
    const value = valueAt({ keys }, x % (width - 1) === 0 ? Math.sign(x) : (x + 0.5) / width, isGradient ? 'color' : 'numbers');
    return isGradient ? linearColor(value) : [Number(value), Number(value), Number(value), 1];
  });
}

export class Tuning {
  /** @type {Map<string, {text: string, texture: THREE.Texture}>} */
  made = new Map();

  /**
   * @param {Tuned} tuned
   * @param {{seconds: number, pixelScale: number}} view
   */
  constructor({ values, parameters }, view) {
    this.view = view;
    this.values = Object.seal(structuredClone(values));
    this.parameters = Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter]));
  }

  /**
   * As a panel shows them; a choice is its place.
   * @param {string} name
   */
  numbers(name) {
    const { choices, mixing, type } = this.parameters[name];
    const value = valueAt(this.values[name], this.view.seconds, mixing);
    const numbers = choices && typeof value === 'string' ? [choices.indexOf(value)] : numbersOf(value);
    if (mixing === 'color' && numbers.length === 3) numbers.push(1);
    if (numbers.length < COMPONENTS[type] || numbers.some(Number.isNaN) || (choices && !(numbers[0] in choices)))
      throw new TypeError(`Limn: '${name}' must be ${choices ? `one of ${choices.join(', ')}` : mixing === 'color' ? 'a color' : `a ${type}`}, not ${JSON.stringify(value)}`);
    return numbers.slice(0, COMPONENTS[type]);
  }

  /** @param {string} name */
  isSet(name) {
    const value = valueAt(this.values[name], this.view.seconds, 'hold');
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  }

  /** @param {Parameter} parameter */
  texture({ name, meaning, empty = [] }) {
    const value = valueAt(this.values[name], this.view.seconds, 'hold');
    if (value instanceof THREE.Texture) return value;
    if (value && typeof value === 'string') {
      if (!images.has(value)) throw new Error(`Limn: no image '${value}' is loaded; pass a THREE.Texture instead`);
      return images.get(value);
    }
    const text = JSON.stringify(value);
    if (this.made.get(name)?.text !== text) {
      this.made.get(name)?.texture.dispose();
      this.made.set(name, { text, texture: rowTexture(this.isSet(name) ? rampTexels(/** @type {Stop[]} */ (value), meaning === 'gradient') : [empty]) });
    }
    return this.made.get(name)?.texture;
  }

  /** @param {string} key */
  uniform(key) {
    const parameter = this.parameters[key];
    if (!parameter) return this.isSet(key.slice(0, -1));
    if (parameter.type === 'texture') return this.texture(parameter);
    const scale = parameter.meaning === 'pixels' ? this.view.pixelScale : 1;
    const numbers = parameter.meaning === 'color' ? toLinear(this.numbers(key)) : this.numbers(key).map((number) => number * scale);
    return numbers.length === 1 ? numbers[0] : numbers;
  }

  /**
   * three.js reads them as it draws, so they are never a frame late.
   * @param {Source} source
   * @param {(key: string) => unknown} other Gives those that are no parameter.
   * @returns {Uniforms}
   */
  uniformsOf(source, other) {
    return Object.fromEntries(Object.entries(source.uniforms).map(([printed, key]) => {
      const get = Object.hasOwn(this.parameters, key) || key.endsWith('?') ? () => this.uniform(key) : () => other(key);
      return [printed, { get value() { return get(); } }];
    }));
  }

  /** @param {Condition} condition */
  meets({ parameter: name, oneOf }) {
    const { type, meaning, choices = [] } = this.parameters[name];
    if (type === 'texture') return this.isSet(name);
    const numbers = this.numbers(name);
    if (oneOf) return oneOf.includes(choices[numbers[0]]);
    return meaning === 'color' && type === 'vec4' ? numbers[3] > 0 : numbers.some(Boolean);
  }

  /** @param {Condition[]} conditions */
  holds(conditions) {
    return conditions.every((condition) => this.meets(condition) === condition.holds);
  }

  dispose() {
    for (const { texture } of this.made.values()) texture.dispose();
    for (const value of Object.values(this.values)) if (typeof value === 'string') images.get(value)?.dispose();
  }
}

/** The camera and the moment, as shaders/hosts/view.glsl has them. */
export class View {
  seconds = 0;
  pixelScale = 1;
  size = new THREE.Vector2(1, 1);
  /** @type {import('./types.js').Camera} */
  camera = new THREE.PerspectiveCamera();

  /**
   * @param {string} key
   * @returns {unknown}
   */
  uniform(key) {
    const { matrixWorld, projectionMatrix: { elements }, near, far } = this.camera;
    if (key === 'limnFrame') return [this.size.x, this.size.y, this.pixelScale, this.seconds];
    if (key === 'limnLens') return [2 / (elements[5] * this.size.y), elements[15], near, far];
    return key === 'limnCamera' ? new THREE.Matrix4().extractRotation(matrixWorld).copyPosition(matrixWorld) : null;
  }
}
