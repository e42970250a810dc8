// What Godot's Forward+ renderer gives a shader.

const float PI = 3.14159265;
const float TAU = 6.28318531;
const float E = 2.71828183;
const bool OUTPUT_IS_SRGB = false;
const bool IN_SHADOW_PASS = false;
const float CLIP_SPACE_FAR = 0.0;

// Godot's v runs down, and Limn's up.
vec2 flipV(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }

// Its clip y runs down, and z from 1 at the near plane to 0.
mat4 godotProjection() { return mat4(1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, -0.5, 0.0, 0.0, 0.0, 0.5, 1.0) * limn.projection; }

// Under a scale that is the same along all axes, it is the object's own matrix.
mat3 godotNormalMatrix(mat3 basis) {
    vec3 scale = vec3(length(basis[0]), length(basis[1]), length(basis[2]));
    return distance(scale, scale.yzx) < 1e-3 * scale.x ? basis : transpose(inverse(basis));
}

// A point on a clip plane is kept just inside it.
vec3 godotClipToWorld(vec4 clip) {
    clip.z = abs(clip.z - 0.5 * clip.w) > 0.5 * abs(clip.w) ? clip.z : mix(clip.z, 0.5 * clip.w, 1e-3);
    vec4 point = inverse(godotProjection()) * clip;
    return (cameraMatrix() * vec4(point.xyz / point.w, 1.0)).xyz;
}

vec3 godotMappedNormal(vec3 texel, float depth, vec3 tangent, vec3 binormal, vec3 normal) {
    vec2 tilt = 2.0 * texel.xy - 1.0;
    return mix(normal, tangent * tilt.x + binormal * tilt.y + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.0)), depth);
}

// The index of refraction that reflects as much.
float godotSpecularAsIor(float specular) { return 2.0 / (1.0 - 0.4 * clamp(specular, 0.0, 2.0)) - 1.0; }

float godotAlphaNoise(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))); }

T godotDFdy(T x) { return -dFdy(x); }
T godotFma(T a, T b, T c) { return a * b + c; }

vec4 godotTexture(sampler2D map, vec2 uv) { return texture(map, flipV(uv)); }
vec4 godotTexture(sampler2D map, vec2 uv, float bias) { return texture(map, flipV(uv), bias); }
vec4 godotTexture(sampler2D map, vec3 at) { return texture(map, flipV(at.xy)); }
vec4 godotTextureLod(sampler2D map, vec2 uv, float level) { return textureLod(map, flipV(uv), level); }
vec4 godotTextureLod(sampler2D map, vec3 at, float level) { return textureLod(map, flipV(at.xy), level); }
vec4 godotTextureGrad(sampler2D map, vec2 uv, vec2 across, vec2 down) { return textureGrad(map, flipV(uv), across * vec2(1.0, -1.0), down * vec2(1.0, -1.0)); }
vec4 godotTextureProj(sampler2D map, vec3 at) { return texture(map, flipV(at.xy / at.z)); }
vec4 godotTextureProj(sampler2D map, vec4 at) { return texture(map, flipV(at.xy / at.w)); }
vec4 godotTexelFetch(sampler2D map, ivec2 texel, int level) { return texelFetch(map, ivec2(texel.x, textureSize(map, level).y - 1 - texel.y), level); }
ivec2 godotTextureSize(sampler2D map, int level) { return textureSize(map, level); }
vec4 godotCubeTexture(sampler2D map, vec3 direction, float level) { return textureLod(map, panoramaUv(direction), level); }
vec4 godotCubeTexture(sampler2D map, vec3 direction) { return godotCubeTexture(map, direction, 0.0); }

vec4 godotTexture(ScreenTexture screen, vec2 uv) { return vec4(sceneColor(flipV(uv) * limn.size).rgb, 1.0); }
vec4 godotTextureLod(ScreenTexture screen, vec2 uv, float level) { return vec4(blurredScene(flipV(uv) * limn.size, exp2(level + min(level, 1.0))).rgb, 1.0); }
vec4 godotTexture(ScreenTexture screen, vec2 uv, float bias) { return godotTextureLod(screen, uv, max(bias, 0.0)); }
vec4 godotTexelFetch(ScreenTexture screen, ivec2 texel, int level) { return godotTexture(screen, (vec2(texel) + 0.5) * exp2(float(level)) / limn.size); }
ivec2 godotTextureSize(ScreenTexture screen, int level) { return max(ivec2(limn.size) >> level, 1); }

vec4 godotTexture(DepthTexture depths, vec2 uv) { return vec4(reversedDepth(sceneDepth(flipV(uv) * limn.size)), 0.0, 0.0, 1.0); }
vec4 godotTexture(DepthTexture depths, vec2 uv, float bias) { return godotTexture(depths, uv); }
vec4 godotTextureLod(DepthTexture depths, vec2 uv, float level) { return godotTexture(depths, uv); }
vec4 godotTexelFetch(DepthTexture depths, ivec2 texel, int level) { return godotTexture(depths, (vec2(texel) + 0.5) / limn.size); }
ivec2 godotTextureSize(DepthTexture depths, int level) { return ivec2(limn.size); }

vec4 godotTexture(NormalTexture normals, vec2 uv) { return vec4(0.5 + 0.5 * (mat3(limn.view) * sceneNormal(flipV(uv) * limn.size)), 0.5); }
vec4 godotTextureLod(NormalTexture normals, vec2 uv, float level) { return godotTexture(normals, uv); }
vec4 godotTexelFetch(NormalTexture normals, ivec2 texel, int level) { return godotTexture(normals, (vec2(texel) + 0.5) / limn.size); }
ivec2 godotTextureSize(NormalTexture normals, int level) { return ivec2(limn.size); }
