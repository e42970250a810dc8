#pragma effect 1
// Painted steel, chipped to the metal and eaten by rust.

#include "limn/color.glsl"
#include "limn/layers.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"

uniform float size = 0.35;                        // @range(0.01, 2) @power(2) @fit(0.4) Of a patch of rust
uniform float age = 0.5;                          // @range(0, 1) How much has rusted
uniform vec3 paintColor = vec3(0.16, 0.52, 0.52); // @color Of what is left of the paint
uniform sampler2D rustColors;                     // @gradient(#2e1810, 0.5 #7a3a1a, #c4732e) From old rust to fresh
uniform bool sticks = false;                      // The pattern moves with the object

#pragma surface rusty
void rusty(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    float decay = fractalNoise(place, 1.2, 5, 0.65) + age - 1.0;
    float pits = fractalNoise(place + 4.0, 9.0, 3, 0.7);
    float chipped = softStep(decay, 0.0, 0.012);
    float rusted = softStep(decay + 0.15 * (pits - 0.5), 0.02, 0.03);
    float runs = softStep(decay + 0.25 * valueNoise(place * vec3(1.0, 0.08, 1.0), 14.0), 0.13, 0.25);
    vec3 normal = normalFromHeight(f, f.normal, rusted * pits - 0.4 * chipped, 0.025 * size);
    vec3 stained = mix(paintColor, readGradient(rustColors, 0.7), 0.6 * runs);
    Surface paint = makeSurface(f, stained, 0.0, 0.3 + 0.3 * runs, normal, vec3(0.0));
    Surface steel = makeSurface(f, vec3(0.55), 1.0, 0.35, normal, vec3(0.0));
    Surface rust = makeSurface(f, readGradient(rustColors, 1.5 * pits - 1.6 * decay), 0.0, 0.9, normal, vec3(0.0));
    s = mixSurfaces(paint, mixSurfaces(steel, rust, rusted), chipped);
}
