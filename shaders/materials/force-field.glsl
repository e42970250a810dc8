#pragma effect 1
// A shield of glowing hexagons: bright at its rim, and where it meets the ground.

#include "limn/masks.glsl"
#include "limn/patterns.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/triplanar.glsl"

uniform float size = 0.1;                       // @range(0.01, 1) @power(2) @fit(0.12) Of a hexagon
uniform vec3 glowColor = vec3(0.15, 0.65, 1.0); // @color Of its light
uniform float glow = 1.5;                       // @range(0, 8) Above 1 it can bloom
uniform float rim = 1.0;                        // @range(0, 4) Brightness where it turns away
uniform float contact = 2.0;                    // @range(0, 4) How far the glow reaches from what it meets, in hexagons
uniform float speed = 0.4;                      // @range(0, 2) Pulses a second

#pragma surface shield lit(false) twoSided(true)
void shield(Fragment f, inout Surface s) {
    float time = speed * limn.time;
    vec3 place = patternPosition(f, size, false);
    Tile cell = hexagonPattern(boxUv(place, f.normal), 1.0, 0.07);
    float lines = 1.0 - cell.mask + 0.25 * exp(-12.0 * abs(cell.edge));
    float flicker = safePower(sineWave(cell.id + time), 24.0);
    float pulse = safePower(sineWave(0.12 * place.y - time), 4.0);
    float energy = gradientNoise(place + vec3(0.0, -2.0 * time, 0.0), 0.35);
    float pattern = lines * (0.2 + pulse) * energy + 0.08 * flicker + 0.04;
    float edge = rim * fresnelMask(f, f.normal, 3.5);
    float meeting = safePower(intersectionMask(f, contact * size), 3.0);
    float side = mix(0.25, 1.0, float(f.front));
    s.color = vec3(0.0);
    s.emission = mix(glowColor, vec3(1.0), 0.5 * meeting * meeting) * glow;
    s.alpha = saturate(side * (1.5 * pattern + edge) + meeting);
}
