// What Godot gives. The export turns every texture read upside down.
uniform sampler2D limnSceneDepth, limnSceneColor;

vec4 hostSceneColor(vec2 uv, float level) { return vec4(limnFromEngine(textureLod(limnSceneColor, uv, level).rgb), 1.0); }

#ifdef LIMN_MATERIAL
uniform float limnSeconds;

float hostTime() { return limnSeconds < 0.0 ? TIME : limnSeconds; }
mat4 hostCamera() { return INV_VIEW_MATRIX; }
vec2 hostPlanes() { return limnPlanes(INV_PROJECTION_MATRIX); }
vec2 hostSize() { return VIEWPORT_SIZE; }
float hostPixelSpan() { return 2.0 / (abs(PROJECTION_MATRIX[1].y) * VIEWPORT_SIZE.y); }
float hostPixelScale() { return 1.0; }
bool hostOrthographic() { return PROJECTION_MATRIX[3].w > 0.5; }

// Only light() knows the game's sun, and nothing its ambient light, so the entries set these as they go.
vec3 limnSunDirection = projectSunDirection;
vec3 limnSunColor = projectSunColor;
float limnSunShadow = 1.0;
vec3 limnAmbient = 0.5 * (projectSky + projectGround);

vec3 hostSunDirection() { return limnSunDirection; }
vec3 hostSunColor() { return limnSunColor; }
float hostSunShadow() { return limnSunShadow; }
vec3 hostAmbient(vec3 normal) { return limnAmbient; }

float hostSceneDepth(vec2 uv) {
    float stored = textureLod(limnSceneDepth, uv, 0.0).r;
    return stored > LIMN_SKY ? limnDepthOf(stored) : 1e30;
}
#else
uniform sampler2D limnTargetDepth, limnTargets, limnTargetNormals;
uniform float limnGlassDepth; // of targets that write none

float hostSceneDepth(vec2 uv) {
    vec4 texel = textureLod(limnSceneDepth, uv, 0.0);
    if (LIMN_PACKED_DEPTH) return texel.r > 0.125 ? limnUnpackDepth(texel.rgb) : 1e30;
    return texel.r > LIMN_SKY ? limnDepthOf(texel.r) : 1e30;
}

float hostTargetDepth(vec2 uv) {
    vec4 texel = textureLod(limnTargetDepth, uv, 0.0);
    if (texel.a < 0.1) return 1e30;
    return texel.r > 0.125 ? limnUnpackDepth(texel.rgb) : limnGlassDepth;
}

bool hostIsCovered(vec2 uv) { return textureLod(limnTargets, uv, 0.0).a > 0.1; }

vec3 hostTargetNormal(vec2 uv) {
    vec4 texel = textureLod(limnTargetNormals, uv, 0.0);
    return unit(2.0 * texel.rgb - texel.a);
}
#endif
