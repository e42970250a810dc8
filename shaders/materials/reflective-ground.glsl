#pragma effect 1
// A flat, polished ground that mirrors what stands on it, and can fade into the background.

#include "limn/lobes.glsl"

uniform vec3 color = vec3(0.2, 0.21, 0.24); // @color Base color
uniform float reflectance = 0.2;            // @range(0, 1) How much it mirrors when seen from above; 1 is a mirror
uniform float roughness = 0.1;              // @range(0, 1) Blurs the reflection
uniform float fade = 0.0;                   // @range(0, 1) The fraction of the way to its middle over which it fades out

float reflectedShare(Fragment f) { return mirrored(vec3(reflectance), 1.0, roughness, max(dot(f.normal, f.toEye), 0.0)).x; }

#pragma surface polish ambient(mirror) unless(fade)
#pragma surface polish ambient(mirror) when(fade) blend(cover)
void polish(Fragment f, inout Surface s) {
    s.color = color * (1.0 - reflectance);
    s.roughness = roughness;
    if (fade > 0.0) s.alpha = smoothstep(0.0, fade, 1.0 - length(2.0 * f.uv - 1.0));
}

vec3 mirror(Fragment f, Surface s) {
    vec4 objects = reflectedScene(f, 0.25 * limn.size.y * roughness * roughness);
    vec3 environment = reflectedLight(reflect(-f.toEye, f.normal), roughness);
    return mix(color * ambientLight(f.normal) * ambientOcclusion(f), objects.rgb + (1.0 - objects.a) * environment, reflectedShare(f));
}
