// Runs the graph's passes for one view: gives each its area, its draws and its values.
import * as THREE from 'three';
import { TILE } from './facts.js';
import { variantOf, vertexCount } from './geometry.js';
import { stateOf, stencilFor } from './values.js';
import { regionOf } from './view.js';
/** @import {Device} from './device.js' */
/** @import {Facts, Step} from './facts.js' */
/** @import {Lighting} from './lighting.js' */
/** @import {View} from './view.js' */
/** @import {Bound, Draw, Numbers, Part, ProgramData, State, Style} from './types.js' */
/** @typedef {Record<string, Numbers>} Named */

const LAST_OPAQUE = 2500;
const EXACT_OF_WIDE = 8;
const REST_OF_A_TILE = TILE + 8; // the field's passes run in whole tiles, and its coarse points lie beyond those

/**
 * The texels of a canvas that hold these of its pixels.
 * @param {THREE.Box2} pixels
 * @param {THREE.Vector2} divisor
 * @param {THREE.Vector2} size
 */
function texelsOf(pixels, divisor, size) {
  const [min, max] = [pixels.min.clone().divide(divisor).floor(), pixels.max.clone().divide(divisor).ceil()];
  min.clamp(new THREE.Vector2(), size);
  return new THREE.Box2(min, max.clamp(min, size));
}

/**
 * @param {ProgramData} program
 * @param {(layer: number, key: string) => Numbers | undefined} valueOf
 */
function packedUniforms({ bytes, uniforms }, valueOf) {
  const buffer = new ArrayBuffer(bytes);
  const [floats, wholes] = [new Float32Array(buffer), new Int32Array(buffer)];
  for (const { layer, key, offset, whole, width, count } of uniforms) {
    const value = valueOf(layer, key) ?? 0;
    const numbers = typeof value === 'number' ? [value] : value;
    for (let at = 0; at < Math.min(count, numbers.length); at++) (whole ? wholes : floats)[offset / 4 + 4 * Math.floor(at / width) + (at % width)] = numbers[at];
  }
  return buffer;
}

export class Frame {
  /** The texels of `limnDeformation`. @type {number[]} */
  #items = [];
  /** @type {Map<Part, number>} */
  #firstInstances = new Map();
  /** @type {Map<number, number>} */
  #firstGroups = new Map();
  /** @type {Map<number, Bound>} */
  #canvases = new Map();
  /** @type {Map<Part, THREE.Box2>} */
  #areas = new Map();

  /**
   * @param {Device} device
   * @param {Facts} facts
   * @param {View} view
   * @param {Lighting} lighting
   * @param {{seconds: number, grid: number, idSteps: number, ceiling: number, bounds: THREE.Box3}} settings `grid` is the
   *   samples along a pixel's side, and `ceiling` the brightest that a sample may be.
   */
  constructor(device, facts, view, lighting, settings) {
    this.device = device;
    this.facts = facts;
    this.data = facts.data;
    this.view = view;
    this.lighting = lighting;
    this.settings = settings;
    this.steps = facts.schedule();
    this.exposure = 2 ** THREE.MathUtils.clamp(Number(lighting.light.exposure), -40, 40);
    this.painted = this.#paintedArea();
  }

  /** Outside it the game's picture stays as it is. */
  #paintedArea() {
    const painting = this.steps.filter(({ pass }) => pass.origin);
    const isLocal = painting.every(({ pass }) => pass.draws === 'fieldTiles' && pass.reach !== 'unknown' && pass.reach.every((length) => length === 0));
    if (!isLocal || this.facts.ownParts.length > 0 || this.data.mapsTones || this.exposure !== 1) return regionOf(this.view.size, 1e6);
    return painting.reduce((all, { pass: { effect = 0 } }) => all.union(this.#targetsArea(effect).expandByScalar(this.facts.ofEffects[effect].reach + REST_OF_A_TILE)), new THREE.Box2());
  }

  /** @param {Part} part */
  #areaOf(part) {
    const area = this.#areas.get(part) ?? (this.facts.surfaceOf(part).moves ? regionOf(this.view.size, 1e6) : this.view.areaOf(part.bounds));
    this.#areas.set(part, area);
    return area;
  }

  /** @param {number} effect */
  #targetsArea(effect) {
    const { targets, margin } = this.facts.ofEffects[effect];
    return targets.reduce((all, part) => all.union(this.#areaOf(part)), new THREE.Box2()).intersect(regionOf(this.view.size, margin));
  }

  /** @param {Part} part */
  #firstInstanceOf(part) {
    if (!this.#firstInstances.has(part)) {
      const deformationStart = this.#items.length / 4;
      for (const number of part.deformation) this.#items.push(number);
      this.#firstInstances.set(part, this.#items.length / 4);
      const { x, y, z } = this.view.eye;
      for (const matrix of part.matrices) {
        const m = matrix.elements;
        this.#items.push(m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]);
        this.#items.push(part.id, deformationStart, matrix.determinant() < 0 ? -1 : 1, 0, m[12] - x, m[13] - y, m[14] - z, 0);
      }
    }
    return this.#firstInstances.get(part) ?? 0;
  }

  /** @param {number} effect */
  #firstGroupOf(effect) {
    if (!this.#firstGroups.has(effect)) {
      const start = this.#items.length;
      this.#firstGroups.set(effect, start / 4);
      for (const part of this.facts.parts) {
        const at = start + 4 * (part.id - 1) * this.settings.idSteps;
        while (this.#items.length < at + 4) this.#items.push(0);
        this.#items[at] ||= part.groups[effect];
      }
    }
    return this.#firstGroups.get(effect) ?? 0;
  }

  /** @param {number} resource */
  #layoutOf(resource) {
    const { size: rule, multisampled } = this.data.resources[resource];
    const margin = rule.marginOfEffect === undefined ? 0 : this.facts.ofEffects[rule.marginOfEffect].margin;
    const divisor = new THREE.Vector2().fromArray(rule.divisor);
    const size = this.view.size.clone().addScalar(2 * margin + (rule.spare ?? 0)).divide(divisor).ceil();
    return { margin, divisor, size, grid: multisampled ? this.settings.grid : 1 };
  }

  /**
   * @param {number} resource
   * @param {number} [side] Of a shadow map.
   */
  #canvasOf(resource, side) {
    let canvas = this.#canvases.get(resource);
    if (!canvas) {
      const { size, grid } = this.#layoutOf(resource);
      const own = this.data.resources[resource];
      canvas = this.device.canvas(own.storage ?? String(resource), own, side ? size.setScalar(side) : size.multiplyScalar(grid));
      this.#canvases.set(resource, canvas);
    }
    return canvas;
  }

  /**
   * @param {Step} step
   * @param {Style} style
   * @param {Named} values
   * @param {Part} [part]
   * @returns {{program: number, bytes: ArrayBuffer, textures: Draw['textures']}}
   */
  #bound(step, style, values, part) {
    const program = this.data.programs[style.program];
    const tunings = style.layers.map(({ effect }) => (effect < 0 ? part?.material.tuning : this.facts.effects[effect].tuning));
    const limnIdleLayers = style.layers.reduce((bits, { coat }, layer) => (coat < 0 || (part?.coats ?? 0) & (1 << coat) ? bits : bits | (1 << layer)), 0);
    const bytes = packedUniforms(program, (layer, key) => {
      if (layer >= 0) return tunings[layer]?.uniform(key, this.view.pixelScale);
      return key === 'limnIdleLayers' ? limnIdleLayers : (values[key] ?? this.lighting.values[key]);
    });
    const textures = program.samplers.map(({ layer, key }) => {
      const tuning = tunings[layer];
      const empty = tuning?.parameters.get(key)?.empty;
      if (empty) return this.device.upload(tuning.texture(key) ?? tuning.textures.plain(empty));
      if (key === 'limnPanorama') return this.device.panorama;
      const resource = step.reads.get(key);
      return resource === undefined ? null : this.#canvasOf(resource).texture;
    });
    return { program: style.program, bytes, textures };
  }

  /**
   * @param {Step} step
   * @param {Part[]} parts
   * @param {Named} values
   * @param {{state: State, styles: Style[][], grid: number, area?: THREE.Box2}} how Parts outside the area are left out.
   * @returns {Draw[]}
   */
  #meshDraws(step, parts, values, { state, styles, grid, area }) {
    /** @type {Map<Style, Map<unknown, Pick<Draw, 'program' | 'bytes' | 'textures' | 'state'>>>} */
    const shared = new Map();
    /** @type {(style: Style, part: Part, more: Named) => Pick<Draw, 'program' | 'bytes' | 'textures' | 'state'>} */
    const prepared = (style, part, more) => {
      const own = style.state ?? { ...state, cull: state.cullsLikeMaterial ? style.cull : state.cull };
      return { ...this.#bound(step, style, { ...values, ...more }, part), state: { ...own, slopeBias: (own.slopeBias ?? 0) * grid } };
    };
    return parts.flatMap((part) => (styles[part.surface] ?? []).flatMap((style) => {
      if (area && !style.moves && !area.intersectsBox(this.#areaOf(part))) return [];
      const geometry = variantOf(part.geometry, style.smoothNormals, style.needsEdges ? state.edges || style.edges : 0);
      const flags = Number(part.deformation.length > 4 * geometry.morphs.length) | (Number(geometry.madeTangents) << 1);
      const at = [this.#firstInstanceOf(part), geometry.morphs.length, vertexCount(geometry), flags];
      const draw = { geometry, first: part.first, count: part.count, instances: part.matrices.length, mirrored: part.object.matrixWorld.determinant() < 0, at };
      if (style.whole) return this.#wholeValues(part, style).map(({ copy, more }) => ({ ...draw, ...prepared(style, part, more), instances: 1, at: [at[0] + 5 * copy, ...at.slice(1)] }));
      const known = shared.get(style) ?? new Map();
      const key = part.coats ? part : style.layers.some(({ effect }) => effect < 0) && part.material;
      shared.set(style, known);
      if (!known.has(key)) known.set(key, prepared(style, part, {}));
      return { ...draw, ...known.get(key) };
    }));
  }

  /**
   * Every stage of a whole program reads the object's matrices, so each copy is a draw; and each lamp, if it asks.
   * @param {Part} part
   * @param {Style} style
   */
  #wholeValues(part, style) {
    return part.matrices.flatMap((matrix, copy) => Array.from({ length: style.eachLamp ? this.lighting.lamps.length : 1 }, (_, limnLampIndex) => ({
      copy,
      more: {
        limnInstanceToWorld: matrix.elements,
        limnInstanceFromWorld: matrix.clone().invert().elements,
        limnInstanceId: part.id,
        limnHasUv2: Number('uv2' in part.geometry.attributes),
        limnColorsWereSrgb: 0,
        limnLampIndex,
      },
    })));
  }

  /**
   * @param {Step} step
   * @param {number} written
   * @returns {Named}
   */
  #valuesOf({ pass }, written) {
    const { margin, size, grid } = this.#layoutOf(written);
    const toPixel = this.view.size.clone().addScalar(2 * margin).divide(size).toArray();
    const { settings } = this;
    const values = {
      ...this.view.values,
      ...this.view.canvasValues(margin),
      time: settings.seconds,
      samples: settings.grid ** 2,
      limnGrid: settings.grid,
      limnCanvasGrid: grid,
      limnSampleOffsets: settings.grid > 1 ? [0.25, 0.25, 0.75, 0.25, 0.25, 0.75, 0.75, 0.75] : [0.5, 0.5],
      limnCanvasToPixel: [...toPixel, -margin, -margin],
      limnCanvasSize: size.toArray(),
      limnEverything: 1,
      limnPassValues: [1, 1, this.exposure, settings.ceiling],
    };
    if (pass.effect === undefined) return values;
    const own = this.facts.ofEffects[pass.effect];
    return {
      ...values,
      limnEverything: Number(this.facts.effects[pass.effect].everything),
      limnFirstGroup: this.#firstGroupOf(pass.effect),
      limnIdSteps: settings.idSteps,
      limnMargin: own.margin,
      limnTileBits: pass.tileBits ?? 0,
      limnPassValues: [...this.view.size.clone().addScalar(2 * own.margin), own.fieldReach, own.wide ? EXACT_OF_WIDE : own.reach],
    };
  }

  /**
   * Narrows a pass to its targets' surroundings, and tells it the field's tiles there.
   * @param {Step} step
   * @param {number} written
   * @param {Named} values
   */
  #roundTargets({ pass: { effect = 0, area } }, written, values) {
    const { margin: fieldMargin, fieldReach } = this.facts.ofEffects[effect];
    const { margin, divisor, size } = this.#layoutOf(written);
    const tile = new THREE.Vector2(TILE, TILE);
    const grid = this.view.size.clone().addScalar(2 * fieldMargin).divide(tile).ceil();
    const targets = this.#targetsArea(effect);
    const pixels = targets.clone().expandByVector(new THREE.Vector2().fromArray(area.reaches).multiplyScalar(fieldReach).addScalar(area.pixels ?? 0));
    const [held, tiles] = [targets, pixels].map((box) => texelsOf(box.clone().translate(new THREE.Vector2(fieldMargin, fieldMargin)), tile, grid));
    const counts = tiles.getSize(new THREE.Vector2());
    const toClip = new THREE.Vector2(2, 2).divide(divisor).divide(size);
    Object.assign(values, {
      limnTargetTiles: [...held.min, ...held.max],
      limnTileArea: [...tiles.min, ...counts],
      limnTileToClip: toClip.clone().multiplyScalar(TILE).toArray(),
      limnFirstTileInClip: toClip.multiplyScalar(margin - fieldMargin).subScalar(1).toArray(),
    });
    return { pixels, tiles: counts.x * counts.y };
  }

  /**
   * @param {Step} step
   * @param {number} written
   * @returns {{draws: Draw[], scissors?: THREE.Box2}}
   */
  #drawsOf(step, written) {
    const { pass } = step;
    const { origin } = pass;
    const state = stateOf(pass.state, origin && this.facts.effects[origin.effect].tuning);
    if (state.stencilUse) Object.assign(state, stencilFor(state.stencilUse, pass.stencilBit ?? 0));
    const styles = pass.styles[pass.switches.reduce((bits, when, bit) => bits | (Number(this.facts.holds(when)) << bit), 0)];
    const values = this.#valuesOf(step, written);
    const { side: largestSide } = this.data.resources[written].size;
    if (largestSide) {
      const { side, cells } = this.lighting[pass.draws === 'casters' ? 'sunMap' : 'lampMap'](this.facts.partsOf(pass), this.settings.bounds, this.view.eye, largestSide);
      this.#canvasOf(written, side);
      return { draws: cells.flatMap((cell) => this.#meshDraws(step, cell.parts, { ...values, ...cell.values }, { state, styles, grid: 1 }).map((draw) => ({ ...draw, viewport: cell.viewport }))) };
    }
    const { margin, divisor, size, grid } = this.#layoutOf(written);
    const { pixels, tiles } = pass.area.round === 'targets' ? this.#roundTargets(step, written, values) : { pixels: this.painted, tiles: 0 };
    const scissors = pass.draws === 'fieldTiles' ? regionOf(size) : texelsOf(pixels.clone().translate(new THREE.Vector2(margin, margin)), divisor, size);
    scissors.set(scissors.min.multiplyScalar(grid), scissors.max.multiplyScalar(grid));
    if (pass.draws === 'screen' || pass.draws === 'fieldTiles') {
      const [[style]] = styles;
      if (!style) return { draws: [] };
      const count = pass.draws === 'fieldTiles' ? 6 * tiles : style.whole ? 6 : 3;
      return { scissors, draws: [{ ...this.#bound(step, style, values), state, geometry: null, first: 0, count, instances: 1, mirrored: false, at: [0, 0, 0, 0] }] };
    }
    if (!styles) return { scissors, draws: [] };
    const order = (pass.queue ?? 0) > LAST_OPAQUE ? -1 : 1;
    const depths = new Map(this.facts.partsOf(pass).map((part) => [part, order * part.bounds.getCenter(new THREE.Vector3()).dot(this.view.forward)]));
    const parts = [...depths].sort((a, b) => a[1] - b[1]).map(([part]) => part);
    return { scissors, draws: this.#meshDraws(step, parts, values, { state, styles, grid, area: regionOf(this.view.size, margin).intersect(pixels) }) };
  }

  /**
   * Paints the look onto the game's picture.
   * @param {Bound} picture
   */
  run(picture) {
    this.#canvases.set(this.data.image, picture);
    const planned = this.steps.map((step) => {
      const { draws, scissors } = this.#drawsOf(step, /** @type {number} */ ((step.color ?? step.depth)?.resource));
      const [color, depth, source] = [step.color?.resource, step.depth?.resource, step.reads.get('source')].map((resource) => (resource === undefined ? undefined : this.#canvasOf(resource)));
      return { step, draws, scissors, color, depth, source };
    });
    const { device } = this;
    device.begin(this.#items);
    for (const { step, draws, scissors, color, depth, source } of planned) {
      const { pass } = step;
      device.drawInto(color, depth);
      // A pass over the screen clears all round the area that it draws in.
      device.confine(pass.area.round === 'targets' ? undefined : scissors);
      device.clear(step.color?.load === 'clear' ? color : undefined, step.depth?.load === 'clear');
      device.confine(scissors);
      if (source) device.copyDepth(source);
      for (const draw of draws) device.draw(draw);
      if (color && step.color && this.data.resources[step.color.resource].levels) device.fillLevels(color);
    }
    device.end();
  }
}
