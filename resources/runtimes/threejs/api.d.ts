import type * as THREE from 'three';
import type { Pass } from 'three/addons/postprocessing/Pass.js';

export type Ease = 'linear' | 'step' | 'smooth' | [number, number, number, number];
/** A value, or keys that stand for it. */
export type Keyable<T> = T | { keys: { time: number; value: T; ease?: Ease }[] };
/** `#rrggbb`, `#rrggbbaa`, or sRGB numbers from 0 to 1. */
export type Color = string | number[] | THREE.Color;
export type Vector = number[] | THREE.Vector2 | THREE.Vector3 | THREE.Vector4;
/** A string names an image that the export holds. */
export type Image = THREE.Texture | string | null;
export type Ramp<T> = { at: number; value: T; ease?: Ease }[] | Image;

export interface Parameter {
  name: string;
  label: string;
  group?: string;
  tooltip?: string;
  type: 'float' | 'vec2' | 'vec3' | 'vec4' | 'int' | 'bool' | 'texture';
  meaning: string;
  range?: number[];
  step?: number;
  choices?: string[];
  hidden?: boolean;
}

export interface Effect<Values> {
  enabled: Keyable<boolean>;
  /** Each with all below it. An inner list counts as one target, and null means everything. */
  targets: (THREE.Object3D | THREE.Object3D[])[] | null;
  exclude: THREE.Object3D[];
  readonly values: Values;
  readonly parameters: readonly Parameter[];
}

/** By their names in the project. */
export interface Effects {
  // effects
}

type Camera = THREE.PerspectiveCamera | THREE.OrthographicCamera;

export class Look {
  private constructor();
  static load(renderer: THREE.WebGLRenderer): Promise<Look>;

  readonly effects: Effects;
  /** Of the project's timeline, in seconds. */
  readonly duration: number;
  /** Four samples a pixel. It starts as the renderer's own setting. */
  antialias: boolean;

  /** Builds the project's scene, and aims the effects as the project does. `target` is what the camera looks at. */
  loadScene(): Promise<{ scene: THREE.Scene; camera: Camera; target: THREE.Vector3 }>;
  /** In place of `renderer.render`. */
  render(scene: THREE.Object3D, camera: Camera, seconds?: number): void;
  /** In place of the `RenderPass` of an `EffectComposer`. Its `seconds` follow the composer's clock. */
  createPass(scene: THREE.Object3D, camera: Camera): Pass & { scene: THREE.Object3D; camera: Camera; seconds: number };
  /** Frees all that it holds on the GPU. */
  dispose(): void;
}
