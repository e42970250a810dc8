#pragma effect 1
// Car paint: metal flakes under a clear coat, in a color that deepens toward the rim.

#include "limn/hash.glsl"
#include "limn/masks.glsl"
#include "limn/normals.glsl"
#include "limn/space.glsl"

uniform float size = 0.87;                      // @range(0.01, 4) @power(2) @fit(1) Across a hundred flakes
uniform vec3 faceColor = vec3(0.95, 0.3, 0.06); // @color Where it faces the eye
uniform vec3 edgeColor = vec3(0.55, 0.02, 0.2); // @color Where it turns away
uniform float sparkle = 0.5;                    // @range(0, 1) How far the flakes are tilted
uniform float varnish = 1.0;                    // @range(0, 1) The clear coat
uniform bool sticks = false;                    // The pattern moves with the object

#pragma surface paint
void paint(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, 0.01 * size, sticks);
    vec3 flake = cellColor(rotateAboutAxis(place, vec3(1.0, 2.0, 3.0), 40.0), 1.0) - 0.5;
    // Flakes that are smaller than a pixel would flicker, so they become roughness.
    float resolved = 1.0 - softStep(length(fwidth(place)), 3.0, 4.0);
    s.color = mix(faceColor, edgeColor, fresnelMask(f, f.normal, 1.2)) * (1.0 + 0.6 * sparkle * resolved * flake.x);
    s.metallic = 0.7;
    s.roughness = mix(0.45, 0.33, resolved);
    s.normal = tiltNormal(f.normal, flake, 0.45 * sparkle * resolved);
    s.clearcoat = varnish;
    s.clearcoatRoughness = 0.04;
}
