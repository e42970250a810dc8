#pragma effect 1
// The model as it is, with snow on whatever faces up.

#include "limn/masks.glsl"
#include "limn/model.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"

uniform float size = 0.22;                      // @group(Snow) @range(0.01, 2) @power(2) @fit(0.25) Of a drift
uniform float snowAngle = 62.0;                 // @group(Snow) @range(0, 180) The steepest slope that holds snow, in degrees
uniform float ragged = 0.6;                     // @group(Snow) @range(0, 1) Breaks up the snow's edge
uniform vec3 snowColor = vec3(0.9, 0.93, 0.98); // @group(Snow) @color Of the snow
uniform float wetness = 0.5;                    // @group(Snow) @range(0, 1) Darkens what the snow leaves bare
uniform bool sticks = false;                    // @group(Snow) The pattern moves with the object

#pragma surface snowy
void snowy(Fragment f, inout Surface s) {
    s = modelSurface(f);
    vec3 place = patternPosition(f, size, sticks);
    float drifts = fractalNoise(place, 1.0, 4, 0.55);
    float limit = snowAngle + 110.0 * ragged * (drifts - 0.5);
    float snow = slopeMask(s.normal + f.normal, limit, 5.0);
    float depth = slopeMask(f.normal, limit - 5.0, 45.0);
    vec3 powder = colorNoise(place, 22.0) - 0.5;
    vec3 lumps = normalFromHeight(f, f.normal, depth + 1.5 * gradientNoise(place, 1.5), 0.09 * size);
    s.color = mix(s.color * (1.0 - wetness), snowColor, snow);
    s.metallic = s.metallic * (1.0 - snow);
    s.roughness = mix(s.roughness, 0.6, snow);
    s.normal = mix(s.normal, tiltNormal(lumps, powder, 0.25), snow);
    s.emission = s.emission * (1.0 - snow);
}
