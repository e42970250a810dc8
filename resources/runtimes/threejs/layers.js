// Puts exported code into the shaders of three.js's materials.
import * as THREE from 'three';
/** @import {Shader, Source, State, Uniforms} from './types.js' */

// `limnTraits` holds the bits of `traitsOf`.
const VERTEX_HEAD = `#ifndef LIMN_HOST
#define LIMN_HOST
struct HostVertex { vec3 world, rest, normal, smoothNormal; vec4 tangent, uvs, color, edges; mat4 toWorld; };
uniform int limnTraits;
attribute vec3 limnSmoothNormal;
attribute vec4 limnEdges;
#endif
`;

// Each name that three.js may declare itself, with the macros under which it does.
const OPTIONAL = { uv1: ['vec2', 'defined(USE_UV1)'], tangent: ['vec4', 'defined(USE_TANGENT)'], color: ['vec4', 'defined(USE_COLOR) || defined(USE_COLOR_ALPHA)'] };

const POSE_NORMALS = `{
  vec3 objectNormal = normal, objectTangent = host.tangent.xyz;
  #include <morphnormal_vertex>
  #include <skinnormal_vertex>
  #ifdef USE_SKINNING
  host.smoothNormal = mat3(skinMatrix) * host.smoothNormal;
  host.tangent.xyz = mat3(skinMatrix) * host.tangent.xyz;
  #endif
  host.normal = objectNormal;
}`;

/**
 * @param {string} code
 * @param {string} chunk
 * @param {string} before
 * @param {string} after
 */
export function around(code, chunk, before, after = '') {
  return code.replace(`#include <${chunk}>`, (line) => `${before}\n${line}\n${after}\n`);
}

/**
 * Puts `head` before `main`, and runs `tail` after it.
 * @param {string} code
 * @param {string} head
 * @param {string} tail
 */
export function aroundMain(code, head, tail = '') {
  const inner = `limnMain${code.length}`;
  const headed = code.replace(/\bvoid\s+(main|limnMain\d+)\s*\(/, (start) => `\n${head}\n${start}`);
  if (!tail) return headed;
  return `${headed.replace(/\bvoid\s+main\s*\(/, `void ${inner}(`)}\nvoid main() {\n${inner}();\n${tail}\n}\n`;
}

/**
 * Runs the source's vertex function on what the material's own code has made of the vertex.
 * @param {Shader} shader
 * @param {Source} source
 * @param {Uniforms} uniforms
 */
export function addVertexCode(shader, { prefix, vertex, attributes, moves }, uniforms) {
  const code = shader.vertexShader;
  const isUsual = code.includes('#include <project_vertex>');
  const wanted = Object.entries(OPTIONAL).filter(([name]) => attributes.includes(name === 'uv1' ? 'uvs' : name));
  const declared = wanted.map(([name, [type, test]]) => (new RegExp(`\\b(attribute|in)\\s+\\w+\\s+${name}\\b`).test(code) ? '' : `#if !(${test})\nattribute ${type} ${name};\n#endif\n`));
  const reads = {
    uv1: 'if ((limnTraits & 4) != 0) host.uvs.zw = uv1;',
    tangent: 'if ((limnTraits & 8) != 0) host.tangent = tangent;',
    color: `#if defined(USE_COLOR) && !defined(USE_COLOR_ALPHA)
      if ((limnTraits & 2) != 0) host.color.rgb = color.rgb;
      #else
      if ((limnTraits & 2) != 0) host.color = color;
      #endif
      #ifdef USE_INSTANCING_COLOR
      host.color.rgb *= instanceColor.rgb;
      #endif`,
  };
  const call = `{
    HostVertex host = HostVertex(vec3(0.0), position, normal, vec3(0.0), vec4(0.0), uv.xyxy, vec4(1.0), limnEdges, modelMatrix);
    if ((limnTraits & 16) != 0) host.smoothNormal = limnSmoothNormal;
    ${wanted.map(([name]) => reads[/** @type {keyof reads} */ (name)]).join('\n')}
    if ((limnTraits & 1) != 0) host.uvs.yw = 1.0 - host.uvs.yw;
    #ifdef USE_INSTANCING
    host.toWorld *= instanceMatrix;
    #endif
    ${isUsual && code.includes('<batching_vertex>') ? '#ifdef USE_BATCHING\nhost.toWorld *= batchingMatrix;\n#endif' : ''}
    ${isUsual && code.includes('<skinbase_vertex>') ? POSE_NORMALS : ''}
    if (host.smoothNormal == vec3(0.0)) host.smoothNormal = host.normal;
    vec4 placed = ${isUsual ? 'host.toWorld * vec4(transformed, 1.0)' : 'inverse(projectionMatrix * viewMatrix) * gl_Position'};
    host.world = placed.xyz / placed.w;
    vec3 moved = ${prefix}limnVertex(host);
    ${!moves ? '' : isUsual ? 'transformed += inverse(mat3(host.toWorld)) * moved;' : 'gl_Position += projectionMatrix * viewMatrix * vec4(moved, 0.0);'}
  }`;
  const head = VERTEX_HEAD + declared.join('') + vertex;
  shader.vertexShader = isUsual ? aroundMain(around(code, 'project_vertex', call), head) : aroundMain(code, head, call);
  shader.uniforms = { ...shader.uniforms, ...uniforms };
}

// Each is the color's two factors, then alpha's.
/** @type {Record<State['blend'], THREE.BlendingDstFactor[]>} */
const FACTORS = {
  replace: [THREE.OneFactor, THREE.ZeroFactor, THREE.OneFactor, THREE.ZeroFactor],
  alpha: [THREE.SrcAlphaFactor, THREE.OneMinusSrcAlphaFactor, THREE.OneFactor, THREE.OneMinusSrcAlphaFactor],
  add: [THREE.SrcAlphaFactor, THREE.OneFactor, THREE.ZeroFactor, THREE.OneFactor],
  multiply: [THREE.DstColorFactor, THREE.ZeroFactor, THREE.ZeroFactor, THREE.OneFactor],
  max: [THREE.OneFactor, THREE.OneFactor, THREE.OneFactor, THREE.OneFactor],
};

/**
 * As properties of a material.
 * @param {State} state
 */
export function settingsOf({ blend, cull, depth, bias, writesColor, writesDepth, through, stencil = 'none' }) {
  const [blendSrc, blendDst, blendSrcAlpha, blendDstAlpha] = FACTORS[blend];
  return {
    ...(cull !== 'material' && { side: { none: THREE.DoubleSide, back: THREE.FrontSide, front: THREE.BackSide }[cull] }),
    blending: blend === 'replace' ? THREE.NoBlending : THREE.CustomBlending,
    blendEquation: blend === 'max' ? THREE.MaxEquation : THREE.AddEquation,
    blendEquationAlpha: null,
    blendSrc, blendDst, blendSrcAlpha, blendDstAlpha,
    depthTest: depth !== 'always' && !through,
    depthFunc: depth === 'hidden' ? THREE.GreaterDepth : THREE.LessEqualDepth,
    depthWrite: writesDepth,
    colorWrite: writesColor,
    polygonOffset: bias !== 0,
    polygonOffsetFactor: -bias,
    polygonOffsetUnits: -bias,
    stencilWrite: stencil !== 'none',
    stencilRef: 1,
    stencilFunc: stencil === 'mark' ? THREE.AlwaysStencilFunc : stencil === 'inside' ? THREE.EqualStencilFunc : THREE.NotEqualStencilFunc,
    stencilZPass: stencil === 'mark' || stencil === 'once' ? THREE.ReplaceStencilOp : THREE.KeepStencilOp,
  };
}
