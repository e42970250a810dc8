#pragma effect 1
// Polished marble with wandering veins.

#include "limn/math.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"

uniform float size = 0.43;                        // @range(0.01, 4) @power(2) @fit(0.5) From one large vein to the next
uniform vec3 stoneColor = vec3(0.9, 0.89, 0.87);  // @color Between the veins
uniform vec3 veinColor = vec3(0.24, 0.26, 0.3);   // @color Of the large veins
uniform vec3 threadColor = vec3(0.7, 0.56, 0.34); // @color Of the fine ones
uniform float veins = 0.6;                        // @range(0, 1) Their strength
uniform float polish = 0.88;                      // @range(0, 1) 1 is a mirror
uniform bool sticks = false;                      // The pattern moves with the object

#pragma surface marble
void marble(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    float turbulence = fractalNoise(place, 0.8, 6, 0.56);
    float nearVein = triangleWave(dot(place, vec3(1.1, 0.9, 0.4)) + 1.9 * turbulence);
    float swelling = softStep(valueNoise(place, 2.0), 0.45, 0.8);
    float vein = 0.6 * safePower(nearVein, mix(30.0, 6.0, swelling)) + 0.8 * safePower(nearVein, 2.0) * turbulence * swelling;
    float thread = safePower(ridgedNoise(place + 5.0, 1.1, 4, 0.5), 16.0);
    vec3 threaded = mix(stoneColor, threadColor, saturate(1.5 * veins * thread));
    s.color = mix(threaded, veinColor, saturate(1.5 * veins * vein));
    s.roughness = 1.0 - polish;
}
