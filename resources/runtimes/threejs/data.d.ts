// An export writes these into the modules that it joins.
import type { LookData, MaterialData, SceneData, Source } from './types.js';

export const materialData: MaterialData;
export const materialSources: Record<string, Source>;
export const lookData: LookData;
export const lookSources: Record<string, Source>;
export const sceneData: SceneData;
/** Of the files beside the module, by their names. */
export const urls: Record<string, string>;
export function importScene(): Promise<Pick<typeof import('./scene.js'), 'playScene'>>;

// The types of three.js's loaders name it.
declare global {
  type GPUCanvasContext = unknown;
}
