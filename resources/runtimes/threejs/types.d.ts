// The data that an export holds, and what the runtime's parts hand each other. docs/export.md describes the format.
import type * as THREE from 'three';

export type Ease = 'linear' | 'step' | 'smooth' | number[];
export type Stop = { at: number; value: string | number | number[]; ease?: Ease };
export type Plain = null | boolean | number | string | number[] | Stop[] | THREE.Texture | THREE.Color | { toArray(): number[] };
export type Keyed = { keys: { time: number; value: Plain; ease?: Ease }[] };
export type Value = Plain | Keyed;
export type Values = Record<string, Value>;
export type Mixing = 'numbers' | 'wholeNumbers' | 'color' | 'hold';

export interface Parameter {
  name: string;
  label: string;
  group?: string;
  tooltip?: string;
  type: 'float' | 'vec2' | 'vec3' | 'vec4' | 'int' | 'bool' | 'texture';
  meaning: string;
  mixing: Mixing;
  range?: number[];
  step?: number;
  choices?: string[];
  stored?: number[];
  gammaEncoded?: boolean;
  hidden?: boolean;
  empty?: number[];
}

export type Argument = number | { parameter: string; factor?: number };
export type Condition = { parameter: string; oneOf?: string[]; translucent?: boolean; not?: boolean };
export type Rule = { set: string; to: Argument; table?: number[]; when?: Condition[] };
/** By the names of `StateField` in core/effect/StateRule.h. */
export type State = Record<string, number>;
export type Test = { fact: string; not?: boolean; effect?: number; pass?: number; queue?: number; needs?: string[] };

export interface FileData {
  parameters: Parameter[];
  passes: { conditions: Condition[]; state: Rule[]; silhouette: boolean; glass: boolean }[];
  width: Argument;
  separate: Argument;
}

export interface TuningData {
  file: number;
  values: Values;
  /** Of the textures' own mappings. */
  uniforms: Record<string, number[]>;
}

export interface EffectData extends TuningData {
  name: string;
  enabled: Value;
  /** It named some targets. */
  listed: boolean;
  /** It draws the project's background. */
  backdrop: boolean;
}

export interface TextureData {
  /** Base64, bottom row first: a PNG, or half floats for each level. */
  png?: string;
  levels?: string[];
  size: number[];
  hasAlpha: boolean;
  isData: boolean;
  wrap: ('repeat' | 'clamp' | 'mirror')[];
  nearest: boolean;
  nearestMinified: boolean;
  nearestLevel: boolean;
  mipmaps: boolean;
}

export interface Surface {
  queue: number;
  solid: boolean;
  glass: boolean;
  casts: boolean;
  moves: boolean;
  needs: string[];
  /** The same with every coat. */
  coated?: number;
}

export interface Style {
  program: number;
  /** For each layer of the program, its effect, or -1 for the material; and its coat, or -1. */
  layers: { effect: number; coat: number }[];
  state?: State;
  cull: number;
  edges: number;
  needsEdges: boolean;
  smoothNormals: boolean;
  moves: boolean;
  eachLamp: boolean;
  whole: boolean;
}

export interface Resource {
  format: string;
  size: { side?: number; marginOfEffect?: number; spare?: number; divisor: number[] };
  multisampled?: boolean;
  filtered?: boolean;
  levels?: boolean;
  standIn?: { resource: number; when?: Test[] };
  storage?: string;
}

export type Write = { resource: number; load: 'keep' | 'clear' | 'ignore'; when?: Test[] };

export interface Pass {
  name: string;
  effect?: number;
  draws: string;
  queue?: number;
  tileBits?: number;
  stencilBit?: number;
  when?: Test[];
  origin?: { effect: number; pass: number };
  state?: Rule[];
  reads?: { sampler: string; resource: number; when?: Test[] }[];
  writes: { color?: Write; depth?: Write };
  area: { round: string; reaches: number[]; pixels?: number };
  reach: Argument[] | 'unknown';
  /** Its depth is only tested, and no reason to run it. */
  onlyColor: boolean;
  /** Each that holds sets its bit in the first index of `styles`. The second is the surface, or 0 for the screen. */
  switches: Test[][];
  styles: Style[][][];
}

export interface Uniform {
  /** A parameter of that layer, or with -1 one of the engine's values. */
  layer: number;
  key: string;
  offset: number;
  whole: boolean;
  /** Numbers in each 16 bytes, and in all. */
  width: number;
  count: number;
}

export interface ProgramData {
  name: string;
  bytes: number;
  /** It reads `limnDraw`. */
  pushes: boolean;
  uniforms: Uniform[];
  samplers: { name: string; layer: number; key: string; kind: string }[];
}

export interface LookData {
  duration: number;
  files: FileData[];
  effects: EffectData[];
  coats: { effect: number; pass: number }[];
  surfaces: Surface[];
  /** What stands for the game's own materials. Its surfaces are one-sided, then two-sided. */
  standIn: TuningData & { surfaces: Record<'opaque' | 'mask' | 'blend', number[]> };
  resources: Resource[];
  passes: Pass[];
  image: number;
  programs: ProgramData[];
  textures: Record<string, TextureData>;
  light: Values;
  panorama?: string;
  mapsTones: boolean;
  lampSlots: number;
}

export type Placement = { position: Value; rotation: Value; scale: Value };
export type Track = { node: number; property: string; interpolation: string; seconds: string; values: string };

export interface SceneData {
  nodes: { name: string; parent: number; rest?: number[]; placement?: Placement }[];
  parts: {
    node: number;
    object: number;
    geometry: number;
    first: number;
    count: number;
    material: number;
    id: number;
    joints: number[];
    /** It is a skin that is hidden while its node has shrunk to nothing. */
    blinks: boolean;
    /** The node whose morph tracks it follows. */
    morphsOf: number;
    weights: number[];
  }[];
  geometries: { attributes: Record<string, string>; index: string; binds: string; morphs: string[][]; morphExtras: string[]; madeTangents: boolean }[];
  materials: (TuningData & { surfaces: { from: number; after: boolean; surface: number }[] })[];
  textures: Record<string, TextureData>;
  clips: { seconds: number; speed: number; offset: number; loops: boolean; tracks: Track[] }[];
  lamps: { node: number; values: Values }[];
  camera: Values;
  background: Value;
  /** No part has a higher id. */
  lastId: number;
  idSteps: number;
  /** For each effect, unless it takes everything: groups of nodes, among which the parts follow the nodes. */
  targets: (number[][] | null)[];
}

/** Triangles with plain attributes, by the names of shaders/engine/mesh.vert without `limn`. */
export interface Geometry {
  attributes: Record<string, Float32Array>;
  index: Uint32Array;
  /** For each morph: offsets of the positions, then of the normals, then twelve numbers a vertex if it changes more. */
  morphs: Float32Array[][];
  madeTangents: boolean;
}

export interface Material {
  tuning: import('./values.js').Tuning;
  surface: number;
}

/** One material's triangles of one mesh. */
export interface Part {
  object: THREE.Mesh;
  geometry: Geometry;
  first: number;
  count: number;
  material: Material;
  /** The game draws it itself. */
  native: boolean;
  id: number;
  /** Its group in an effect that takes everything. */
  group: number;
  matrices: THREE.Matrix4[];
  /** A texel for each morph, then three for each joint. */
  deformation: number[];
  bounds: THREE.Box3;
  /** For each effect, its group, or 0 if it is no target. */
  groups: number[];
  /** A bit for each coat that it has. */
  coats: number;
  surface: number;
}

export interface ActiveEffect {
  tuning: import('./values.js').Tuning;
  enabled: boolean;
  everything: boolean;
}

export type Lamp = { matrix: THREE.Matrix4; values: Record<string, Plain> };
export type Numbers = number | ArrayLike<number>;
export type Bound = { texture: WebGLTexture; size: THREE.Vector2; format: string };

export interface Draw {
  program: number;
  state: State;
  bytes: ArrayBuffer;
  textures: (WebGLTexture | null)[];
  /** Null for the screen. */
  geometry: Geometry | null;
  first: number;
  count: number;
  instances: number;
  mirrored: boolean;
  /** `limnDraw` of shaders/engine/hosted.glsl. */
  at: number[];
  viewport?: THREE.Box2;
}
