// The mean over the search's pattern, of the pixels that lie in this one's plane.
uniform sampler2DRect limnGrainy;

void main() {
    vec2 texel = floor(limnCanvas);
    float stored = limnStoredAt(texel);
    vec3 here = limnSolidAt(texel, stored), normal = limnSolidNormalAt(texel);
    float slack = 3.0 * pixelSize(here);
    vec2 sum = vec2(limnAt(limnGrainy, texel).x, 1.0) * 1e-3;
    for (int tap = 0; tap < 16; ++tap) {
        vec2 there = clamp(texel + vec2(tap & 3, tap >> 2) - 2.0, vec2(0.0), limn.regionSize - 1.0);
        float storedThere = limnStoredAt(there);
        bool beside = storedThere < 1.0 && abs(dot(limnSolidAt(there, storedThere) - here, normal)) < slack;
        sum += beside ? vec2(limnAt(limnGrainy, there).x, 1.0) : vec2(0.0);
    }
    limnOpen = stored < 1.0 ? pow(max(sum.x / sum.y, 1e-6), limn.occlusion) : 1.0;
}
