#pragma effect 1
// Rounded stones, bedded in earth.

#include "limn/color.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/voronoi.glsl"

uniform float size = 0.19;                        // @range(0.01, 2) @power(2) @fit(0.22) Of a stone
uniform sampler2D stoneColors;                    // @gradient(#5c6068, 0.4 #8c8a86, 0.7 #a3937c, #b8b4ab) Each stone takes one of these
uniform vec3 earthColor = vec3(0.25, 0.22, 0.16); // @color Between the stones
uniform float gap = 0.08;                         // @range(0, 0.4) Its width, in stones
uniform float wetness = 0.3;                      // @range(0, 1) Makes the stones shine
uniform bool sticks = false;                      // The pattern moves with the object

#pragma surface cobbles
void cobbles(Fragment f, inout Surface s) {
    vec3 place = warpPosition(patternPosition(f, size, sticks), 2.0, 0.06);
    Voronoi stone = voronoi(place, 1.0, 0.9);
    float inside = stone.second - stone.nearest - gap * (0.4 + stone.nearest * stone.nearest * 1.5);
    float grit = fractalNoise(place + stone.id, 4.0, 3, 0.7);
    float isStone = softStep(inside, 0.0, 0.05);
    float dome = 1.0 - exp(-6.0 * max(inside, 0.0));
    s.color = mix(earthColor, readGradient(stoneColors, stone.id) * (0.6 + 0.4 * dome), isStone) * (0.55 + 0.9 * grit);
    s.roughness = mix(1.0, 0.8 - 0.7 * wetness, isStone);
    s.normal = normalFromHeight(f, f.normal, dome + 0.12 * grit, 0.16 * size);
    s.occlusion = 0.5 + 0.5 * dome;
}
