// The fraction of some points above the surface that lie behind nothing near. They are spread as a matte surface gathers
// light, and differently in each pixel of a square of four by four.
const int taps = 10;

void main() {
    vec2 texel = floor(limnCanvas);
    float stored = limnStoredAt(texel);
    vec3 here = limnSolidAt(texel, stored), normal = limnSolidNormalAt(texel);
    float farthest = limnOcclusionPixels * limn.pixelScale;
    float radius = min(limn.occlusionRadius, farthest * pixelSize(here));
    float rank = limnBayer(ivec2(texel + limn.regionOrigin));
    vec3 side = unit(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 axes = mat3(side, cross(normal, side), normal);
    const mat2 goldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 around = vec2(cos(6.2831853 * rank), sin(6.2831853 * rank));
    float blocked = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        float out2 = (float(tap) + fract(7.0 * rank)) / float(taps), along = fract(0.7548777 * float(tap) + 3.0 * rank);
        vec3 point = here + axes * vec3(around * sqrt(out2), sqrt(1.0 - out2)) * (radius * mix(0.08, 1.0, along));
        around = goldenTurn * around;
        vec2 there = floor(texel + clamp(toPixel(point) - limn.regionOrigin - texel, -farthest, farthest));
        there = clamp(there, vec2(0.0), limn.regionSize - 1.0);
        float storedThere = limnStoredAt(there);
        vec3 seen = limnSolidAt(there, storedThere), toSeen = seen - here;
        float apart = length(toSeen);
        // A surface does not shade itself, and one far in front of the point need not reach back to it.
        bool hides = storedThere < 1.0 && dot(seen - point, limn.forward) < 0.0 && dot(toSeen, normal) > 0.1 * apart;
        blocked += hides ? clamp(2.0 - apart / radius, 0.0, 1.0) : 0.0;
    }
    limnOpen = stored < 1.0 ? 1.0 - blocked / float(taps) : 1.0;
}
