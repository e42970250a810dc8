#pragma effect 1
// Plates of dark crust that drift on molten rock.

#include "limn/color.glsl"
#include "limn/normals.glsl"
#include "limn/procedural.glsl"
#include "limn/space.glsl"
#include "limn/voronoi.glsl"

uniform float size = 0.26;                        // @range(0.01, 2) @power(2) @fit(0.3) Of a plate of crust
uniform float melt = 0.5;                         // @range(0, 1) How much of the crust has melted
uniform float speed = 0.1;                        // @range(0, 1) Plates a second
uniform sampler2D heatColors;                     // @gradient(#000000, 0.2 #4a0500, 0.5 #d92b00, 0.8 #ff8a0d, #ffe070) From cold to hot
uniform float glow = 1.6;                         // @range(0, 8) Above 1 it can bloom
uniform vec3 crustColor = vec3(0.17, 0.15, 0.15); // @color Of the cold rock
uniform bool sticks = false;                      // The pattern moves with the object

#pragma surface lava
void lava(Fragment f, inout Surface s) {
    vec3 place = patternPosition(f, size, sticks) + vec3(0.0, speed * limn.time, 0.0);
    vec3 swirl = colorNoise(place - vec3(0.5 * speed * limn.time), 0.9);
    vec3 grain = colorNoise(place + 0.4 * swirl, 6.0);
    vec3 grit = colorNoise(place + 0.1 * grain, 19.0);
    float toCrack = voronoiEdge(place + 0.5 * swirl + 0.07 * grain, 1.0, 1.0);
    float crackWidth = 0.02 + melt * swirl.x * swirl.x;
    float molten = exp(-toCrack / abs(0.4 * crackWidth));
    float heat = molten * (0.55 + 0.5 * swirl.x + 0.2 * grit.y - 0.1) + 0.1 * melt * grain.z * grit.z;
    float height = (1.0 - molten) * (1.0 + 0.5 * grain.x + 0.25 * grit.x);
    s.color = crustColor * (1.0 - molten) * (0.3 + 1.4 * grit.y * grain.y);
    s.roughness = 0.6;
    s.specular = 0.5;
    s.normal = normalFromHeight(f, f.normal, height, 0.08 * size);
    s.emission = readGradient(heatColors, heat) * glow;
}
