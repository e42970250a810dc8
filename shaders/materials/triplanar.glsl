#pragma effect 1
// Maps projected along the three axes, for a mesh with poor UVs or none. Until a color map is set, it shows layered rock.

#include "limn/color.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/triplanar.glsl"

uniform float size = 0.7;      // @range(0.01, 4) @power(2) @fit(0.8) Of one repeat of the maps
uniform float sharpness = 6.0; // @range(1, 32) Narrows the blends between the three sides
uniform vec3 tint = vec3(1.0); // @color Multiplies the color
uniform sampler2D tintMap;     // @label(Color map) @map(color) @multiplies(tint) Takes the rock's place
uniform float matt = 0.85;     // @label(Roughness) @range(0, 1) 0 is a mirror
uniform sampler2D mattMap;     // @label(Roughness map) @data @map(roughness) @channel(g) @multiplies(matt) Its green channel multiplies roughness
uniform float bumps = 1.0;     // @range(0, 2) Strength of the normal map, or of the rock's relief
uniform sampler2D bumpsMap;    // @label(Normal map) @data @empty(normal) @map(normal) @multiplies(bumps) In tangent space, green up
uniform sampler2D rockColors;  // @gradient(#4a3d36, 0.35 #85604a, 0.55 #ad8a68, 0.7 #8f7a68, #cfc0a5) The rock's layers

#pragma surface projected
void projected(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, false);
    float weathering = fractalNoise(place, 4.0, 5, 0.6);
    float layers = fractalNoise(place * vec3(0.3, 1.0, 0.3) + 0.1 * weathering, 4.0, 3, 0.6);
    float ledges = softStep(triangleWave(4.0 * layers), 0.5, 0.6);
    vec3 rock = readGradient(rockColors, adjustContrast(layers, 1.3)) * (0.35 + weathering + 0.2 * ledges);
    float mapped = float(hasTexture(tintMap));
    vec3 rockNormal = normalFromHeight(f, f.normal, 0.3 * ledges + weathering, 0.035 * size * bumps * (1.0 - mapped));
    s.color = tint * mix(rock, triplanarTexture(tintMap, place, f.normal, sharpness).rgb, mapped);
    s.roughness = matt * triplanarTexture(mattMap, place, f.normal, sharpness).g;
    s.normal = blendNormals(f, rockNormal, triplanarNormal(bumpsMap, place, f.normal, sharpness, bumps));
}
