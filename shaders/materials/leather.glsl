#pragma effect 1
// Pebbled leather, paler where it is worn.

#include "limn/math.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/voronoi.glsl"

uniform float size = 0.35;                      // @range(0.01, 2) @power(2) @fit(0.4) Across ten pebbles of the grain
uniform vec3 hideColor = vec3(0.4, 0.16, 0.09); // @color Of new leather
uniform vec3 wornColor = vec3(0.66, 0.38, 0.2); // @color Where it is rubbed
uniform float wear = 0.5;                       // @range(0, 1) How much is rubbed
uniform float grain = 0.6;                      // @range(0, 2) The depth of the creases
uniform bool sticks = false;                    // The pattern moves with the object

#pragma surface leather
void leather(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    Voronoi pebble = voronoi(place, 10.0, 1.0);
    float raised = softStep(pebble.second - pebble.nearest, 0.1, 0.5);
    float rubbed = softStep(fractalNoise(place, 1.2, 4, 0.6) + 0.5 * wear, 0.85, 0.6);
    s.color = mix(hideColor, wornColor, rubbed) * (0.65 + 0.35 * raised);
    s.roughness = 0.6 - 0.2 * raised;
    s.normal = normalFromHeight(f, f.normal, raised, 0.01 * size * grain);
}
