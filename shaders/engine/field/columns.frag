// Packs a tile's column of pixels into bits: its seeds in the low half, its wholly covered pixels in the high.
// Neighboring fragments read neighboring pixels, which a GPU needs in order to be quick.

out uint bits;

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
    ivec2 first = ivec2(limnCanvas) * ivec2(1, limnTile);
    uint found = 0u;
    int row = 0;
    do
        found |= bitsOf(first + ivec2(0, row)) << uint(row);
    while (++row < limnTile);
    bits = found;
}
