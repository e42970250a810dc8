#pragma effect 1
// Burns holes in the targets. Outlines, shadows and picking follow them.

#include "limn/noise.glsl"

uniform float amount = 0.4;                       // @range(0, 1) 0 is whole, and 1 is gone
uniform float size = 0.25;                        // @range(0.01, 2) @fit(0.2) Size of the holes, in world units
uniform float speed = 0.0;                        // @range(-1, 1) How much the amount grows in a second
uniform vec4 edgeColor = vec4(1.0, 0.45, 0.1, 1.0); // @color Color of the burning edge
uniform float edgeWidth = 0.06;                   // @range(0, 0.5) Width of the edge, as a fraction of the amount
uniform float intensity = 3.0;                    // @range(0, 10) Brightness of the edge; above 1 it can bloom

float burnt() { return amount + speed * limn.time; }

// Above 0 where the surface is left.
float remaining(Fragment f) {
    return mix(0.001, 0.999, smoothstep(0.1, 0.9, cloudNoise(f.world / max(size, 1e-6)))) - burnt();
}

#pragma pass holes draw(coat) write(none)
vec4 holes(Fragment f) {
    if (remaining(f) < 0.0) discard;
    return vec4(0.0);
}

#pragma pass edge draw(targets) when(edgeWidth)
vec4 edge(Fragment f) {
    float heat = clamp(1.0 - remaining(f) / max(min(edgeWidth, burnt()), 1e-6), 0.0, 1.0);
    return vec4(edgeColor.rgb * intensity, edgeColor.a * heat * heat);
}
