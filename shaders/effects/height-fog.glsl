#pragma effect 1
// Mist that lies low: full at one height, gone at another.

#include "limn/noise.glsl"

uniform vec4 color = vec4(0.78, 0.84, 0.92, 1.0); // @color Color of the fog
uniform float start = 0.0;                        // @range(-5, 10) @height @fit(-0.15) The fog has its full density here
uniform float end = 1.0;                          // @range(-5, 10) @height @fit(0.5) The fog is gone here
uniform float density = 0.9;                      // @range(0, 2) @added(0.5) Strength at the start height
uniform float sky = 0.0;                          // @range(0, 1) How much of it the background takes
uniform float falloff = 0.0;                      // @group(Distance) @range(0, 50) The air is clear at the eye, and two thirds foggy this far off; 0 is off
uniform float noiseAmount = 0.0;                  // @group(Noise) @range(0, 1) Breaks the fog into banks
uniform float noiseSize = 2.0;                    // @group(Noise) @when(noiseAmount) @range(0.1, 10) @fit(0.8) Size of a bank
uniform vec3 drift = vec3(0.3, 0.0, 0.1);         // @group(Noise) @when(noiseAmount) How far the banks move in a second

float amountAt(Fragment f, float y) {
    float amount = start == end ? shareAbove(-y, -end) * float(density > 0.0) : clamp((end - y) / (end - start) * density, 0.0, 1.0);
    if (falloff > 0.0)
        amount *= 1.0 - exp(-distance(f.world, limn.eye) / falloff);
    return amount;
}

float heightInBanks(Fragment f) {
    float bank = cloudNoise((f.world - drift * limn.time) / max(noiseSize, 1e-6)) * 2.0 - 1.0;
    return f.world.y + bank * noiseAmount * max(abs(end - start), 0.25 * noiseSize);
}

vec4 fogAt(Fragment f, float y) {
    float amount = amountAt(f, y);
    return vec4(color.rgb, color.a * (isSky(f.pixel) ? clamp(sky, 0.0, 1.0) : isSolidTarget(f.pixel) ? amount : 0.0));
}

#pragma pass even draw(screen) samples(edges) unless(noiseAmount)
vec4 even(Fragment f) { return fogAt(f, f.world.y); }

#pragma pass banks draw(screen) samples(edges) when(noiseAmount)
vec4 banks(Fragment f) { return fogAt(f, heightInBanks(f)); }

#pragma pass onTransparent draw(glass)
vec4 onTransparent(Fragment f) { return vec4(color.rgb, color.a * amountAt(f, noiseAmount != 0.0 ? heightInBanks(f) : f.world.y)); }
