// What three.js gives. resources/runtimes/threejs defines the lights, and fills the uniforms.
#ifdef LIMN_MATERIAL
float hostSceneDepth(vec2 uv) { return 1e30; }
#else
uniform sampler2D limnSceneDepth, limnSceneColor, limnTargetDepth, limnTargets;
uniform float limnDepthMode; // 1 if it is reversed, 2 if logarithmic

float limnReadDepth(sampler2D depths, vec2 uv) {
    float stored = textureLod(depths, uv, 0.0).r;
    float fromFar = limnDepthMode == 1.0 ? stored : 1.0 - stored;
    if (fromFar == 0.0) return 1e30;
    return limnDepthMode == 2.0 ? pow(hostPlanes().y + 1.0, stored) - 1.0 : limnDepthOf(fromFar);
}

float hostSceneDepth(vec2 uv) { return limnReadDepth(limnSceneDepth, uv); }
vec4 hostSceneColor(vec2 uv, float level) { return textureLod(limnSceneColor, uv, level); }
float hostTargetDepth(vec2 uv) { return limnReadDepth(limnTargetDepth, uv); }
bool hostIsCovered(vec2 uv) { return textureLod(limnTargets, uv, 0.0).a > 0.125; }

vec3 hostTargetNormal(vec2 uv) {
    vec4 texel = textureLod(limnTargets, uv, 0.0);
    return unit(2.0 * texel.rgb - texel.a);
}
#endif
