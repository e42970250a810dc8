// Answers the graph's tests for one frame, and finds the passes that the frame needs.
import * as THREE from 'three';
import { ALWAYS, stateOf, usesDepthBuffer } from './values.js';
/** @import {ActiveEffect, LookData, Part, Pass, Test, Write} from './types.js' */
/** @typedef {{pass: Pass, color?: Write, depth?: Write, reads: Map<string, number>}} Step */

export const TILE = 16; // pixels
const WIDEST_EXACT = 13;
const WIDEST_FIELD = 2047;

export class Facts {
  /**
   * Also gives each part its coats, and the surface that they make.
   * @param {LookData} data
   * @param {ActiveEffect[]} effects
   * @param {Part[]} parts
   * @param {number} pixelScale
   */
  constructor(data, effects, parts, pixelScale) {
    this.data = data;
    this.effects = effects;
    this.parts = parts;
    data.coats.forEach(({ effect, pass }, coat) => {
      if (!effects[effect].enabled || !this.#isActive(effect, pass)) return;
      const onlyGlass = effects[effect].tuning.file.passes[pass].glass;
      for (const part of parts) {
        const { coated, glass } = data.surfaces[part.material.surface];
        if (!part.groups[effect] || coated === undefined || (onlyGlass && (!glass || part.native))) continue;
        part.coats |= 1 << coat;
        part.surface = coated;
      }
    });
    // A coat works inside the surface's own draw, so the game cannot draw a mesh that has one.
    const taken = new Set(parts.filter((part) => part.coats || !part.native).map((part) => part.object));
    for (const part of parts) part.native = !taken.has(part.object);
    this.ownParts = parts.filter((part) => !part.native);
    this.glassParts = this.ownParts.filter((part) => this.surfaceOf(part).glass);
    this.ofEffects = effects.map((_, effect) => this.#factsOf(effect, pixelScale));
  }

  /** @param {Part} part */
  surfaceOf(part) {
    return this.data.surfaces[part.surface];
  }

  /**
   * @param {number} effect
   * @param {number} pass
   */
  #isActive(effect, pass) {
    const { tuning } = this.effects[effect];
    return tuning.holds(tuning.file.passes[pass].conditions);
  }

  /**
   * @param {number} effect
   * @param {number} pass
   */
  #stateOf(effect, pass) {
    const { tuning } = this.effects[effect];
    return stateOf(tuning.file.passes[pass].state, tuning);
  }

  /**
   * @param {number} effect
   * @param {number} pixelScale
   */
  #factsOf(effect, pixelScale) {
    const { tuning, enabled } = this.effects[effect];
    const parts = enabled ? this.parts : [];
    const targets = parts.filter((part) => part.groups[effect]);
    /** @param {'silhouette' | 'glass'} kind */
    const has = (kind) => enabled && tuning.file.passes.some((pass, index) => pass[kind] && this.#isActive(effect, index));
    const reach = has('silhouette') ? THREE.MathUtils.clamp(Math.ceil(tuning.number(tuning.file.width) * pixelScale) + 1, 1, WIDEST_FIELD) : 0;
    return {
      targets,
      others: parts.filter((part) => !part.groups[effect]),
      glassTargets: targets.filter((part) => !this.surfaceOf(part).solid),
      shadesGlass: this.glassParts.length > 0 && has('glass'),
      separate: reach > 0 && tuning.number(tuning.file.separate) !== 0,
      reach,
      wide: reach > WIDEST_EXACT,
      fieldReach: reach > WIDEST_EXACT ? reach + 4 : reach,
      margin: Math.ceil(reach / TILE) * TILE,
    };
  }

  /**
   * A pass that only tests stencil goes where the marks before it went.
   * @param {number} effect
   * @param {number} pass
   */
  #goesThrough(effect, pass) {
    const own = this.#stateOf(effect, pass);
    if (own.through || own.depthTest !== ALWAYS || own.depthWrite) return Boolean(own.through);
    return Array.from({ length: pass }, (_, earlier) => this.#stateOf(effect, earlier)).some((state, earlier) => state.through && usesDepthBuffer(state) && this.#isActive(effect, earlier));
  }

  /** @param {Test} test */
  #isTrue({ fact, effect = 0, pass = 0, queue = 0, needs = [] }) {
    const own = this.ofEffects[effect];
    switch (fact) {
      case 'hasSurfaces': return this.ownParts.some((part) => this.surfaceOf(part).queue === queue);
      case 'surfacesNeed': return this.ownParts.some((part) => this.surfaceOf(part).queue === queue && needs.some((need) => this.surfaceOf(part).needs.includes(need)));
      case 'enabled': return this.effects[effect].enabled;
      case 'hasTargets': return own.targets.length > 0;
      case 'hasOthers': return own.others.length > 0;
      case 'hasGlassTargets':
      case 'mayTargetGlass': return own.glassTargets.length > 0;
      case 'shadesGlass': return own.shadesGlass;
      case 'separate': return own.separate;
      case 'wide': return own.wide;
      case 'active': return this.#isActive(effect, pass);
      case 'usesDepth': return usesDepthBuffer(this.#stateOf(effect, pass));
      case 'through': return this.#goesThrough(effect, pass);
      default: throw new Error(`Limn: the runtime knows no fact '${fact}'`);
    }
  }

  /** @param {Test[]} when */
  holds(when = []) {
    return when.every((test) => this.#isTrue(test) !== Boolean(test.not));
  }

  /**
   * @param {Pass} pass
   * @returns {Part[]}
   */
  partsOf({ draws, queue = 0, effect = 0 }) {
    switch (draws) {
      case 'surfaces': return this.ownParts.filter((part) => this.surfaceOf(part).queue === queue);
      case 'solids': return this.parts.filter((part) => this.surfaceOf(part).solid && (queue === 0 || this.surfaceOf(part).queue === queue));
      case 'gameSolids': return this.parts.filter((part) => part.native && this.surfaceOf(part).solid);
      case 'glass': return this.glassParts;
      case 'casters':
      case 'lampCasters': return this.parts.filter((part) => this.surfaceOf(part).casts);
      case 'targets':
      case 'others':
      case 'glassTargets': return this.ofEffects[effect][draws];
      default: return this.parts;
    }
  }

  /** @param {number} resource */
  #meant(resource) {
    const { standIn } = this.data.resources[resource];
    return standIn && this.holds(standIn.when) ? standIn.resource : resource;
  }

  /** The passes whose tests hold and whose output is read. */
  schedule() {
    const wanted = new Set([this.data.image]);
    /** @type {Step[]} */
    const steps = [];
    for (const pass of [...this.data.passes].reverse()) {
      if (!this.holds(pass.when)) continue;
      const [color, depth] = [pass.writes.color, pass.writes.depth].map((write) => (write && this.holds(write.when) ? { ...write, resource: this.#meant(write.resource) } : undefined));
      if (![color, pass.onlyColor ? undefined : depth].some((write) => write && wanted.has(write.resource))) continue;
      for (const write of [color, depth]) if (write) wanted[write.load === 'keep' ? 'add' : 'delete'](write.resource);
      const reads = new Map((pass.reads ?? []).filter((read) => this.holds(read.when)).map((read) => [read.sampler, this.#meant(read.resource)]));
      for (const resource of reads.values()) wanted.add(resource);
      steps.push({ pass, color, depth, reads });
    }
    return steps.reverse();
  }
}
