// What a programmer calls. api.d.ts describes it.
import * as THREE from 'three';
import { FullScreenQuad, Pass } from 'three/addons/postprocessing/Pass.js';
import { fetchScene, lookData, shaderSources } from './data.js';
import { Device } from './device.js';
import { Facts } from './facts.js';
import { Frame } from './frame.js';
import { Host } from './host.js';
import { Lighting } from './lighting.js';
import { Player } from './player.js';
import { Textures } from './textures.js';
import { Tuning, valueAt, valuesAt } from './values.js';
import { View } from './view.js';
/** @import {EffectData, Part, Value} from './types.js' */
/** @typedef {THREE.PerspectiveCamera | THREE.OrthographicCamera} Camera */

const BRIGHTEST_HALF = 6e4;

class Effect {
  /** @type {THREE.Object3D[]} */
  exclude = [];
  #tuning;

  /**
   * @param {EffectData} data
   * @param {Tuning} tuning
   */
  constructor(data, tuning) {
    this.#tuning = tuning;
    /** @type {Value} */
    this.enabled = data.enabled;
    /** @type {(THREE.Object3D | THREE.Object3D[])[] | null} */
    this.targets = data.listed ? [] : null;
  }

  get values() {
    return this.#tuning.values;
  }

  get parameters() {
    return this.#tuning.file.parameters;
  }
}

/**
 * Gives each part its group in the effect: that of the nearest listed object above it.
 * @param {Effect} effect
 * @param {Part[]} parts
 */
function aim({ targets, exclude }, parts) {
  /** @type {Map<THREE.Object3D, number>} */
  const listed = new Map((targets ?? []).flatMap((entry, index) => [entry].flat().map((object) => [object, index + 1])));
  for (const object of exclude) listed.set(object, 0);
  for (const part of parts) {
    /** @type {THREE.Object3D | null} */
    let object = part.object;
    while (object && !listed.has(object)) object = object.parent;
    part.groups.push(object ? (listed.get(object) ?? 0) : targets ? 0 : part.group);
  }
}

export class Look {
  #renderer;
  /** @type {Device} */
  #device;
  #textures = new Textures();
  #host = new Host(lookData, this.#textures);
  #tunings = lookData.effects.map((data) => new Tuning(lookData.files[data.file], data, this.#textures));
  #stack = lookData.effects.map((data, index) => new Effect(data, this.#tunings[index]));
  /** @type {Player | undefined} */
  #player;
  /** @type {THREE.WebGLRenderTarget | undefined} */
  #picture;
  #quad = new FullScreenQuad(new THREE.MeshBasicMaterial({ depthTest: false, depthWrite: false, blending: THREE.NoBlending, transparent: true }));
  #restore = () => (this.#device = new Device(this.#renderer, lookData.programs, shaderSources));

  effects = Object.freeze(Object.fromEntries(lookData.effects.flatMap(({ name, backdrop }, index) => (backdrop ? [] : [[name, Object.seal(this.#stack[index])]]))));
  duration = lookData.duration;

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#device = this.#restore();
    this.antialias = renderer.getContextAttributes()?.antialias ?? true;
    renderer.domElement.addEventListener('webglcontextrestored', this.#restore);
  }

  /** @param {THREE.WebGLRenderer} renderer */
  static async load(renderer) {
    const look = new Look(renderer);
    await look.#textures.add(lookData.textures);
    return look;
  }

  async loadScene() {
    const data = await fetchScene();
    await this.#textures.add(data.textures);
    const player = new Player(data, this.#host);
    this.#player = player;
    player.targets.forEach((targets, index) => (this.#stack[index].targets = targets ?? null));
    return { scene: player.scene, camera: player.camera, target: player.target };
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   * @param {number} seconds
   * @param {THREE.Vector2} size
   * @param {boolean} keepsBrightness Something maps the tones afterwards.
   */
  #plan(scene, camera, seconds, size, keepsBrightness) {
    const player = this.#player;
    const isProject = scene === player?.scene;
    player?.seek(seconds);
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    camera.updateWorldMatrix(true, false);
    const parts = this.#host.partsOf(scene, camera);
    const bounds = parts.reduce((all, part) => all.union(part.bounds), new THREE.Box3());
    if (camera === player?.camera) player.fitCamera(size, bounds);
    const effects = this.#stack.map((effect, index) => {
      aim(effect, parts);
      this.#tunings[index].seconds = seconds;
      const enabled = Boolean(valueAt(effect.enabled, seconds)) && (isProject || !lookData.effects[index].backdrop);
      return { tuning: this.#tunings[index], enabled, everything: !effect.targets && effect.exclude.length === 0 };
    });
    const view = new View(camera, camera, size, this.#renderer.getPixelRatio());
    const lighting = new Lighting(valuesAt(lookData.light, seconds), isProject ? player.lampsAt(seconds) : [], lookData.lampSlots);
    const settings = { seconds, bounds, grid: this.antialias ? 2 : 1, idSteps: player?.data.idSteps ?? 1, ceiling: keepsBrightness ? BRIGHTEST_HALF : 1 };
    return new Frame(this.#device, new Facts(lookData, effects, parts, view.pixelScale), view, lighting, settings);
  }

  /**
   * Has three.js draw what is the game's own, then paints the look over that.
   * @param {Frame} frame
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   * @param {THREE.WebGLRenderTarget} target
   */
  #draw(frame, scene, camera, target) {
    const renderer = this.#renderer;
    const masks = new Map(frame.facts.ownParts.map(({ object }) => [object, object.layers.mask]));
    for (const object of masks.keys()) object.layers.disableAll();
    renderer.setRenderTarget(target);
    if (!renderer.autoClear) renderer.clear();
    renderer.render(scene, camera);
    for (const [object, mask] of masks) object.layers.mask = mask;
    if (frame.painted.isEmpty()) return;
    this.#device.panorama = lookData.panorama ? this.#device.upload(this.#textures.named(lookData.panorama)) : null;
    frame.run({ texture: this.#device.upload(target.texture), size: frame.view.size, format: 'rgba16F' });
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   * @param {number} seconds
   */
  render(scene, camera, seconds = 0) {
    const renderer = this.#renderer;
    const output = renderer.getRenderTarget();
    const viewport = output?.viewport ?? renderer.getViewport(new THREE.Vector4()).multiplyScalar(renderer.getPixelRatio());
    const size = new THREE.Vector2(viewport.width, viewport.height).round();
    if (size.x < 1 || size.y < 1 || renderer.getContext().isContextLost()) return;
    const frame = this.#plan(scene, camera, seconds, size, output !== null || renderer.toneMapping !== THREE.NoToneMapping);
    const samples = this.antialias && frame.facts.parts.some((part) => part.native) ? 4 : 0;
    if (this.#picture?.samples !== samples) {
      this.#picture?.dispose();
      this.#picture = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples, resolveDepthBuffer: false, stencilBuffer: renderer.getContextAttributes()?.stencil });
    }
    this.#picture.setSize(size.x, size.y);
    this.#draw(frame, scene, camera, this.#picture);
    /** @type {THREE.MeshBasicMaterial} */ (this.#quad.material).map = this.#picture.texture;
    renderer.setRenderTarget(output);
    this.#quad.render(renderer);
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Camera} camera
   */
  createPass(scene, camera) {
    const pass = Object.assign(new Pass(), { needsSwap: false, scene, camera, seconds: 0 });
    pass.render = (renderer, _, readBuffer, elapsed = 0) => {
      pass.seconds += elapsed;
      if (!pass.renderToScreen) return this.#draw(this.#plan(pass.scene, pass.camera, pass.seconds, new THREE.Vector2(readBuffer.width, readBuffer.height).floor(), true), pass.scene, pass.camera, readBuffer);
      renderer.setRenderTarget(null);
      return this.render(pass.scene, pass.camera, pass.seconds);
    };
    return pass;
  }

  dispose() {
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#restore);
    this.#device.dispose();
    this.#textures.dispose();
    this.#picture?.dispose();
    this.#quad.material.dispose();
  }
}
