// The page that shows the project, with a panel of its parameters.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Look } from './look.js';
import { numbersOf, valueAt } from './values.js';
/** @import {Parameter, Values} from './types.js' */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {number} value
 * @param {Partial<Parameter>} parameter
 */
function numberInput(value, { range, step, type }) {
  const limits = range ? { type: 'range', min: String(Math.min(range[0], value)), max: String(Math.max(range[1], value)) } : { type: 'number' };
  return element('input', { ...limits, step: String(step ?? (type === 'int' ? 1 : 'any')), value: String(value) });
}

/**
 * The inputs for a value, and a function that reads them.
 * @param {Parameter} parameter
 * @param {Values} values
 * @returns {[HTMLElement[], () => Values[string]]}
 */
function inputsFor(parameter, values) {
  const value = valueAt(values[parameter.name], 0, parameter.mixing);
  const numbers = numbersOf(value);
  if (parameter.choices) {
    const list = element('select', {}, ...parameter.choices.map((choice) => element('option', { selected: choice === value }, choice)));
    return [[list], () => list.selectedIndex];
  }
  if (parameter.type === 'bool') {
    const box = element('input', { type: 'checkbox', checked: Boolean(value) });
    return [[box], () => box.checked];
  }
  if (parameter.meaning === 'color') {
    const well = element('input', { type: 'color', value: `#${new THREE.Color().fromArray(numbers).getHexString(THREE.LinearSRGBColorSpace)}` });
    const alpha = numberInput(numbers[3] ?? 1, { range: [0, 1] });
    return [parameter.type === 'vec4' ? [well, alpha] : [well], () => [...numbersOf(well.value).slice(0, 3), alpha.valueAsNumber]];
  }
  const fields = numbers.map((number) => numberInput(number, parameter));
  return [fields, () => fields.map((field) => field.valueAsNumber || 0)];
}

/**
 * @param {string} name
 * @param {Look['effects'][string]} effect
 */
function effectPanel(name, effect) {
  const enabled = element('input', { type: 'checkbox', checked: Boolean(valueAt(effect.enabled, 0)), oninput: () => (effect.enabled = enabled.checked) });
  const shown = effect.parameters.filter((parameter) => parameter.type !== 'texture');
  const rows = shown.flatMap((parameter, index) => {
    const [inputs, read] = inputsFor(parameter, effect.values);
    const row = element('label', { title: parameter.tooltip ?? '', oninput: () => (effect.values[parameter.name] = read()) }, element('span', {}, parameter.label), ...inputs);
    return parameter.group && parameter.group !== shown[index - 1]?.group ? [element('h4', {}, parameter.group), row] : [row];
  });
  return element('details', { open: true }, element('summary', {}, enabled, name), ...rows);
}

async function showProject() {
  const [canvas, panel] = [/** @type {HTMLCanvasElement} */ (document.querySelector('canvas')), /** @type {HTMLElement} */ (document.querySelector('aside'))];
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const look = await Look.load(renderer);
  const { scene, camera, target } = await look.loadScene();
  new OrbitControls(camera, canvas).target = target;
  const playing = element('input', { type: 'checkbox', checked: true });
  const time = numberInput(0, { range: [0, look.duration] });
  panel.replaceChildren(element('label', {}, element('span', {}, playing, 'Play'), time), ...Object.entries(look.effects).map(([name, effect]) => effectPanel(name, effect)));
  const timer = new THREE.Timer();
  renderer.setAnimationLoop(() => {
    const elapsed = timer.update().getDelta();
    if (playing.checked && look.duration > 0) time.valueAsNumber = (time.valueAsNumber + elapsed) % look.duration;
    const size = renderer.getSize(new THREE.Vector2());
    if (size.x !== canvas.clientWidth || size.y !== canvas.clientHeight || renderer.getPixelRatio() !== devicePixelRatio)
      renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
    camera.lookAt(target);
    look.render(scene, camera, time.valueAsNumber);
  });
}

await showProject();
