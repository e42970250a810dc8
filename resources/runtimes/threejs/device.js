// Draws with the renderer's WebGL 2 context. The graph joins any colour buffer with any depth buffer, which three.js's
// render targets cannot.
import * as THREE from 'three';
import { vertexCount } from './geometry.js';
import { ALWAYS, usesStencil } from './values.js';
/** @import {Bound, Draw, Geometry, ProgramData, Resource, State} from './types.js' */
/** @typedef {{array: WebGLVertexArrayObject, buffers: WebGLBuffer[], morphs: WebGLTexture | null}} Mesh */

/** In the order of their locations in shaders/engine/mesh.vert. */
const LOCATIONS = ['position', 'normal', 'tangent', 'uv', 'uv2', 'color', 'joints', 'weights', 'smoothNormal', 'edges'];
const ITEMS_IN_A_ROW = 1024;
const FRAMES_KEPT = 300; // for what no frame uses any longer

/** @type {Record<string, 'RGBA16F' | 'RG16F' | 'R16F' | 'R32F' | 'R32UI' | 'RGBA32UI' | 'DEPTH24_STENCIL8'>} */
const FORMATS = { rgba16F: 'RGBA16F', rg16: 'RG16F', r16F: 'R16F', r32F: 'R32F', r32U: 'R32UI', rgba32U: 'RGBA32UI', depthStencil: 'DEPTH24_STENCIL8', shadowDepth: 'DEPTH24_STENCIL8' };
const FACTORS = /** @type {const} */ (['ZERO', 'ONE', 'SRC_COLOR', 'ONE_MINUS_SRC_COLOR', 'SRC_ALPHA', 'ONE_MINUS_SRC_ALPHA', 'DST_COLOR', 'ONE_MINUS_DST_COLOR', 'DST_ALPHA', 'ONE_MINUS_DST_ALPHA', 'SRC_ALPHA_SATURATE']);
const EQUATIONS = /** @type {const} */ (['FUNC_ADD', 'FUNC_SUBTRACT', 'FUNC_REVERSE_SUBTRACT', 'MIN', 'MAX']);
const STENCIL_OPS = /** @type {const} */ (['KEEP', 'ZERO', 'REPLACE', 'INCR', 'DECR', 'INVERT', 'INCR_WRAP', 'DECR_WRAP']);

/**
 * Keeps what frames ask for, and frees what they have stopped asking for.
 * @template Key, Item
 */
class Store {
  /** @type {Map<Key, {item: Item, idle: number}>} */
  entries = new Map();

  /** @param {(item: Item) => void} free */
  constructor(free) {
    this.free = free;
  }

  /**
   * @param {Key} key
   * @param {() => Item} make
   */
  get(key, make) {
    const entry = this.entries.get(key) ?? { item: make(), idle: 0 };
    entry.idle = 0;
    this.entries.set(key, entry);
    return entry.item;
  }

  /** @param {number} frames */
  age(frames) {
    for (const [key, entry] of this.entries) {
      if (entry.idle++ < frames) continue;
      this.free(entry.item);
      this.entries.delete(key);
    }
  }
}

export class Device {
  /** @type {Map<number, {program: WebGLProgram, at: WebGLUniformLocation | null}>} */
  #programs = new Map();
  /** @type {Store<string, Bound>} */
  #canvases = new Store(({ texture }) => this.gl.deleteTexture(texture));
  /** @type {Store<Geometry, Mesh>} */
  #meshes = new Store(({ array, buffers, morphs }) => {
    this.gl.deleteVertexArray(array);
    this.gl.deleteTexture(morphs);
    for (const buffer of buffers) this.gl.deleteBuffer(buffer);
  });
  /** @type {Draw | null} */
  #last = null;
  #size = new THREE.Vector2();
  /** @type {WebGLTexture | null} */
  panorama = null;

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {ProgramData[]} programs
   * @param {{vertex: string, fragment: string}[]} sources
   */
  constructor(renderer, programs, sources) {
    const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
    if (!gl.getExtension('EXT_color_buffer_float')) throw new Error('Limn: this device cannot draw into floats (EXT_color_buffer_float)');
    this.renderer = renderer;
    this.gl = gl;
    this.programData = programs;
    this.sources = sources;
    this.framebuffers = [gl.createFramebuffer(), gl.createFramebuffer()];
    this.uniforms = gl.createBuffer();
    this.items = gl.createTexture();
    this.emptyArray = gl.createVertexArray();
  }

  /**
   * @param {THREE.Texture} texture
   * @returns {WebGLTexture}
   */
  upload(texture) {
    this.renderer.initTexture(texture);
    return /** @type {{__webglTexture: WebGLTexture}} */ (this.renderer.properties.get(texture)).__webglTexture;
  }

  /**
   * @param {WebGLTexture} texture
   * @param {number} minFilter
   */
  #bindNew(texture, minFilter) {
    const { gl } = this;
    this.renderer.state.unbindTexture(); // or three.js would take its last one for still bound
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, minFilter === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /**
   * @param {string} storage
   * @param {Resource} resource
   * @param {THREE.Vector2} size
   */
  canvas(storage, { format, filtered, levels }, size) {
    const { gl } = this;
    return this.#canvases.get(`${storage} ${size.x}x${size.y}`, () => {
      const texture = gl.createTexture();
      this.#bindNew(texture, levels ? gl.LINEAR_MIPMAP_LINEAR : filtered ? gl.LINEAR : gl.NEAREST);
      gl.texStorage2D(gl.TEXTURE_2D, levels ? 32 - Math.clz32(Math.max(size.x, size.y)) : 1, gl[FORMATS[format]], size.x, size.y);
      if (format === 'shadowDepth') gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      // A resized window must not pile up its old buffers.
      for (const [key, entry] of this.#canvases.entries) if (key.startsWith(`${storage} `) && entry.idle > 1) entry.idle = FRAMES_KEPT;
      return { texture, size, format };
    });
  }

  /**
   * @param {WebGLTexture} texture
   * @param {ArrayLike<number>} numbers Four for each texel.
   */
  #fillItems(texture, numbers) {
    const { gl } = this;
    const rows = Math.floor(numbers.length / 4 / ITEMS_IN_A_ROW) + 1;
    const padded = new Float32Array(4 * ITEMS_IN_A_ROW * rows);
    padded.set(numbers);
    this.#bindNew(texture, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, ITEMS_IN_A_ROW, rows, 0, gl.RGBA, gl.FLOAT, padded);
  }

  /** @param {number[]} items The texels of `limnDeformation`. */
  begin(items) {
    const { gl } = this;
    this.renderer.resetState();
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    this.#fillItems(this.items, items);
    LOCATIONS.forEach((name, location) => gl.vertexAttrib4fv(location, Array(4).fill(Number(name === 'color'))));
    // three.js counts its uniform buffers from 0, and binds each only once.
    this.binding = gl.getParameter(gl.MAX_UNIFORM_BUFFER_BINDINGS) - 1;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, this.binding, this.uniforms);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffers[0]);
  }

  end() {
    this.drawInto(undefined, undefined);
    this.gl.bindVertexArray(null);
    this.renderer.resetState();
    this.#canvases.age(FRAMES_KEPT);
    this.#meshes.age(FRAMES_KEPT);
  }

  /**
   * @param {number} target
   * @param {Bound | undefined} color
   * @param {Bound | undefined} depth
   */
  #attach(target, color, depth) {
    const { gl } = this;
    gl.framebufferTexture2D(target, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color?.texture ?? null, 0);
    gl.framebufferTexture2D(target, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, depth?.texture ?? null, 0);
  }

  /**
   * @param {Bound | undefined} color
   * @param {Bound | undefined} depth
   */
  drawInto(color, depth) {
    this.#attach(this.gl.DRAW_FRAMEBUFFER, color, depth);
    this.#size = (color ?? depth)?.size ?? this.#size;
    this.#last = null;
  }

  /** @param {THREE.Box2} [texels] */
  confine(texels) {
    this.#enable(this.gl.SCISSOR_TEST, Boolean(texels));
    if (texels) this.gl.scissor(texels.min.x, texels.min.y, texels.max.x - texels.min.x, texels.max.y - texels.min.y);
  }

  /**
   * @param {Bound | undefined} color
   * @param {boolean} depth
   */
  clear(color, depth) {
    const { gl } = this;
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.stencilMask(0xff);
    if (color?.format.endsWith('U')) gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    else if (color) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    if (depth) gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 1, 0);
  }

  /** @param {Bound} from Into the canvas, which has its size. */
  copyDepth(from) {
    const { gl } = this;
    const { x, y } = from.size;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffers[1]);
    this.#attach(gl.READ_FRAMEBUFFER, undefined, from);
    gl.blitFramebuffer(0, 0, x, y, 0, 0, x, y, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT, gl.NEAREST);
    this.#attach(gl.READ_FRAMEBUFFER, undefined, undefined);
  }

  /** @param {Bound} canvas */
  fillLevels({ texture }) {
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    this.gl.generateMipmap(this.gl.TEXTURE_2D);
  }

  /** @param {number} index */
  #programOf(index) {
    const known = this.#programs.get(index);
    if (known) return known;
    const { gl } = this;
    const { name, samplers } = this.programData[index];
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage) => /** @type {WebGLShader} */ (gl.createShader(stage)));
    shaders.forEach((shader, stage) => {
      gl.shaderSource(shader, this.sources[index][stage ? 'fragment' : 'vertex']);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
      console.error(`Limn: '${name}' does not compile here.`, gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader)));
    for (const shader of shaders) gl.deleteShader(shader);
    gl.useProgram(program);
    samplers.forEach((sampler, unit) => gl.uniform1i(gl.getUniformLocation(program, sampler.name), unit));
    const block = gl.getUniformBlockIndex(program, 'LimnUniforms');
    if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, block, this.binding ?? 0);
    const made = { program, at: gl.getUniformLocation(program, 'limnDraw.at') };
    this.#programs.set(index, made);
    return made;
  }

  /**
   * @param {Geometry} geometry
   * @returns {Mesh}
   */
  #uploadedMesh(geometry) {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    /** @type {(target: number, content: Float32Array | Uint32Array) => WebGLBuffer} */
    const filled = (target, content) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, content, gl.STATIC_DRAW);
      return buffer;
    };
    const buffers = [filled(gl.ELEMENT_ARRAY_BUFFER, geometry.index)];
    const vertices = vertexCount(geometry);
    for (const [name, values] of Object.entries(geometry.attributes)) {
      buffers.push(filled(gl.ARRAY_BUFFER, values));
      gl.vertexAttribPointer(LOCATIONS.indexOf(name), values.length / vertices, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(LOCATIONS.indexOf(name));
    }
    if (geometry.morphs.length === 0) return { array, buffers, morphs: null };
    // The layout is the one that the vertex program describes.
    const plainSize = 8 * vertices * geometry.morphs.length;
    const offsets = new Float32Array(geometry.morphs.reduce((size, [, , extras]) => size + extras.length, plainSize));
    let withExtras = 0;
    geometry.morphs.forEach(([positions, normals, extras], morph) => {
      if (extras.length > 0) offsets.set(extras, plainSize + extras.length * withExtras++);
      for (let vertex = 0; vertex < vertices; vertex++) {
        const at = 8 * (morph * vertices + vertex);
        offsets.set(positions.subarray(3 * vertex, 3 * vertex + 3), at);
        offsets[at + 3] = extras.length > 0 ? withExtras : 0;
        offsets.set(normals.subarray(3 * vertex, 3 * vertex + 3), at + 4);
      }
    });
    const morphs = gl.createTexture();
    this.#fillItems(morphs, offsets);
    this.#last = null;
    return { array, buffers, morphs };
  }

  /**
   * @param {number} capability
   * @param {unknown} on
   */
  #enable(capability, on) {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }

  /** @param {State} state */
  #applyState(state) {
    const { gl } = this;
    const { cull, depthTest, depthWrite, slopeBias = 0, depthBias = 0, colorMask } = state;
    this.#enable(gl.CULL_FACE, cull);
    gl.cullFace(cull === 2 ? gl.FRONT : gl.BACK);
    this.#enable(gl.DEPTH_TEST, depthTest !== ALWAYS || depthWrite);
    gl.depthFunc(gl.NEVER + depthTest);
    gl.depthMask(Boolean(depthWrite));
    this.#enable(gl.POLYGON_OFFSET_FILL, slopeBias || depthBias);
    gl.polygonOffset(slopeBias, depthBias);
    gl.colorMask(Boolean(colorMask & 1), Boolean(colorMask & 2), Boolean(colorMask & 4), Boolean(colorMask & 8));

    const { colorSource, colorTarget = 0, colorOp = 0, alphaSource, alphaTarget = 0, alphaOp = 0 } = state;
    this.#enable(gl.BLEND, colorSource !== 1 || alphaSource !== 1 || colorTarget || alphaTarget || colorOp || alphaOp);
    gl.blendFuncSeparate(gl[FACTORS[colorSource]], gl[FACTORS[colorTarget]], gl[FACTORS[alphaSource]], gl[FACTORS[alphaTarget]]);
    gl.blendEquationSeparate(gl[EQUATIONS[colorOp]], gl[EQUATIONS[alphaOp]]);

    const { stencilCompare, stencilReference = 0, stencilFail = 0, stencilDepthFail = 0, stencilPass = 0 } = state;
    this.#enable(gl.STENCIL_TEST, usesStencil(state));
    gl.stencilFunc(gl.NEVER + stencilCompare, stencilReference, state.stencilReadMask);
    gl.stencilMask(state.stencilWriteMask);
    gl.stencilOp(gl[STENCIL_OPS[stencilFail]], gl[STENCIL_OPS[stencilDepthFail]], gl[STENCIL_OPS[stencilPass]]);
  }

  /** @param {Draw} draw */
  draw(draw) {
    const { gl } = this;
    const { geometry, viewport } = draw;
    const mesh = geometry && this.#meshes.get(geometry, () => this.#uploadedMesh(geometry));
    const { program, at } = this.#programOf(draw.program);
    if (draw.bytes !== this.#last?.bytes || mesh?.morphs) {
      gl.useProgram(program);
      gl.bufferData(gl.UNIFORM_BUFFER, draw.bytes, gl.STREAM_DRAW);
      this.programData[draw.program].samplers.forEach(({ key }, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, key === 'limnDeformation' ? this.items : key === 'limnMorphs' ? (mesh?.morphs ?? null) : draw.textures[unit]);
      });
      this.#applyState(draw.state);
      if (viewport) gl.viewport(viewport.min.x, viewport.min.y, viewport.max.x - viewport.min.x, viewport.max.y - viewport.min.y);
      else gl.viewport(0, 0, this.#size.x, this.#size.y);
    }
    this.#last = draw;
    gl.frontFace(draw.mirrored ? gl.CW : gl.CCW);
    gl.uniform4iv(at, draw.at);
    gl.bindVertexArray(mesh?.array ?? this.emptyArray);
    if (mesh) gl.drawElementsInstanced(gl.TRIANGLES, draw.count, gl.UNSIGNED_INT, 4 * draw.first, draw.instances);
    else gl.drawArrays(gl.TRIANGLES, 0, draw.count);
  }

  dispose() {
    const { gl } = this;
    this.#canvases.age(0);
    this.#meshes.age(0);
    for (const { program } of this.#programs.values()) gl.deleteProgram(program);
    for (const framebuffer of this.framebuffers) gl.deleteFramebuffer(framebuffer);
    gl.deleteBuffer(this.uniforms);
    gl.deleteTexture(this.items);
    gl.deleteVertexArray(this.emptyArray);
  }
}
