// Packs a tile's band of pixels into bits.
out uvec4 bits;

uint bitsOf(ivec2 pixel) {
    ivec2 texel = inField(pixel);
    float nearest = depthAt(texel, 0), farthest = nearest;
    for (int which = 1; which < limnSamples; ++which) {
        float depth = depthAt(texel, which);
        nearest = min(nearest, depth);
        farthest = max(farthest, depth);
    }
#ifdef LIMN_SEPARATE
    // Lines also run inside, so the seeds are the pixels where groups meet, and no tile counts as covered.
    int group = groupAt(texel, 0);
    bool meets = false;
    for (int which = 1; which < limnSamples; ++which)
        meets = meets || groupAt(texel, which) != group;
    for (int side = 0; side < 4; ++side)
        meets = meets || groupAt(inField(texel + ivec2(side == 0, side == 1) - ivec2(side == 2, side == 3)), 0) != group;
    return uint(nearest < 1.0 && meets && texel == pixel);
#else
    return uint(nearest < 1.0 && texel == pixel) | uint(farthest < 1.0) << 16;
#endif
}

void main() {
    ivec2 first = ivec2(limnCanvas) * ivec2(limnTile, 4);
    uvec4 found = uvec4(0u);
    int index = 0;
    do {
        uint own = bitsOf(first + ivec2(index & (limnTile - 1), index >> limnTileShift)) << uint(index & (limnTile - 1));
        found |= uvec4(equal(ivec4(index >> limnTileShift), limnBandRows)) * own;
    } while (++index < 4 * limnTile);
    bits = found;
}
