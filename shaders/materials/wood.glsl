#pragma effect 1
// Varnished wood, cut from a trunk that lies along x.

#include "limn/color.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"

uniform float size = 0.52;    // @range(0.01, 4) @power(2) @fit(0.6) Across ten rings
uniform sampler2D ringColors; // @gradient(#c98f52, 0.55 #b3733a, 0.85 #74401c, #c98f52) Through one year's growth
uniform float figure = 0.5;   // @range(0, 2) How much the rings wander
uniform float pores = 0.5;    // @range(0, 1) Fine dark streaks along the grain
uniform float varnish = 0.6;  // @range(0, 1) A clear coat
uniform bool sticks = false;  // The pattern moves with the object

#pragma surface wood
void wood(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks);
    vec3 stretched = place * vec3(0.2, 1.0, 1.0);
    vec3 bent = warpPosition(stretched, 2.0, 0.25 * figure);
    float years = 10.0 * length(bent.yz + vec2(0.3, 0.6) + 0.5 * bent.x);
    float uneven = years + 1.2 * gradientNoise(vec2(years, 0.5), 0.6) + 0.25 * gradientNoise(stretched, 24.0);
    float blur = saturate(1.5 * fwidth(uneven));
    vec3 rings = mix(readGradient(ringColors, fract(uneven)), readGradient(ringColors, 0.6), blur);
    float streaks = softStep(valueNoise(place * vec3(0.04, 1.0, 1.0), 110.0), 0.7, 0.4);
    s.color = rings * (1.0 - 0.6 * pores * streaks) * (0.75 + 0.5 * gradientNoise(stretched, 3.0));
    s.roughness = 0.5 + 0.2 * streaks;
    s.clearcoat = varnish;
    s.clearcoatRoughness = 0.15;
}
