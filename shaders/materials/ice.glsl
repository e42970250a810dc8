#pragma effect 1
// Thick blue ice, with cracks at two depths and frost on top.

#include "limn/masks.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/voronoi.glsl"

uniform float size = 0.35;                       // @range(0.01, 2) @power(2) @fit(0.4) From one crack to the next
uniform vec3 deepColor = vec3(0.05, 0.33, 0.55); // @color Far inside
uniform vec3 paleColor = vec3(0.6, 0.87, 0.96);  // @color Of the cracks, and of the rim
uniform float cracks = 0.8;                      // @range(0, 1) Their strength
uniform float frost = 0.4;                       // @range(0, 1) How much of it is frosted
uniform bool sticks = false;                     // The pattern moves with the object

#pragma surface ice
void ice(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    vec3 inward = refract(-f.toEye, f.normal, 0.76);
    vec3 wobble = colorNoise(place, 4.0) - 0.5;
    float toCrack = voronoiEdge(place + 0.03 * wobble, 1.0, 1.0);
    float deepCrack = safePower(ridgedNoise(place + 0.5 * inward, 1.2, 3, 0.55), 7.0);
    float clouds = fractalNoise(place + 0.2 * inward, 1.5, 5, 0.85);
    float pale = cracks * (exp(-90.0 * toCrack) + 0.35 * exp(-7.0 * toCrack) * clouds + 0.3 * deepCrack) + fresnelMask(f, f.normal, 2.5);
    float frosted = softStep(0.5 * clouds + 0.3 * f.normal.y + frost - 0.3 * toCrack, 0.9, 0.5);
    vec3 body = mix(deepColor * (0.4 + 1.2 * clouds), paleColor, saturate(pale));
    s.color = mix(body, vec3(0.85, 0.93, 1.0), frosted);
    s.roughness = mix(0.07, 0.6, frosted);
    s.normal = tiltNormal(f.normal, wobble, 0.15);
    s.emission = 0.15 * body;
}
