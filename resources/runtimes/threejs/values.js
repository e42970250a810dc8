// Values in the forms of a project file: their keys, and what they mean to shaders and to render state.
import * as THREE from 'three';
/** @import {Argument, Condition, Ease, FileData, Mixing, Parameter, Plain, Rule, State, Stop, TuningData, Value, Values} from './types.js' */

const COMPONENTS = { float: 1, vec2: 2, vec3: 3, vec4: 4, int: 1, bool: 1, texture: 0 };
export const ALWAYS = 7;
/** @type {State} */
const DEFAULT_STATE = { depthTest: ALWAYS, colorMask: 15, colorSource: 1, alphaSource: 1, stencilCompare: ALWAYS, stencilReadMask: 255, stencilWriteMask: 255 };

/** @param {number[]} srgb */
export function toLinear(srgb) {
  return srgb.map((c, channel) => (channel === 3 ? c : c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
}

/** @param {number[]} linear */
function toSrgb(linear) {
  return linear.map((c, channel) => (channel === 3 ? c : c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055));
}

/**
 * A colour comes as sRGB with its alpha. What holds no numbers gives none.
 * @param {Plain} value
 * @returns {number[]}
 */
export function numbersOf(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return [Number(value)];
  if (typeof value === 'string') {
    if (!/^#([0-9a-f]{2}){3,4}$/i.test(value)) return [];
    return [1, 3, 5, 7].map((at) => parseInt(value.slice(at, at + 2) || 'ff', 16) / 255);
  }
  if (value instanceof THREE.Color) return toSrgb([value.r, value.g, value.b, 1]);
  if (Array.isArray(value)) return value.map(Number);
  return value && 'toArray' in value ? value.toArray() : [];
}

/** @param {Plain} value */
export function linearColor(value) {
  const [r, g, b, a = 1] = numbersOf(value);
  return toLinear([r, g, b, a]);
}

/**
 * @param {Ease | undefined} ease
 * @param {number} share
 */
function eased(ease, share) {
  if (ease === 'step') return 0;
  if (ease === 'smooth') return share * share * (3 - 2 * share);
  if (!Array.isArray(ease)) return share;
  /** @type {(first: number, second: number, t: number) => number} */
  const cubic = (first, second, t) => 3 * (1 - t) * t * ((1 - t) * first + t * second) + t ** 3;
  let t = 0.5;
  for (let step = 0.25; step > 1e-9; step /= 2) t += cubic(ease[0], ease[2], t) < share ? step : -step;
  return cubic(ease[1], ease[3], t);
}

/**
 * @param {{value: Plain, ease?: Ease}} from
 * @param {{value: Plain}} to
 * @param {number} share
 * @param {Mixing} mixing
 */
function mixed(from, to, share, mixing) {
  const [a, b] = [from.value, to.value].map(mixing === 'color' ? linearColor : numbersOf);
  const along = eased(from.ease, share);
  const between = a.map((number, index) => number + (b[index] - number) * along);
  if (mixing !== 'color') return mixing === 'wholeNumbers' ? between.map(Math.round) : between;
  return toSrgb(between.map((number, index) => Math.max(number, Math.min(a[index], b[index], 0))));
}

/**
 * @param {Value} value
 * @param {number} seconds
 * @param {Mixing} [mixing] Left out, the form of the first key decides.
 * @returns {Plain}
 */
export function valueAt(value, seconds, mixing) {
  if (typeof value !== 'object' || !value || Array.isArray(value) || !('keys' in value)) return value;
  const next = value.keys.findIndex((key) => key.time > seconds);
  if (next === 0) return value.keys[0].value;
  const last = value.keys[(next < 0 ? value.keys.length : next) - 1];
  const isNumeric = typeof last.value !== 'boolean' && numbersOf(last.value).length > 0;
  mixing ??= !isNumeric ? 'hold' : typeof last.value === 'string' ? 'color' : 'numbers';
  if (next < 0 || mixing === 'hold') return last.value;
  const numbers = mixed(last, value.keys[next], (seconds - last.time) / (value.keys[next].time - last.time), mixing);
  return numbers.length === 1 ? numbers[0] : numbers;
}

/**
 * @param {Values} values
 * @param {number} seconds
 */
export function valuesAt(values, seconds) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, valueAt(value, seconds)]));
}

/**
 * A gradient or curve as a row of linear texels.
 * @param {Stop[]} list
 * @param {boolean} isGradient
 */
export function rampTexture(list, isGradient) {
  const width = 1024;
  const keys = list.map(({ at, value, ease }) => ({ time: at, value, ease })).sort((a, b) => a.time - b.time);
  const texels = Array.from({ length: width }, (_, x) => {
    const value = valueAt({ keys }, x % (width - 1) === 0 ? Math.sign(x) : (x + 0.5) / width, isGradient ? 'color' : 'numbers');
    return isGradient ? linearColor(value) : [Number(value), Number(value), Number(value), 1];
  });
  const texture = new THREE.DataTexture(Uint16Array.from(texels.flat(), THREE.DataUtils.toHalfFloat), width, 1, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true });
}

/** @param {State} state */
export function usesStencil(state) {
  return state.stencilCompare !== ALWAYS || Boolean(state.stencilPass || state.stencilFail || state.stencilDepthFail);
}

/** @param {State} state */
export function usesDepthBuffer(state) {
  return state.depthTest !== ALWAYS || Boolean(state.depthWrite || state.stencilUse) || usesStencil(state);
}

/** An effect or material file with its values, at one moment. */
export class Tuning {
  seconds = 0;

  /**
   * @param {FileData} file
   * @param {Omit<TuningData, 'file'>} data
   * @param {import('./textures.js').Textures} textures
   */
  constructor(file, data, textures) {
    this.file = file;
    this.values = Object.seal({ ...data.values });
    this.uniforms = data.uniforms;
    this.textures = textures;
    this.parameters = new Map(file.parameters.map((parameter) => [parameter.name, parameter]));
  }

  /** @param {string} name */
  #parameter(name) {
    return /** @type {Parameter} */ (this.parameters.get(name));
  }

  /**
   * As a panel shows them; a choice is its place.
   * @param {string} name
   */
  numbers(name) {
    const { choices, mixing, type } = this.#parameter(name);
    const value = valueAt(this.values[name], this.seconds, mixing);
    const numbers = choices && typeof value === 'string' ? [choices.indexOf(value)] : numbersOf(value);
    if (mixing === 'color' && numbers.length === 3) numbers.push(1);
    if (numbers.length < COMPONENTS[type] || numbers.some(Number.isNaN) || (choices && !(numbers[0] in choices)))
      throw new TypeError(`Limn: '${name}' must be ${choices ? `one of ${choices.join(', ')}` : mixing === 'color' ? 'a colour' : `a ${type}`}, not ${JSON.stringify(value)}`);
    return numbers;
  }

  /**
   * Null if it has no image.
   * @param {string} name
   */
  texture(name) {
    return this.textures.find(valueAt(this.values[name], this.seconds, 'hold'), this.#parameter(name));
  }

  /**
   * @param {string} key A parameter, or a fact of a texture.
   * @param {number} pixelScale
   */
  uniform(key, pixelScale) {
    const parameter = this.parameters.get(key);
    if (!parameter) return key.endsWith('_isSet') ? Number(this.texture(key.slice(0, -6)) !== null) : this.uniforms[key];
    const own = this.numbers(key);
    const numbers = parameter.stored ? [parameter.stored[own[0]]] : own;
    if (parameter.meaning === 'color' || parameter.gammaEncoded) return toLinear(numbers);
    return parameter.meaning === 'pixels' ? numbers.map((number) => number * pixelScale) : numbers;
  }

  /** @param {Argument} argument */
  number(argument) {
    return typeof argument === 'number' ? argument : this.numbers(argument.parameter)[0] * (argument.factor ?? 1);
  }

  /** @param {Condition} condition */
  #meets({ parameter: name, oneOf, translucent }) {
    const { type, meaning, choices } = this.#parameter(name);
    if (type === 'texture') return translucent ? Boolean(this.texture(name)?.userData.hasAlpha) : this.texture(name) !== null;
    const numbers = this.numbers(name).slice(0, COMPONENTS[type]);
    if (oneOf) return oneOf.includes(choices?.[numbers[0]] ?? '');
    if (translucent) return numbers[type === 'vec4' ? 3 : 0] < 1;
    return meaning === 'color' && type === 'vec4' ? numbers[3] > 0 : numbers.some(Boolean);
  }

  /** @param {Condition[]} conditions */
  holds(conditions = []) {
    return conditions.every((condition) => this.#meets(condition) !== Boolean(condition.not));
  }
}

/**
 * A field that is 0 may be missing.
 * @param {Rule[] | undefined} rules
 * @param {Tuning} [tuning] Only the rules of an effect's pass need one.
 */
export function stateOf(rules, tuning) {
  const state = { ...DEFAULT_STATE };
  for (const { set, to, table, when } of rules ?? []) {
    if (tuning && !tuning.holds(when)) continue;
    const number = tuning ? tuning.number(to) : Number(to);
    state[set] = table ? table[THREE.MathUtils.clamp(Math.trunc(number), 0, table.length - 1)] : number;
  }
  // The picture's alpha is coverage.
  if (state.colorSource === 4 && state.colorTarget === 5 && !state.colorOp) Object.assign(state, { alphaSource: 1, alphaTarget: 5, alphaOp: 0 });
  return state;
}

/**
 * @param {number} use None, mark, inside, outside or once.
 * @param {number} bit
 * @returns {State}
 */
export function stencilFor(use, bit) {
  const [equal, notEqual, replace] = [2, 5, 2];
  const stencilCompare = [ALWAYS, ALWAYS, equal, notEqual, notEqual][use];
  return { stencilCompare, stencilReference: bit, stencilReadMask: bit, stencilWriteMask: bit, stencilPass: use === 1 || use === 4 ? replace : 0 };
}
