#pragma effect 1
// The model's own colours under drifting cloud shadows.

#include "limn/noise.glsl"
#include "limn/surface.glsl"

#pragma pass shade draw(surface) twoSided(twoSided)
vec4 shade(Fragment f) {
    float clear = smoothstep(0.4, 0.6, cloudNoise(f.world + vec3(limn.time, 0.0, 0.0)));
    vec3 sun = sunLight(f) * max(dot(f.normal, limn.sunDirection), 0.0) * clear;
    return vec4(baseColor(f).rgb * (sun + ambientLight(f.normal)), 1.0);
}
