// The data that an export holds. Godot's runtime reads the same.
import type * as THREE from 'three';

export type Ease = 'linear' | 'step' | 'smooth' | number[];
export type Stop = { at: number; value: string | number | number[]; ease?: Ease };
export type Plain = null | boolean | number | string | number[] | Stop[] | THREE.Texture | THREE.Color | { toArray(): number[] };
export type Keyed = { keys: { time: number; value: Plain; ease?: Ease }[] };
export type Value = Plain | Keyed;
export type Values = Record<string, Value>;
export type Mixing = 'numbers' | 'wholeNumbers' | 'color' | 'hold';

export type Camera = THREE.PerspectiveCamera | THREE.OrthographicCamera;
export type Shader = THREE.WebGLProgramParametersWithUniforms;
export type Uniforms = Record<string, THREE.IUniform>;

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
  /** What a texture reads as while it has no image. */
  empty?: number[];
}

export interface Tuned {
  name: string;
  values: Values;
  parameters: Parameter[];
}

export type Images = Record<string, { isData: boolean; wrap: ('repeat' | 'clamp' | 'mirror')[]; nearest: boolean; nearestMinified: boolean; nearestLevel: boolean; mipmaps: boolean }>;

/** GLSL whose entries are `limnVertex` and `limnFragment`, or `limnScreen`. shaders/hosts defines them. */
export interface Source {
  /** Of all its global names. */
  prefix: string;
  /** By their printed names: a parameter, with `?` for whether it is set, or a buffer, or one of the runtime's. */
  uniforms: Record<string, string>;
  /** The fields of `HostVertex` that it reads. */
  attributes: string[];
  /** Those of `Surface` that the engine takes, with their types. */
  members: Record<string, string>;
  moves: boolean;
  discards: boolean;
  readsLight: boolean;
  readsPicture: boolean;
  vertex?: string;
  fragment: string;
}

export interface State {
  blend: 'replace' | 'alpha' | 'add' | 'multiply' | 'max';
  cull: 'none' | 'back' | 'front' | 'material';
  depth: 'visible' | 'hidden' | 'always';
  /** Toward the eye. */
  bias: number;
  writesColor: boolean;
  writesDepth: boolean;
  stencil?: 'none' | 'mark' | 'inside' | 'outside' | 'once';
  through?: boolean;
  edges?: 'none' | 'polygons' | 'triangles';
}

export interface Draw {
  code: string;
  state: State;
  /** Whether the engine adds its own light of that kind. */
  direct: boolean;
  ambient: boolean;
}

export interface MaterialData {
  /** The first draw of each is the object itself. */
  materials: (Tuned & { draws: Draw[] })[];
  images: Images;
}

export type Condition = { parameter: string; holds: boolean; oneOf?: string[] };

export interface Step {
  /** `shape` fills the targets' buffer, `coat` goes into the objects' own materials, and `objects` draws them again. */
  kind: 'shape' | 'coat' | 'objects' | 'screen';
  objects: 'targets' | 'others' | 'all';
  /** A buffer, or empty for the picture. */
  into: string;
  when: Condition[];
  /** It paints only in the tiles that the buffer `limnNearTiles` marks. */
  staysNear: boolean;
  state: State;
  cases: { when: Condition[]; set: Partial<State> }[];
  /** `mask` is the targets' buffer. With `shapes` that is drawn even if everything is a target. */
  needs: ('depth' | 'color' | 'blur' | 'mask' | 'shapes' | 'normals' | 'smooth')[];
  code: string;
}

export interface EffectData extends Tuned {
  enabled: Value;
  /** It named some targets. */
  listed: boolean;
  /** An overlay keeps its exact colors. */
  stage: 'early' | 'main' | 'overlay';
  /** Pixels from the silhouette, times the parameter `reachBy` if it names one. */
  reach: number;
  reachBy: string;
  /** Their divisors. */
  buffers: Record<string, number>;
  steps: Step[];
}

export interface LookData {
  duration: number;
  /** In the order of drawing. */
  effects: EffectData[];
  images: Images;
}

/** A node of the glTF, by its extra `limn`, and one of its primitives. */
export type Part = [number, number];

export interface SceneData {
  /** The first is the project's own. */
  cameras: { name: string; node: number; values: Values }[];
  lamps: { node: number; values: Values }[];
  aims: Record<string, { targets: Part[] | null; exclude: Part[] }>;
  morphs: { node: number; weights: number[] }[];
  light: Values;
  center: number[];
  radius: number;
}
