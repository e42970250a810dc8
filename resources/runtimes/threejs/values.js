// Values in the forms of a project file, and their keys.
import * as THREE from 'three';
/** @import {Ease, Keyed, Mixing, Plain, Value, Values} from './types.js' */

/** @param {number[]} srgb */
export function toLinear(srgb) {
  return srgb.map((c, channel) => (channel === 3 ? c : c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
}

/** @param {number[]} linear */
function toSrgb(linear) {
  return linear.map((c, channel) => (channel === 3 ? c : c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055));
}

/**
 * A color comes as sRGB with its alpha. What holds no numbers gives none.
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
 * @returns {value is Keyed}
 */
export function isKeyed(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && 'keys' in value;
}

/**
 * @param {Value} value
 * @param {number} seconds
 * @param {Mixing} [mixing] Left out, the form of the first key decides.
 * @returns {Plain}
 */
export function valueAt(value, seconds, mixing) {
  if (!isKeyed(value)) return value;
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
