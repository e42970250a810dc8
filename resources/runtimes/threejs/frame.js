// Draws the game into a picture, the stack's steps over that, and the result to where the game wanted it.
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { settingsOf } from './layers.js';
import { View } from './tuning.js';
import { Twins } from './twins.js';
/** @import {Active, ActiveStep} from './look.js' */
/** @import {Layer} from './twins.js' */
/** @import {State} from './types.js' */

const QUAD_VERTEX = 'varying vec2 vUv;\nvoid main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }';
// One quad for each tile of 16 pixels. Those far from the targets shrink to nothing.
const TILE_VERTEX = `uniform sampler2D nearTiles;
uniform vec2 size;
varying vec2 vUv;
void main() {
  int columns = textureSize(nearTiles, 0).x, corner = gl_VertexID % 6;
  ivec2 tile = ivec2(gl_VertexID / 6 % columns, gl_VertexID / 6 / columns);
  vUv = (vec2(tile) + vec2(corner % 2, corner > 1 && corner < 5) * step(0.5, texelFetch(nearTiles, tile, 0).r)) * 16.0 / size;
  gl_Position = vec4(2.0 * vUv - 1.0, 0.0, 1.0);
}`;
// It can decode what a canvas would show, and three.js encodes it again for a canvas.
const COPY = `uniform sampler2D picture, depths;
uniform bool decodes;
varying vec2 vUv;
void main() {
  gl_FragColor = texture(picture, vUv);
  if (decodes) gl_FragColor = sRGBTransferEOTF(gl_FragColor);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #ifdef WITH_DEPTH
  gl_FragDepth = texture(depths, vUv).r;
  #endif
}`;
/** @type {State} */
const SOLID = { blend: 'replace', cull: 'material', depth: 'visible', bias: 0, writesColor: true, writesDepth: true };
/** @type {Layer} */
const COVER = { name: 'cover', uniforms: {}, state: SOLID, isInWorld: false, isSmooth: false };

export class Frame extends View {
  /** @type {Record<string, unknown>} */
  inputs = {};
  #quad = new FullScreenQuad();
  #tiles = Object.assign(new THREE.Mesh(), { frustumCulled: false, layers: Object.assign(new THREE.Layers(), { mask: -1 }) });
  /** With an `outputBufferType`, the renderer maps tones and adds effects after each draw to its canvas. */
  #finishesCanvas = false;
  /** @type {Map<string, {kind: string, target: THREE.WebGLRenderTarget}>} */
  #targets = new Map();
  /** @type {Map<string, THREE.ShaderMaterial>} */
  #materials = new Map();

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    super();
    this.renderer = renderer;
    this.twins = new Twins(renderer);
  }

  /** @param {string} key */
  uniform(key) {
    return this.inputs[key] ?? super.uniform(key);
  }

  /**
   * @param {string} name
   * @param {number} scale
   * @param {{bytes?: boolean, samples?: number, depth?: 'read' | 'tested', stencil?: boolean, mipmaps?: boolean}} how
   */
  #target(name, scale, how) {
    const [width, height] = this.size.toArray().map((side) => Math.ceil(side * scale));
    const kind = JSON.stringify([width, height, how]);
    const known = this.#targets.get(name);
    if (known?.kind === kind) return known.target;
    known?.target.dispose();
    const { bytes, samples = 0, depth, stencil = false, mipmaps = false } = how;
    const depthType = this.renderer.capabilities.reversedDepthBuffer ? THREE.FloatType : stencil ? THREE.UnsignedInt248Type : THREE.UnsignedIntType;
    const target = new THREE.WebGLRenderTarget(width, height, {
      type: bytes ? THREE.UnsignedByteType : THREE.HalfFloatType,
      internalFormat: bytes ? 'RGBA8' : null,
      colorSpace: THREE.LinearSRGBColorSpace,
      samples,
      depthBuffer: Boolean(depth),
      stencilBuffer: stencil,
      resolveStencilBuffer: false,
      depthTexture: depth === 'read' ? Object.assign(new THREE.DepthTexture(width, height, depthType), stencil && { format: THREE.DepthStencilFormat }) : null,
      generateMipmaps: mipmaps,
      minFilter: mipmaps ? THREE.LinearMipmapLinearFilter : THREE.LinearFilter,
    });
    // With that extension, a pass could not read the target that it draws into.
    Object.assign(/** @type {object} */ (this.renderer.properties.get(target)), { __useRenderToTexture: false });
    this.#targets.set(name, { kind, target });
    return target;
  }

  /**
   * @param {string} name
   * @param {() => THREE.ShaderMaterialParameters} describe
   */
  #material(name, describe) {
    const material = this.#materials.get(name) ?? new THREE.ShaderMaterial({ vertexShader: QUAD_VERTEX, ...describe() });
    this.#materials.set(name, material);
    return (this.#quad.material = material);
  }

  /**
   * @param {THREE.WebGLRenderTarget} from
   * @param {THREE.WebGLRenderTarget | null} to
   * @param {THREE.Texture | null} depths
   * @param {{decodes?: boolean, toneMapped?: boolean}} how
   */
  #copy(from, to, depths = null, { decodes = false, toneMapped = false } = {}) {
    const { uniforms } = this.#material(`copy ${Boolean(depths)} ${toneMapped}`, () => ({
      fragmentShader: COPY,
      defines: depths ? { WITH_DEPTH: '' } : {},
      uniforms: { picture: { value: null }, depths: { value: null }, decodes: { value: false } },
      blending: THREE.NoBlending,
      depthTest: Boolean(depths),
      depthFunc: THREE.AlwaysDepth,
      toneMapped,
    }));
    [uniforms.picture.value, uniforms.depths.value, uniforms.decodes.value] = [from.texture, depths, decodes];
    this.renderer.setRenderTarget(to);
    // It tells of that only by drawing elsewhere.
    this.#quad.material.onBeforeRender = () => to ?? (this.#finishesCanvas = this.renderer.getRenderTarget() !== null);
    this.#quad.render(this.renderer);
  }

  /** @param {THREE.WebGLRenderTarget} target */
  #clear(target) {
    this.renderer.setRenderTarget(target);
    this.renderer.state.buffers.color.setMask(true);
    this.renderer.state.buffers.depth.setMask(true);
    this.renderer.clear();
    return target;
  }

  /**
   * Fills the targets' buffer, as `hostAim` in shaders/hosts/hooks.glsl describes it.
   * @param {Active} effect
   * @param {boolean} antialias
   */
  #drawTargets({ steps, isListed, hasExclusions, objects, reach }, antialias) {
    const needs = (/** @type {string} */ need) => steps.some((step) => step.needs.some((each) => each === need));
    const lists = needs('shapes') || steps.some(({ layer }) => layer.state.through) || (isListed && needs('mask'));
    const mode = lists ? 1 : hasExclusions && needs('mask') ? 2 : 0;
    const isFine = antialias && 2 * Math.max(this.size.x, this.size.y) <= this.renderer.capabilities.maxTextureSize;
    Object.assign(this.inputs, { limnAim: [mode, isFine ? 0.25 : 0, reach, 0], limnTargets: null, limnTargetDepth: null });
    if (mode === 0) return;
    const target = this.#clear(this.#target('targets', isFine ? 2 : 1, { bytes: true, depth: 'read' }));
    const shape = needs('normals') ? steps.find(({ kind }) => kind === 'shape')?.layer : undefined;
    this.twins.draw(objects(mode === 1 ? 'targets' : 'others'), shape ? { ...shape, state: SOLID, isInWorld: false } : COVER, this.camera);
    Object.assign(this.inputs, { limnTargets: target.texture, limnTargetDepth: target.depthTexture });
  }

  /**
   * Whether the game's own target has all that the steps need, so that no picture is copied.
   * @param {THREE.WebGLRenderTarget} target
   * @param {boolean} stencil
   */
  #canPaintOn({ depthTexture, resolveDepthBuffer, stencilBuffer, samples, width, height, texture }, stencil) {
    const hidesSamples = samples > 0 && this.renderer.extensions.has('WEBGL_multisampled_render_to_texture');
    return Boolean(depthTexture) && resolveDepthBuffer && (stencilBuffer || !stencil) && !hidesSamples && width === this.size.x && height === this.size.y && !('isCubeTexture' in texture);
  }

  /** @param {ActiveStep} step */
  #drawScreen({ layer: { name, source, uniforms, state, isInWorld }, staysNear }) {
    const skips = state.blend === 'alpha' || state.blend === 'add';
    const nearTiles = staysNear ? /** @type {THREE.Texture<{width: number, height: number}>} */ (this.inputs.limnNearTiles) : null;
    const material = this.#material(name, () => ({
      ...settingsOf({ ...state, cull: 'none', depth: 'always', writesDepth: false }),
      ...(nearTiles && { vertexShader: TILE_VERTEX }),
      uniforms: { ...uniforms, nearTiles: { value: null }, size: { value: this.size } },
      toneMapped: isInWorld,
      fragmentShader: `varying vec2 vUv;\n${source?.fragment}\nvoid main() {
        gl_FragColor = ${source?.prefix}limnScreen(vUv);
        ${skips ? 'if (gl_FragColor.a == 0.0) discard;' : ''}
        #include <tonemapping_fragment>
      }`,
    }));
    if (!nearTiles) return this.#quad.render(this.renderer);
    material.uniforms.nearTiles.value = nearTiles;
    this.#tiles.geometry.setDrawRange(0, 6 * nearTiles.image.width * nearTiles.image.height);
    this.renderer.render(Object.assign(this.#tiles, { material }), this.camera);
  }

  /**
   * @param {Active} effect
   * @param {THREE.WebGLRenderTarget} canvas
   * @param {boolean} antialias
   */
  #drawEffect(effect, canvas, antialias) {
    const { renderer, inputs } = this;
    this.#drawTargets(effect, antialias);
    /** @type {Record<string, THREE.WebGLRenderTarget>} */
    const buffers = {};
    for (const name in effect.data.buffers) inputs[name] = null;
    if (effect.steps.some(({ layer }) => layer.state.stencil !== 'none')) {
      renderer.setRenderTarget(canvas);
      renderer.state.buffers.stencil.setMask(255);
      renderer.clearStencil();
    }
    for (const step of effect.steps.filter(({ kind }) => kind === 'objects' || kind === 'screen')) {
      const mipmaps = step.needs.includes('blur');
      if (step.needs.includes('color')) {
        const copy = step.into && !mipmaps ? canvas : this.#target(`copy ${mipmaps}`, 1, { mipmaps });
        if (copy !== canvas) this.#copy(canvas, copy);
        inputs.limnSceneColor = copy.texture;
      }
      if (step.into) buffers[step.into] ??= this.#clear(this.#target(`${effect.data.name} ${step.into}`, 1 / effect.data.buffers[step.into], {}));
      /** @type {number[]} */ (inputs.limnAim)[3] = Number(step.layer.state.through);
      renderer.setRenderTarget(buffers[step.into] ?? canvas);
      if (step.kind === 'screen') this.#drawScreen(step);
      else this.twins.draw(effect.objects(step.objects), step.layer, this.camera);
      if (step.into) inputs[step.into] = buffers[step.into].texture;
    }
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {Active[]} effects
   * @param {boolean} antialias
   */
  draw(scene, effects, antialias) {
    const { renderer } = this;
    const { autoClear, capabilities, info } = renderer;
    const output = renderer.getRenderTarget();
    const finishesCanvas = this.#finishesCanvas;
    // Tone mapping leaves nothing beyond white, so it waits for an effect that gathers the picture's light.
    const gathersLight = effects.some((effect) => effect.steps.some(({ into, needs }) => into && needs.includes('color')));
    const mapsLater = !output && !finishesCanvas && gathersLight && renderer.toneMapping !== THREE.NoToneMapping;
    const isFinal = !output && !finishesCanvas && !mapsLater;
    const steps = effects.flatMap((effect) => effect.steps).filter(({ into }) => !into);
    const drawsMeshes = steps.some(({ kind }) => kind === 'objects');
    const samples = output ? output.samples : antialias ? 4 : 0;
    const stencil = steps.some(({ layer }) => layer.state.stencil !== 'none') || Boolean(output ? output.stencilBuffer : renderer.getContextAttributes()?.stencil);
    const bytes = isFinal && !drawsMeshes && !effects.some((effect) => effect.steps.some(({ needs }) => needs.includes('color')));
    const isDirect = output !== null && this.#canPaintOn(output, stencil);
    // For a target that claims to be a headset's, three.js maps tones and encodes just as for a canvas.
    const picture = isDirect ? output : Object.assign(this.#target('picture', 1, { bytes, samples, depth: 'read', stencil }), { isXRRenderTarget: isFinal });
    const isEncoded = isFinal && renderer.outputColorSpace === THREE.SRGBColorSpace;
    if (isEncoded) picture.texture.colorSpace = THREE.SRGBColorSpace;
    this.inputs = {};
    renderer.setRenderTarget(picture);
    if (!autoClear && !isDirect) this.#clear(picture);
    renderer.render(scene, this.camera);

    const [clearColor, clearAlpha, autoReset] = [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha(), info.autoReset];
    if (isEncoded) picture.texture.colorSpace = THREE.LinearSRGBColorSpace;
    renderer.autoClear = info.autoReset = false;
    renderer.setClearColor(0, 0);
    try {
      // Lines on meshes keep the picture's samples. Nothing else needs them.
      let canvas = isDirect || (samples > 0 && drawsMeshes) ? picture : Object.assign(this.#target('canvas', 1, { depth: drawsMeshes ? 'tested' : undefined, stencil: stencil && drawsMeshes }), { isXRRenderTarget: isFinal });
      if (canvas !== picture || isEncoded) this.#copy(picture, canvas, canvas !== picture && drawsMeshes ? picture.depthTexture : null, { decodes: isEncoded });
      // No pass can read the very depth that it is tested against.
      const depths = canvas === picture && samples === 0 ? this.#target('depths', 1, { bytes: true, depth: 'read' }) : picture;
      if (depths !== picture) this.#copy(picture, depths, picture.depthTexture);
      this.inputs = { limnSceneDepth: depths.depthTexture, limnDepthMode: capabilities.reversedDepthBuffer ? 1 : capabilities.logarithmicDepthBuffer && 'fov' in this.camera ? 2 : 0 };
      this.twins.scene.fog = scene instanceof THREE.Scene ? scene.fog : null;
      for (const effect of effects) if (effect.data.stage !== 'overlay') this.#drawEffect(effect, canvas, antialias);
      if (mapsLater) this.#copy(canvas, (canvas = Object.assign(this.#target('mapped', 1, { depth: 'tested', stencil }), { isXRRenderTarget: true })), picture.depthTexture, { toneMapped: true });
      for (const effect of effects) if (effect.data.stage === 'overlay') this.#drawEffect(effect, canvas, antialias);
      renderer.setClearColor(clearColor, clearAlpha);
      renderer.autoClear = autoClear;
      if (!isDirect) this.#copy(canvas, output, picture.depthTexture);
    } finally {
      renderer.setRenderTarget(output);
      renderer.setClearColor(clearColor, clearAlpha);
      [renderer.autoClear, info.autoReset, this.inputs] = [autoClear, autoReset, {}];
    }
    if (finishesCanvas !== this.#finishesCanvas) this.draw(scene, effects, antialias);
  }

  dispose() {
    for (const { target } of this.#targets.values()) target.dispose();
    for (const each of [...this.#materials.values(), this.twins, this.#quad, this.#tiles.geometry]) each.dispose();
  }
}
