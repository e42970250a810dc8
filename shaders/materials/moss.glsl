#pragma effect 1
// Gray stone, with cushions of moss that favor its top.

#include "limn/color.glsl"
#include "limn/masks.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"

uniform float size = 0.3;                        // @range(0.01, 2) @power(2) @fit(0.35) Of a patch
uniform float growth = 0.5;                      // @range(0, 1) How much is overgrown
uniform sampler2D mossColors;                    // @gradient(#1a2a0c, 0.5 #456118, #8fa23a) From the roots to the tips
uniform vec3 stoneColor = vec3(0.5, 0.49, 0.46); // @color Of the bare stone
uniform bool sticks = false;                     // The pattern moves with the object

#pragma surface mossy
void mossy(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    float stone = fractalNoise(place + 9.0, 1.6, 5, 0.6);
    float patches = fractalNoise(place, 1.1, 4, 0.6);
    vec3 tufts = colorNoise(place, 26.0);
    float cover = patches + 0.18 * f.normal.y + 0.08 * tufts.x + growth - 1.1;
    float moss = softStep(cover, 0.0, 0.05);
    float cushion = softStep(cover, 0.04, 0.2);
    vec3 green = readGradient(mossColors, 0.3 * cushion + 0.45 * tufts.y + 0.9 * (stone - 0.4));
    vec3 gray = stoneColor * (0.2 + 1.6 * stone) * (1.0 - 0.6 * rangeMask(cover, -0.05, 0.1, 0.1));
    vec3 relief = normalFromHeight(f, f.normal, stone + 0.5 * cushion, 0.1 * size);
    s.color = mix(gray, green, moss);
    s.roughness = mix(0.7, 1.0, moss);
    s.normal = tiltNormal(relief, tufts - 0.5, 0.9 * moss);
    s.sheenColor = 0.6 * green * moss;
    s.sheenRoughness = 0.5;
}
