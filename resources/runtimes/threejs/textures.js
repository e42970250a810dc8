// The images of an export, and those that values stand for.
import * as THREE from 'three';
import { rampTexture } from './values.js';
/** @import {Parameter, Plain, Stop, TextureData} from './types.js' */

const WRAPS = { repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
}

/** @param {TextureData} data */
async function decodedTexture({ png, levels = [], size: [width, height], isData, mipmaps }) {
  if (png) {
    const bitmap = await createImageBitmap(new Blob([bytesOf(png)]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    return Object.assign(new THREE.Texture(bitmap), { flipY: false, colorSpace: isData ? THREE.NoColorSpace : THREE.SRGBColorSpace });
  }
  const images = levels.map((level, index) => ({ data: new Uint16Array(bytesOf(level)), width: width >> index, height: height >> index }));
  const texture = new THREE.DataTexture(images[0].data, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, images.length > 1 ? { mipmaps: images } : { generateMipmaps: mipmaps });
}

/**
 * Nothing if the image cannot be read, as a compressed one or a render target cannot.
 * @param {THREE.Texture} texture
 * @returns {{data: Uint8Array | Uint8ClampedArray, width: number, height: number} | undefined}
 */
function readableImageOf({ image }) {
  const { data, width, height } = /** @type {{data?: unknown, width: number, height: number}} */ (image);
  if (data instanceof Uint8Array && data.length === 4 * width * height) return { data: data.slice(), width, height };
  if (![ImageBitmap, HTMLImageElement, HTMLCanvasElement, OffscreenCanvas].some((kind) => image instanceof kind) || !width) return undefined;
  const canvas = new OffscreenCanvas(width, height).getContext('2d');
  canvas?.drawImage(/** @type {ImageBitmap} */ (image), 0, 0);
  return canvas?.getImageData(0, 0, width, height);
}

export class Textures {
  /** @type {Map<string, THREE.Texture>} */
  #named = new Map();
  /** @type {Map<Parameter, {stops: string, texture: THREE.Texture}>} */
  #ramps = new Map();
  /** @type {Map<THREE.Texture, {version: number, texture: THREE.Texture | null}>} */
  #opacities = new Map();
  /** @param {{target: THREE.Texture}} event */
  #forget = ({ target }) => {
    this.#opacities.get(target)?.texture?.dispose();
    this.#opacities.delete(target);
    target.removeEventListener('dispose', this.#forget);
  };

  /** @param {Record<string, TextureData>} table */
  async add(table) {
    const entries = Object.entries(table).filter(([name]) => !this.#named.has(name));
    await Promise.all(entries.map(async ([name, data]) => {
      const ofLevels = data.nearestLevel
        ? [THREE.LinearMipmapNearestFilter, THREE.NearestMipmapNearestFilter]
        : [THREE.LinearMipmapLinearFilter, THREE.NearestMipmapLinearFilter];
      const filters = data.mipmaps ? ofLevels : [THREE.LinearFilter, THREE.NearestFilter];
      this.#named.set(name, Object.assign(await decodedTexture(data), {
        wrapS: WRAPS[data.wrap[0]],
        wrapT: WRAPS[data.wrap[1]],
        magFilter: data.nearest ? THREE.NearestFilter : THREE.LinearFilter,
        minFilter: filters[Number(data.nearestMinified)],
        userData: { hasAlpha: data.hasAlpha },
        needsUpdate: true,
      }));
    }));
  }

  /** @param {string} name */
  named(name) {
    const texture = this.#named.get(name);
    if (!texture) throw new Error(`Limn: the export holds no image '${name}'; pass a THREE.Texture instead`);
    return texture;
  }

  /**
   * @param {Plain} value
   * @param {Parameter} parameter
   * @returns {THREE.Texture | null}
   */
  find(value, parameter) {
    if (value instanceof THREE.Texture) return value.image ? value : null;
    if (typeof value === 'string') return value ? this.named(value) : null;
    if (!Array.isArray(value) || value.length === 0) return null;
    const stops = JSON.stringify(value);
    let ramp = this.#ramps.get(parameter);
    if (ramp?.stops !== stops) {
      ramp?.texture.dispose();
      ramp = { stops, texture: rampTexture(/** @type {Stop[]} */ (value), parameter.meaning === 'gradient') };
      this.#ramps.set(parameter, ramp);
    }
    return ramp.texture;
  }

  /**
   * three.js reads an alpha map's green, where Limn reads alpha.
   * @param {THREE.Texture} map
   */
  opacityOf(map) {
    if (map.image && this.#opacities.get(map)?.version !== map.version) {
      this.#forget({ target: map });
      const texels = readableImageOf(map);
      for (let at = 0; texels && at < texels.data.length; at += 4) texels.data[at + 3] = texels.data[at + 1];
      const { wrapS, wrapT, magFilter } = map;
      const flipY = map.flipY && !(map.image instanceof ImageBitmap);
      const made = texels && new THREE.DataTexture(new Uint8Array(texels.data.buffer), texels.width, texels.height);
      this.#opacities.set(map, { version: map.version, texture: made ? Object.assign(made, { wrapS, wrapT, magFilter, minFilter: magFilter, flipY, needsUpdate: true }) : null });
      map.addEventListener('dispose', this.#forget);
    }
    return this.#opacities.get(map)?.texture ?? null;
  }

  /**
   * One texel of a colour.
   * @param {number[]} color
   */
  plain(color) {
    const name = `\n${color}`; // no file has this name
    if (!this.#named.has(name)) {
      const texture = new THREE.DataTexture(Uint16Array.from(color, THREE.DataUtils.toHalfFloat), 1, 1, THREE.RGBAFormat, THREE.HalfFloatType);
      this.#named.set(name, Object.assign(texture, { needsUpdate: true }));
    }
    return this.named(name);
  }

  dispose() {
    for (const texture of this.#named.values()) texture.dispose();
    for (const { texture } of this.#ramps.values()) texture.dispose();
    for (const target of this.#opacities.keys()) this.#forget({ target });
  }
}
