// Each pixel's nearest seed: searched for near the silhouette, and farther out the best of four coarse points'.
uniform usampler2D limnCoarseField;
uniform int limnNearReach;
flat in uint vTile;
out uint seed;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Search search = startSearch(texel);
    for (int corner = 0; corner < (limnReach > limnNearReach ? 4 : 0); ++corner) {
        ivec2 point = clamp(((texel - limnCoarse / 2) >> 2) + ivec2(corner & 1, corner >> 1), ivec2(0), textureSize(limnCoarseField, 0) - 1);
        uint found = texelFetch(limnCoarseField, point, 0).x;
        ivec2 offset = inField(point * limnCoarse + limnCoarse / 2) + limnSeedOffset(found) - texel;
        offset = clamp(offset, -2047, 2047);
#ifdef LIMN_SEPARATE
        offerLinked(search, offset, found != 0u ? texelFetch(limnLinks, inField(texel + offset), 0) : vec4(0.0));
#else
        offer(search, offset, found & 255u);
#endif
    }
    searchRows(search, texel.x, (vTile & limnTileNear) != 0u ? limnNearReach : 0);
    seed = search.seed;
}
