#pragma effect 1
// Hand-made hexagonal tiles under an uneven glaze. It needs no UVs.

#include "limn/color.glsl"
#include "limn/patterns.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/triplanar.glsl"

uniform float size = 0.16;                        // @range(0.01, 1) @power(2) @fit(0.18) Across a tile
uniform sampler2D glazeColors;                    // @gradient(#0a4a5c, 0.5 #12857f, 0.85 #5cbfa8, #d6e8d4) Each tile takes one of these
uniform vec3 groutColor = vec3(0.85, 0.82, 0.75); // @color Of the joints
uniform float grout = 0.07;                       // @range(0, 0.3) Their width, in tiles
uniform float uneven = 0.5;                       // @range(0, 1) Ripples in the glaze

#pragma surface tiles
void tiles(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, false);
    Tile tile = hexagonPattern(boxUv(place, f.normal), 1.0, grout);
    vec3 ripples = colorNoise(place + 40.0 * tile.id, 2.5) - 0.5;
    float bevel = softStep(tile.edge, 0.02, 0.14);
    vec3 glaze = readGradient(glazeColors, tile.id + 0.2 * ripples.x) * (0.6 + 0.4 * bevel);
    s.color = mix(groutColor, glaze, tile.mask);
    s.roughness = mix(0.9, 0.1, tile.mask);
    s.normal = tiltNormal(normalFromHeight(f, f.normal, bevel, 0.035 * size), ripples, 0.3 * uneven);
    s.occlusion = mix(0.7, 1.0, tile.mask);
}
