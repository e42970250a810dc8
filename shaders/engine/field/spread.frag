// Gives each pixel the best seed of the four coarse points around it.
uniform usampler2DRect limnCorners;
out uint seed;

void main() {
    Search search = startSearch(ivec2(limnCanvas), limnFarReach);
    ivec2 square = (search.from + limnCoarse / 2) >> 2;
    uvec4 found = limnAt(limnCorners, square);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 offset = square * limnCoarse + limnSeedOffset(found[corner]) - search.from;
        uint info = found[corner] & 255u;
#ifdef LIMN_SEPARATE
        offerLinked(search, offset, info != 0u ? limnAt(limnLinks, inField(search.from + offset)) : uvec4(0u));
#else
        offer(search, offset, info);
#endif
    }
    seed = search.seed;
}
