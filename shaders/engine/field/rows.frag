// Finds the nearest seeds within each pixel's row.
#ifdef LIMN_SEPARATE
out vec4 link;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 steps = seedsBeside(texel.x, texel.x - 1, texel.x + 1, texel.y);
    steps *= ivec2(lessThan(steps, ivec2(4095)));
    int front = 0;
    for (int which = 1; which < limnSamples; ++which)
        front = depthAt(texel, which) < depthAt(texel, front) ? which : front;
    int group = groupAt(texel, front);
    bool isSeed = (seedBits(texel.x / limnTile, texel.y) >> uint(texel.x % limnTile) & 1u) != 0u;
    link = vec4(steps.x | steps.y << 12, isSeed ? infoAt(texel, group) : 0u, group, depthAt(texel, front));
}
#else
uniform int limnColumnStep; // 1, or limnCoarse for the columns of the coarse field
out uint row;

void main() {
    ivec2 texel = inField(ivec2(int(gl_FragCoord.x) * limnColumnStep + limnColumnStep / 2, gl_FragCoord.y));
    ivec2 steps = seedsBeside(texel.x, texel.x, texel.x, texel.y);
    ivec2 offset = ivec2(steps.x < steps.y ? -steps.x : steps.y, 0);
    uint info = infoAt(inField(texel + offset), 0);
    row = abs(offset.x) <= min(limnReach, 2047) ? limnPackSeed(offset, info) : 0u;
}
#endif
