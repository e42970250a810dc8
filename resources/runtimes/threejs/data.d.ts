// An export writes these into look.js.
import type { LookData, SceneData } from './types.js';

export const lookData: LookData;
export const shaderSources: { vertex: string; fragment: string }[];
export function fetchScene(): Promise<SceneData>;
