// Packs a tile's row of pixels into bits.
out uint bits;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(limnTile, 1);
    bits = 0u;
    for (int i = 0; i < limnTile; ++i) {
        ivec2 texel = ivec2(min(first.x + i, limnFieldSize.x - 1), first.y);
        float nearest = depthAt(texel, 0), farthest = nearest;
#ifdef LIMN_MULTISAMPLE
        for (int which = 1; which < limnSamples; ++which) {
            float depth = depthAt(texel, which);
            nearest = min(nearest, depth);
            farthest = max(farthest, depth);
        }
#endif
#ifdef LIMN_SEPARATE
        // Lines also run inside, so the seeds are the pixels where groups meet, and no tile counts as covered.
        int group = groupAt(texel, 0);
        bool meets = false;
        for (int which = 1; which < limnSamples; ++which)
            meets = meets || groupAt(texel, which) != group;
        for (int side = 0; side < 4; ++side)
            meets = meets || groupAt(inField(texel + ivec2(side == 0, side == 1) - ivec2(side == 2, side == 3)), 0) != group;
        bits |= uint(nearest < 1.0 && meets && first.x + i < limnFieldSize.x) << uint(i);
#else
        bits |= (uint(nearest < 1.0 && first.x + i < limnFieldSize.x) | uint(farthest < 1.0) << 16) << uint(i);
#endif
    }
}
