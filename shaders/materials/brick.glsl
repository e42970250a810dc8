#pragma effect 1
// A weathered brick wall. It needs no UVs.

#include "limn/color.glsl"
#include "limn/patterns.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/triplanar.glsl"

uniform float size = 0.1;                          // @range(0.01, 1) @power(2) @fit(0.12) The height of a row
uniform float aspect = 2.4;                        // @range(1, 6) A brick's length, in rows
uniform sampler2D brickColors;                     // @gradient(#6e3024, 0.4 #a04630, 0.8 #b5623e, #c48a62) Each brick takes one of these
uniform vec3 mortarColor = vec3(0.72, 0.69, 0.63); // @color Of the joints
uniform float mortar = 0.13;                       // @range(0, 0.5) Their width, in rows
uniform float wear = 0.5;                          // @range(0, 1) Chips and stains

#pragma surface wall
void wall(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, false);
    float grit = fractalNoise(place, 2.0, 4, 0.7);
    vec3 wallward = f.normal * vec3(1.0, 0.3, 1.0); // rows stay level on all but a floor
    vec2 uv = boxUv(warpPosition(place, 3.0, 0.05 * wear), wallward);
    Tile brick = brickPattern(uv, 1.0, aspect, mortar, 0.5);
    float stains = mix(1.0, 2.0 * gradientNoise(place, 0.3), wear);
    float height = softStep(brick.edge, 0.02, 0.14) + wear * grit;
    s.color = mix(mortarColor, readGradient(brickColors, brick.id), brick.mask) * (0.5 + grit) * min(stains, 1.1);
    s.roughness = 0.9;
    s.normal = normalFromHeight(f, f.normal, height, 0.07 * size);
    s.occlusion = mix(0.6, 1.0, brick.mask);
}
