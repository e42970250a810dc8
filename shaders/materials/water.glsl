#pragma effect 1
// Rippling water that bends what is under it, darkens with depth, and foams at the shore.

#include "limn/masks.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/vertex.glsl"

uniform float size = 0.26;                          // @range(0.01, 4) @power(2) @fit(0.3) The length of a wave. The other lengths count in waves
uniform float speed = 0.3;                          // @range(0, 2) Waves a second
uniform float ripples = 0.7;                        // @range(0, 2) How much the waves tilt the surface
uniform float swell = 0.0;                          // @range(0, 0.2) How far they lift the vertices of a dense mesh
uniform vec3 shallowColor = vec3(0.62, 0.97, 0.98); // @color Tints what is under shallow water
uniform vec3 deepColor = vec3(0.0, 0.3, 0.48);      // @color Of deep water
uniform float clarity = 0.8;                        // @range(0.02, 4) @power(2) How far one sees into it
uniform float refraction = 0.4;                     // @range(0, 1) How much it bends what is under it
uniform vec3 foamColor = vec3(0.96, 0.98, 1.0);     // @group(Foam) @color Of the foam
uniform float foamDepth = 0.12;                     // @group(Foam) @range(0, 0.5) The depth at which the shore's foam ends
uniform float whitecaps = 0.3;                      // @group(Foam) @range(0, 1) Streaks of foam on open water

void heave(inout Vertex v) {
    Wave wave = oceanWaves(v.world, size, swell * size, speed * limn.time);
    v.world = v.world + wave.offset;
}

#pragma surface water vertex(heave)
void water(Fragment f, inout Surface s) {
    float time = speed * limn.time;
    vec3 place = patternPosition(f, size, false);
    Wave wave = oceanWaves(place, 1.0, 0.05, time);
    vec3 chop = colorNoise(place + 3.0 * wave.offset + vec3(-0.4, 0.3, 0.1) * time, 3.5) - 0.5;
    vec3 fine = colorNoise(place + 0.15 * chop + vec3(0.2, -0.3, 0.3) * time, 11.0) - 0.5;
    vec3 tilt = vec3(wave.normal.x, 0.0, wave.normal.z) + 0.6 * chop + 0.25 * fine;

    float behind = distanceBehind(f);
    float murk = 1.0 - exp(-behind / max(clarity * size, 1e-6));
    float shore = 1.0 - saturate(depthBelow(f) / max(foamDepth * size, 1e-6));
    float lace = ridgedNoise(place + 0.2 * chop - vec3(0.1 * time), 5.0, 3, 0.7);
    float crests = softStep(0.7 * chop.y + 9.0 * wave.offset.y, 0.1, 0.8);
    float foam = softStep(max(shore * (1.0 + chop.x), whitecaps * crests) + 0.6 * lace * lace, 0.85, 0.45);

    vec3 body = mix(shallowColor, mix(deepColor, shallowColor, 0.12 * crests * lace + 0.06 * crests), murk);
    s.color = mix(body, foamColor, foam);
    s.roughness = mix(0.14, 0.7, foam);
    s.normal = tiltNormal(f.normal, tilt, ripples);
    s.ior = 1.33;
    s.transmission = (1.0 - murk) * (1.0 - foam);
    s.thickness = refraction * min(behind, size) / max(f.scale, 1e-6);
}
