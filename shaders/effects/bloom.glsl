#pragma effect 1
// A glow around whatever is brighter than the threshold.

uniform float threshold = 1.0;  // @range(0, 4) Only light above this glows; white is 1
uniform float intensity = 0.8;  // @range(0, 4) Strength of the glow
uniform float radius = 40.0;    // @range(4, 120) @pixels How far the glow spreads
uniform vec3 tint = vec3(1.0);  // @color Multiplies the glow

#pragma buffer bright divisor(2)
#pragma buffer small divisor(4)
#pragma buffer across divisor(4)
#pragma buffer tight divisor(4)
#pragma buffer wideAcross divisor(8)
#pragma buffer wide divisor(8)

vec4 blurred(sampler2D source, vec2 pixel, vec2 reach) {
    vec4 sum = vec4(0.0);
    for (int tap = -6; tap <= 6; ++tap)
        sum += vec4(bufferColor(source, pixel + reach * float(tap) / 6.0).rgb, 1.0) * exp(-float(tap * tap) / 12.0);
    return sum / sum.a;
}

#pragma pass pick draw(screen) into(bright)
vec4 pick(Fragment f) {
    vec3 light = clamp(sceneColor(f.pixel).rgb, 0.0, 100.0);
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    bool counts = targetsEverything() || isTarget(f.pixel);
    return vec4(counts ? light * max(peak - max(threshold, 0.0), 0.0) / peak : vec3(0.0), 1.0);
}

#pragma pass shrink draw(screen) into(small)
vec4 shrink(Fragment f) { return bufferColor(bright, f.pixel); }

#pragma pass blurAcross draw(screen) into(across) reach(radius / 3, 0)
vec4 blurAcross(Fragment f) { return blurred(small, f.pixel, vec2(radius / 3.0, 0.0)); }

#pragma pass blurUp draw(screen) into(tight) reach(0, radius / 3)
vec4 blurUp(Fragment f) { return blurred(across, f.pixel, vec2(0.0, radius / 3.0)); }

#pragma pass widenAcross draw(screen) into(wideAcross) reach(radius, 0)
vec4 widenAcross(Fragment f) { return blurred(tight, f.pixel, vec2(radius, 0.0)); }

#pragma pass widenUp draw(screen) into(wide) reach(0, radius)
vec4 widenUp(Fragment f) { return blurred(wideAcross, f.pixel, vec2(0.0, radius)); }

#pragma pass glow draw(screen) blend(add)
vec4 glow(Fragment f) {
    return vec4((bufferColor(tight, f.pixel).rgb + bufferColor(wide, f.pixel).rgb) * 0.5 * intensity * tint, 1.0);
}
