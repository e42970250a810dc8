// Shared by the passes of the silhouette's distance field; renderer/DistanceField.h tells how they fit together.
uniform usampler2D limnBits;  // a row of a tile: its seeds in the low half, its wholly covered pixels in the high
uniform ivec2 limnFieldSize;
uniform int limnReach;        // of this pass, in pixels
const int limnCoarse = 4;     // pixels between the points of the coarse field

// The targets' buffers stop at their edge, where a silhouette must not.
ivec2 inField(ivec2 texel) { return clamp(texel, ivec2(0), limnFieldSize - 1); }
float depthAt(ivec2 texel, int which) { return limnFetch(limnTargetDepth, texel, which).x; }
int groupAt(ivec2 texel, int which) { return limnGroupOf(limnFetch(limnTargetIds, texel, which).x); }
uint seedBits(int column, int y) { return texelFetch(limnBits, ivec2(column, y), 0).x & 0xffffu; }

// GLSL 3.30 has no bit scan, but a float's exponent is one. Both give -127 for no bits.
int highestBit(uint bits) { return (floatBitsToInt(float(bits)) >> 23) - 127; }
int lowestBit(uint bits) { return highestBit(bits & (~bits + 1u)); }

// Pixels to the nearest seed in the row: to the left from `left` on, and to the right from `right` on, both
// measured from x. More than the reach where there is none.
ivec2 seedsBeside(int x, int left, int right, int y) {
    int lastColumn = (limnFieldSize.x - 1) / limnTile;
    ivec2 columns = ivec2(left, right) >> 4;
    uvec2 masks = uvec2((2u << uint(left & 15)) - 1u, 0xffffu << uint(right & 15));
    ivec2 found = ivec2(4095);
    for (int step = 0; step <= (limnReach + limnTile - 1) / limnTile; ++step) {
        uint before = columns.x >= 0 ? seedBits(max(columns.x, 0), y) & masks.x : 0u;
        uint after = columns.y <= lastColumn ? seedBits(min(columns.y, lastColumn), y) & masks.y : 0u;
        found.x = min(found.x, before != 0u ? x - columns.x * limnTile - highestBit(before) : 4095);
        found.y = min(found.y, after != 0u ? columns.y * limnTile + lowestBit(after) - x : 4095);
        columns += ivec2(-1, 1);
        masks = uvec2(0xffffu);
#ifndef LIMN_SEPARATE
        if (min(found.x, found.y) <= step * limnTile)
            break;
#endif
    }
    return found;
}

// The share of the pixel that the group covers (any group for 0), and whether most of that is hidden.
uint infoAt(ivec2 texel, int group) {
    ivec2 inScene = clamp(texel - limnMargin, ivec2(0), ivec2(limn.regionSize) - 1);
    int covered = 0, hidden = 0;
    for (int which = 0; which < limnSamples; ++which) {
        float depth = depthAt(texel, which);
        bool counts = depth < 1.0 && (group == 0 || groupAt(texel, which) == group);
        covered += int(counts);
        hidden += int(counts && limnHidden(inScene, which, depth));
    }
    return limnSeedInfo(float(covered) / float(limnSamples), 2 * hidden > covered);
}

// The best seed so far for one pixel.
struct Search {
    ivec2 from;
    float distance;
    uint seed;
#ifdef LIMN_SEPARATE
    float group; // of the farthest thing in the pixel, which a line may cover
    float depth;
#endif
};

Search startSearch(ivec2 from) {
    Search search;
    search.from = from;
    search.distance = float(limnReach) + 1.0;
    search.seed = 0u;
#ifdef LIMN_SEPARATE
    int back = 0;
    for (int which = 1; which < limnSamples; ++which)
        back = depthAt(from, which) > depthAt(from, back) ? which : back;
    search.group = float(groupAt(from, back));
    search.depth = depthAt(from, back);
#endif
    return search;
}

void offer(inout Search search, ivec2 offset, uint info) {
    float distance = limnSeedDistance(offset, info);
    search.seed = distance < search.distance ? limnPackSeed(offset, info) : search.seed;
    search.distance = min(distance, search.distance);
}

#ifdef LIMN_SEPARATE
// For each pixel: the distances to the next seeds left and right as 12 bits each, its own info if it is a seed,
// and its nearest group and depth.
uniform sampler2D limnLinks;

// Only the edge of another target that stands in front counts. Of two at one depth, the later is in front.
void offerLinked(inout Search search, ivec2 offset, vec4 link) {
    bool inFront = link.w < search.depth - 2e-7 || (link.w < search.depth + 2e-7 && link.z > search.group);
    offer(search, offset, link.z != search.group && (inFront || search.group == 0.0) ? uint(link.y) : 0u);
}

ivec2 linksOf(vec4 link) {
    ivec2 steps = ivec2(int(link.x) & 4095, int(link.x) >> 12);
    return steps + 8192 * ivec2(equal(steps, ivec2(0)));
}

void searchRow(inout Search search, int column, int dy) {
    int y = search.from.y + dy;
    if (y < 0 || y >= limnFieldSize.y)
        return;
    vec4 link = texelFetch(limnLinks, ivec2(search.from.x, y), 0);
    offerLinked(search, ivec2(0, dy), link);
    for (ivec2 next = linksOf(link); length(vec2(min(next.x, next.y), dy)) - 0.5 < search.distance;) {
        bool left = next.x < next.y;
        ivec2 offset = ivec2(left ? -next.x : next.y, dy);
        link = texelFetch(limnLinks, search.from + offset, 0);
        offerLinked(search, offset, link);
        next += linksOf(link) * ivec2(left, !left);
    }
}
#else
uniform usampler2D limnRows; // the nearest seed within each pixel's row

void searchRow(inout Search search, int column, int dy) {
    // A row beyond the edge repeats the last one, farther off, and so never wins.
    uint row = texelFetch(limnRows, ivec2(column, clamp(search.from.y + dy, 0, limnFieldSize.y - 1)), 0).x;
    offer(search, ivec2(limnSeedOffset(row).x, dy), row & 255u);
}
#endif

void searchRows(inout Search search, int column, int reach) {
    searchRow(search, column, 0);
    for (int dy = 1; dy <= reach && float(dy) - 0.5 < search.distance; ++dy) {
        searchRow(search, column, -dy);
        searchRow(search, column, dy);
    }
}
