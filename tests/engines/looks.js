// Projects for every example, built-in preset and material, and effect in the manual.
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import { ROOT, newFolder } from './engines.js';

const readJson = (path) => JSON.parse(fs.readFileSync(path, 'utf8'));

function filesIn(folder, suffix) {
  return fs.readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(suffix)).map((name) => [basename(name, suffix), join(ROOT, folder, name)]);
}

/** Returns its path. */
export function written(project, files = {}) {
  const folder = newFolder();
  for (const [name, text] of Object.entries({ ...files, 'look.limn': JSON.stringify({ limn: 1, ...project }) })) fs.writeFileSync(join(folder, name), text);
  return join(folder, 'look.limn');
}

/** A knot and a box on a floor, partly behind a wall. */
function yard({ effects = [], material, light, background, backgroundTop }, files) {
  const targeted = (entry) => (/fog|scan|ink|bloom/.test(entry.effect) ? entry : { ...entry, targets: ['Ring', 'Box'] });
  return written({
    background,
    backgroundTop,
    camera: { position: [2.4, 2.2, 4], target: [0, 0.6, 0] },
    light: { shadows: true, ...light },
    objects: [
      { name: 'Floor', shape: 'plane', scale: [6, 1, 6] },
      { name: 'Ring', shape: 'torus', position: [-0.8, 0.8, 0], rotation: [60, 20, 0], scale: [1.5, 1.5, 1.5], material },
      { name: 'Box', shape: 'cube', position: [1, 0.6, -0.4], rotation: [0, 25, 0], material },
      { name: 'Wall', shape: 'cube', position: [1.7, 0.4, 0.9], scale: [0.9, 0.8, 0.1] },
    ],
    effects: effects.map(targeted),
  }, files);
}

function effectsInTheManual() {
  return filesIn('docs', '.md').flatMap(([name, path]) => {
    const blocks = [...fs.readFileSync(path, 'utf8').matchAll(/^```glsl\n(#pragma effect.*?)^```/gms)];
    return blocks.map(([, code], index) => {
      const entry = { effect: 'mine.glsl' };
      return [`manual ${name} ${index + 1}`, () => yard(/draw\(surface\)|#pragma surface/.test(code) ? { material: entry } : { effects: [entry] }, { 'mine.glsl': code })];
    });
  });
}

const litUp = () => written({
  camera: { position: [0, 2, 5], target: [0, 0.5, 0] },
  light: { panorama: 'studio', showPanorama: true, panoramaBlur: 0.3, occlusion: 1, shadows: true, toneMapping: true, toneCurve: 'agx', sunIntensity: 0.2 },
  objects: [
    { name: 'Floor', shape: 'plane', scale: [5, 1, 5] },
    { name: 'Glass', shape: 'sphere', position: [0.5, 0.7, 1], material: { effect: 'standard', values: { transmission: 1, thickness: 0.5, roughness: 0.2 } } },
    { name: 'Pane', shape: 'cube', position: [-1.3, 0.6, 1], material: { effect: 'standard', values: { color: '#40a0ff80' } } },
    { name: 'Box', shape: 'cube', position: [0, 0.5, -0.5], rotation: { keys: [{ time: 0, value: [0, 0, 0] }, { time: 2, value: [0, 90, 0] }] } },
    { name: 'Bulb', position: [1.5, 1.5, 0], light: { type: 'point', color: '#ffc080', intensity: 3 } },
    { name: 'Spot', position: [-1, 3, 0], rotation: [-90, 0, 0], light: { type: 'spot', intensity: 8 } },
  ],
  effects: [{ effect: 'height-fog', values: { start: 0, end: 0.6, density: 0.4 } }, { effect: 'outline', targets: ['Pane', 'Box'], values: { separate: true, width: 20 } }],
});

const PASTED = `#pragma effect 1
uniform sampler2D image;
struct Ray { float length, webgl_share; };
vec4 tap(sampler2D sampler, vec2 uv) { return texture2D(sampler, uv); }
#pragma pass shade draw(surface)
vec4 shade(Fragment f) {
    Ray webgl_ray = Ray(length(f.world), 0.25);
    return tap(image, f.uv) * vec4(webgl_ray.length * webgl_ray.webgl_share, f.uv, 1.0);
}`;

/** A triangle. Its targets move it, shift it from a red texel to a white one, and take red from its color. */
function morphedGltf() {
  const thrice = (...numbers) => new Float32Array([...numbers, ...numbers, ...numbers]);
  const arrays = [new Float32Array([0, 0, 0, 2, 0, 0, 0, 2, 0]), thrice(0.25, 0.5), thrice(1, 1, 1), thrice(-3, 0, 0), thrice(1, 0), thrice(-1, -0.5, 0)];
  const uri = (bytes) => `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`;
  const image = Object.assign(new PNG({ width: 2, height: 1 }), { data: new Uint8Array([255, 0, 0, 255, 255, 255, 255, 255]) });
  const primitive = { attributes: { POSITION: 0, TEXCOORD_0: 1, COLOR_0: 2 }, targets: [{ TEXCOORD_0: 4 }, { POSITION: 3 }, { COLOR_0: 5 }], material: 0 };
  return JSON.stringify({
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [primitive], weights: [0.5, 1, 1] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: uri(PNG.sync.write(image)) }],
    buffers: arrays.map(({ buffer, byteLength }) => ({ byteLength, uri: uri(new Uint8Array(buffer)) })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: arrays.map((array, bufferView) => ({ bufferView, count: 3, type: `VEC${array.length / 3}`, componentType: 5126 })),
  });
}

/** After a second, its clip hides a skinned triangle and shows a plain one, whose parent's scale it escapes. */
const BLINKING_FBX = `; FBX 7.4.0 project file
Objects: {
  Model: 1, "Model::Skinned", "Mesh" { }
  Model: 2, "Model::Bone", "LimbNode" { Properties70: { P: "Lcl Scaling", "", "", "", 2, 2, 2 } }
  Model: 3, "Model::Plain", "Mesh" { Properties70: { P: "Visibility", "", "", "", 0  P: "InheritType", "", "", "", 2 } }
  Geometry: 4, "Geometry::", "Mesh" { Vertices: 0, 0, 0, 200, 0, 0, 0, 200, 0  PolygonVertexIndex: 0, 1, -3 }
  Geometry: 5, "Geometry::", "Mesh" { Vertices: 0, 0, 0, 0, -200, 0, 200, 0, 0  PolygonVertexIndex: 0, 1, -3 }
  Deformer: 6, "Deformer::", "Skin" { }
  Deformer: 7, "SubDeformer::", "Cluster" { Indexes: 0, 1, 2  Weights: 1, 1, 1 }
  AnimationStack: 8, "AnimStack::Swap", "" { }
  AnimationLayer: 9, "AnimLayer::", "" { }
  AnimationCurveNode: 10, "AnimCurveNode::", "" { }
  AnimationCurveNode: 11, "AnimCurveNode::", "" { }
  AnimationCurve: 12, "AnimCurve::", "" { KeyTime: 0, 46186158000, 92372316000  KeyValueFloat: 1, 0, 0 }
  AnimationCurve: 13, "AnimCurve::", "" { KeyTime: 0, 46186158000, 92372316000  KeyValueFloat: 0, 1, 1 }
}
Connections: {
  ${[[1, 0], [2, 0], [3, 2], [4, 1], [5, 3], [6, 4], [7, 6], [2, 7], [9, 8], [10, 9], [11, 9]].map((ends) => `C: "OO", ${ends}`).join('\n')}
  C: "OP", 10, 1, "Visibility"  C: "OP", 12, 10, "d|Visibility"
  C: "OP", 11, 3, "Visibility"  C: "OP", 13, 11, "d|Visibility"
}`;

const imported = () => written({
  camera: { position: [0, 0, 7], target: [0, 0, 0] },
  objects: [{ name: 'Hidden', shape: 'cube' }, { name: 'Morphed', model: 'morphed.gltf' }, { name: 'Blinking', model: 'blinking.fbx', clip: 'Swap' }],
  hidden: ['Hidden'],
  effects: [{ effect: 'wireframe', targets: ['Hidden', 'Morphed'] }, { effect: 'outline', targets: ['Blinking'] }],
}, { 'morphed.gltf': morphedGltf(), 'blinking.fbx': BLINKING_FBX });

/** Each of the library's materials on a ball, in rows before a wall. */
function library(effects = []) {
  const balls = filesIn('resources/materials', '.limnpreset').map(([name, path], place) => (
    { name, shape: 'sphere', position: [1.1 * (place % 8 - 3.5), 1.1 * (2 - Math.floor(place / 8)), 0], material: { ...readJson(path).material, name } }));
  const wall = { name: 'Wall', shape: 'cube', position: [0, 0, -1.2], scale: [12, 9, 0.1] };
  return written({ camera: { position: [0, 0, 13], target: [0, 0, 0], fov: 30 }, objects: [wall, ...balls], effects });
}

export const everything = () => library(filesIn('shaders/effects', '.glsl').map(([effect]) => ({ effect, targets: ['Wall'] })));

/** By their names, functions that give a project's path. */
export const LOOKS = new Map([
  ...filesIn('resources/examples', '.limn').map(([name, path]) => [`example ${name}`, () => path]),
  ...filesIn('resources/presets', '.limnpreset').map(([name, path]) => [`preset ${name}`, () => yard(readJson(path))]),
  ...filesIn('resources/materials', '.limnpreset').map(([name, path]) => [`material ${name}`, () => yard(readJson(path))]),
  ...filesIn('shaders/effects', '.glsl').map(([effect]) => [`effect ${effect}`, () => yard({ effects: [{ effect }] })]),
  ...effectsInTheManual(),
  ['other glass, lamps and a panorama', litUp],
  ['other morphed and blinking models', imported],
  ['other pasted GLSL', () => yard({ material: { effect: 'mine.glsl' } }, { 'mine.glsl': PASTED })],
  ['other mtoon', () => yard({ material: { effect: 'mtoon' } })],
  ['other the library', () => library()],
]);
