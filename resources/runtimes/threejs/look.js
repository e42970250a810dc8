// What a programmer calls. api/look.d.ts.in describes it.
import * as THREE from 'three';
import { Pass } from 'three/addons/postprocessing/Pass.js';
import { importScene, lookData, lookSources } from './data.js';
import { Frame } from './frame.js';
import { Tuning, loadImages } from './tuning.js';
import { valueAt } from './values.js';
/** @import {Layer} from './twins.js' */
/** @import {Camera, EffectData, Step, Value} from './types.js' */
/** @typedef {Step & {layer: Layer}} ActiveStep */
/** @typedef {{data: EffectData, steps: ActiveStep[], isListed: boolean, hasExclusions: boolean, reach: number, objects: (which: Step['objects']) => THREE.Mesh[]}} Active */

/**
 * @param {THREE.Object3D} object
 * @param {THREE.Object3D} scene
 * @returns {boolean}
 */
function isShownIn(object, scene) {
  return object.visible && (object === scene || (object.parent !== null && isShownIn(object.parent, scene)));
}

/** @param {THREE.Object3D} object */
function isDrawn(object) {
  return 'geometry' in object && 'material' in object;
}

class Effect {
  /** @type {THREE.Object3D[]} */
  exclude = [];
  #data;
  #tuning;
  #uniforms;
  /** @type {WeakSet<THREE.Object3D>} */
  #checked = new WeakSet();

  /**
   * @param {EffectData} data
   * @param {Frame} frame
   */
  constructor(data, frame) {
    this.#data = data;
    this.#tuning = new Tuning(data, frame);
    this.#uniforms = data.steps.map(({ code }) => this.#tuning.uniformsOf(lookSources[code], (key) => frame.uniform(key)));
    /** @type {Value} */
    this.enabled = data.enabled;
    /** @type {(THREE.Object3D | THREE.Object3D[])[] | null} */
    this.targets = data.listed ? [] : null;
  }

  get values() {
    return this.#tuning.values;
  }

  get parameters() {
    return this.#data.parameters;
  }

  /**
   * The nearest listed object above each decides. Listed targets cost nothing for the rest of the scene.
   * @param {THREE.Object3D} scene
   * @param {Step['objects']} which
   */
  #objects(scene, which) {
    const listed = new Map([...(this.targets ?? []).flat().map((object) => /** @type {const} */ ([object, true])), ...this.exclude.map((object) => /** @type {const} */ ([object, false]))]);
    /** @type {Set<THREE.Mesh>} */
    const found = new Set();
    /** @type {(object: THREE.Object3D, inherited: boolean) => void} */
    const visit = (object, inherited) => {
      const isTarget = listed.get(object) ?? inherited;
      if (isDrawn(object) && (which === 'all' || isTarget === (which === 'targets'))) found.add(/** @type {THREE.Mesh} */ (object));
      for (const child of object.children) if (child.visible) visit(child, isTarget);
    };
    const roots = which === 'targets' ? this.targets : which === 'others' && !this.targets ? this.exclude : null;
    for (const root of roots?.flat() ?? [scene]) if (isShownIn(root, scene)) visit(root, !this.targets);
    return [...found];
  }

  #warnOfEmptyTargets() {
    for (const target of this.targets?.flat() ?? []) {
      if (this.#checked.has(target)) continue;
      let count = 0;
      this.#checked.add(target.traverse((object) => (count += Number(isDrawn(object)))) ?? target);
      if (count === 0) console.warn(`Limn: the target '${target.name}' of '${this.#data.name}' holds nothing to draw`);
    }
  }

  /** Those whose conditions hold, without any that fills a buffer which nothing reads. */
  #steps() {
    const { name, stage, steps } = this.#data;
    /** @type {ActiveStep[]} */
    const active = [];
    for (const [place, step] of [...steps.entries()].reverse()) {
      const isRead = !step.into || active.some(({ code }) => Object.values(lookSources[code].uniforms).includes(step.into));
      if (!isRead || !this.#tuning.holds(step.when)) continue;
      const state = Object.assign({}, step.state, ...step.cases.filter(({ when }) => this.#tuning.holds(when)).map(({ set }) => set));
      const isInWorld = stage !== 'overlay' && !step.into && !step.needs.includes('color') && state.blend !== 'multiply';
      const layer = { name: `${name} ${place} ${Object.values(state)}`, source: lookSources[step.code], uniforms: this.#uniforms[place], state, isInWorld, isSmooth: step.needs.includes('smooth') };
      active.unshift({ ...step, layer });
    }
    return active;
  }

  /**
   * Nothing if it has nothing to draw.
   * @param {Effect} effect
   * @param {THREE.Object3D} scene
   * @returns {Active[]}
   */
  static plan(effect, scene) {
    const [data, tuning] = [effect.#data, effect.#tuning];
    if (!valueAt(effect.enabled, tuning.view.seconds) || effect.targets?.length === 0) return [];
    // A wrong value throws here, and not in the middle of a frame.
    for (const { name } of data.parameters) tuning.uniform(name);
    effect.#warnOfEmptyTargets();
    /** @type {Record<string, THREE.Mesh[]>} */
    const found = {};
    const objects = (/** @type {Step['objects']} */ which) => (found[which] ??= effect.#objects(scene, which));
    const reach = data.reach * (data.reachBy ? Number(tuning.uniform(data.reachBy)) : tuning.view.pixelScale);
    return [{ data, steps: effect.#steps(), isListed: effect.targets !== null, hasExclusions: effect.exclude.length > 0, reach, objects }];
  }

  /** @param {Effect} effect */
  static dispose(effect) {
    effect.#tuning.dispose();
  }
}

export class Look {
  #frame;
  /** @type {Awaited<ReturnType<typeof import('./scene.js').playScene>> | undefined} */
  #player;
  duration = lookData.duration;

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    if (!renderer.capabilities) throw new Error('Limn: a look needs a WebGLRenderer, and not a WebGPURenderer');
    this.#frame = new Frame(renderer);
    this.effects = Object.freeze(Object.fromEntries(lookData.effects.map((data) => [data.name, Object.seal(new Effect(data, this.#frame))])));
    this.antialias = renderer.getContextAttributes()?.antialias ?? true;
  }

  /** @param {THREE.WebGLRenderer} renderer */
  static async load(renderer) {
    await Promise.all(lookData.effects.map((data) => loadImages(data, lookData.images)));
    return new Look(renderer);
  }

  async loadScene() {
    const { scene, camera, cameras, target, aims } = (this.#player = await (await importScene()).playScene());
    for (const [name, aim] of Object.entries(aims)) Object.assign(this.effects[name], aim);
    return { scene, camera, cameras, target };
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   * @param {number} seconds
   */
  render(scene, camera, seconds = 0) {
    const frame = this.#frame;
    const { renderer } = frame;
    const pixelScale = renderer.getPixelRatio();
    const { width, height } = renderer.getRenderTarget()?.viewport ?? renderer.getViewport(new THREE.Vector4()).multiplyScalar(pixelScale);
    if (Object.assign(frame, { camera, seconds, pixelScale }).size.set(width, height).round().x < 1 || frame.size.y < 1) return;
    /** @type {(() => unknown)[]} */
    const undo = [];
    try {
      if (scene === this.#player?.scene) undo.push(this.#player.seek(seconds, renderer, frame.size));
      const effects = lookData.effects.flatMap(({ name }) => Effect.plan(this.effects[name], scene));
      for (const { steps, objects } of effects)
        for (const { kind, layer } of steps) if (kind === 'coat') for (const object of objects('targets')) undo.push(frame.twins.coat(object, layer));
      const painting = effects.filter(({ steps }) => steps.some(({ kind }) => kind === 'objects' || kind === 'screen'));
      if (painting.length > 0 && !renderer.xr.isPresenting) frame.draw(scene, painting, this.antialias);
      else renderer.render(scene, camera);
    } finally {
      for (const each of undo.reverse()) each();
    }
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   */
  prepare(scene, camera) {
    const effects = Object.values(this.effects);
    const enabled = effects.map((effect) => effect.enabled);
    for (const effect of effects) effect.enabled = true;
    this.render(scene, camera);
    effects.forEach((effect, index) => (effect.enabled = enabled[index]));
    this.render(scene, camera);
  }

  /**
   * @template {object} Base
   * @param {Base} base
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   * @param {number} place Of the buffer to draw into, among the two that a composer gives.
   */
  #pass(base, scene, camera, place) {
    const pass = Object.assign(base, { needsSwap: false, scene, camera, seconds: 0 });
    /** @type {(renderer: THREE.WebGLRenderer, first: THREE.WebGLRenderTarget, second: THREE.WebGLRenderTarget, elapsed?: number) => void} */
    const render = (renderer, first, second, elapsed = 0) => {
      const buffer = 'renderToScreen' in pass && pass.renderToScreen ? null : [first, second][place];
      // With its depth in a texture, the look can paint straight on it. pmndrs's composer sees to its own.
      if (base instanceof Pass && buffer?.depthBuffer && !buffer.depthTexture && !buffer.stencilBuffer) {
        buffer.dispose();
        buffer.depthTexture = new THREE.DepthTexture(buffer.width, buffer.height, renderer.capabilities.reversedDepthBuffer ? THREE.FloatType : undefined);
      }
      renderer.setRenderTarget(buffer);
      if (!renderer.autoClear) renderer.clear();
      this.render(pass.scene, pass.camera, (pass.seconds += elapsed));
    };
    return Object.assign(pass, { render });
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   */
  createPass(scene, camera) {
    return this.#pass(new Pass(), scene, camera, 1);
  }

  /**
   * @param {new (name: string) => object} Base
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   */
  createPostprocessingPass(Base, scene, camera) {
    // That library disposes of a pass's own members, and these are the game's.
    return Object.assign(this.#pass(new Base('Look'), scene, camera, 0), { needsDepthBlit: true, dispose() {} });
  }

  dispose() {
    this.#frame.dispose();
    Object.values(this.effects).forEach(Effect.dispose);
  }
}
