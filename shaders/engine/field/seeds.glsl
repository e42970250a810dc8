// Shared by the passes of the silhouette's distance field; core/graph/DistanceField.h tells how they fit together.
//
// Fetches cost the most, so a texel holds a band of four rows. Loops test at their end, because a software
// driver runs the body once more after a test at the start has failed.
uniform usampler2DRect limnBits; // for each row of a tile: its seeds in the low half, its wholly covered pixels in the high
uniform vec4 limnTargetTiles; // the corners of those that may hold seeds
#define limnFieldSize ivec2(limnPassValues.xy)
#define limnNearReach limnPassValues.w // of the exact search, in pixels
#define limnFarReach int(limnPassValues.z)
const ivec4 limnBandRows = ivec4(0, 1, 2, 3);

// The targets' buffers stop at their edge, where a silhouette must not.
ivec2 inField(ivec2 texel) { return clamp(texel, ivec2(0), limnFieldSize - 1); }
ivec2 coarsePixel(ivec2 point) { return inField(point * limnCoarse + limnCoarse / 2); }
int lastBand() { return (limnFieldSize.y - 1) >> 2; }
float depthAt(ivec2 texel, int which) { return limnFetch(limnTargetDepth, texel, which).x; }
int groupAt(ivec2 texel, int which) { return limnGroupOf(limnFetch(limnTargetIds, texel, which).x); }
uvec4 seedBits(int column, int band) { return limnAt(limnBits, ivec2(column, band)) & 0xffffu; }

// GLSL 3.30 has no bit scan, but a float's exponent is one. Both give -127 for no bits.
ivec4 highestBit(uvec4 bits) { return (floatBitsToInt(vec4(ivec4(bits))) >> 23) - 127; }
ivec4 lowestBit(uvec4 bits) { return highestBit(bits & (~bits + 1u)); }

// Pixels from x to the nearest seeds in each row of the band, at least `gap` to its left and to its right.
// 4095 where there is none.
void seedsBeside(int x, int gap, int band, int reach, out ivec4 left, out ivec4 right) {
    int lastColumn = (limnFieldSize.x - 1) >> limnTileShift;
    ivec2 columns = ivec2(x - gap, x + gap) >> limnTileShift;
    uvec2 masks = uvec2((2u << uint((x - gap) & (limnTile - 1))) - 1u, 0xffffu << uint((x + gap) & (limnTile - 1)));
    left = right = ivec4(4095);
    int searched = 0;
    do {
        uvec4 before = seedBits(max(columns.x, 0), band) & (columns.x >= 0 ? masks.x : 0u);
        uvec4 after = seedBits(min(columns.y, lastColumn), band) & (columns.y <= lastColumn ? masks.y : 0u);
        left = min(left, x - columns.x * limnTile - highestBit(before) + 4095 * ivec4(equal(before, uvec4(0u))));
        right = min(right, columns.y * limnTile + lowestBit(after) - x + 4300 * ivec4(equal(after, uvec4(0u))));
        columns += ivec2(-1, 1);
        masks = uvec2(0xffffu);
#ifndef LIMN_SEPARATE
        reach = all(lessThanEqual(min(left, right), ivec4(searched))) ? 0 : reach;
#endif
        searched += limnTile;
    } while (searched - limnTile < reach);
}

// For a seed: the fraction of it that the group covers (any group for 0), and whether that is hidden.
uint infoAt(ivec2 texel, int group) {
    int covered = 0, front = 0;
    float nearest = 1.0;
    for (int which = 0; which < limnSamples; ++which) {
        float depth = depthAt(texel, which);
        bool counts = limnSamples == 1 || (depth < 1.0 && (group == 0 || groupAt(texel, which) == group));
        covered += int(counts);
        front = counts && depth < nearest ? which : front;
        nearest = counts ? min(nearest, depth) : nearest;
    }
#ifdef LIMN_OTHERS
    bool hidden = limnHidden(clamp(texel - limnMargin, ivec2(0), limnFieldSize - 2 * limnMargin - 1), front, nearest);
#else
    bool hidden = false;
#endif
    return limnSeedInfo(float(covered) / float(limnSamples), hidden);
}

#ifdef LIMN_SEPARATE
// For each pixel. x: its info if it is a seed, then the distances to the next seeds left and right as 12 bits each.
// y: the group whose edge it is. z: the group beyond that edge. w: the bits of the edge's depth.
uniform usampler2DRect limnLinks;

// The most that a surface's stored depth is taken to change from one pixel to the next: it is then seen at 7 degrees.
float steepestStep(float depth) {
    return 8.0 * mix(limnDepthOfAPixel().x, limnDepthOfAPixel().y, depth);
}
#endif

// The best seed so far for one pixel.
struct Search {
    ivec2 from;
    float distance;
    uint seed;
#ifdef LIMN_SEPARATE
    uint group; // of the farthest thing in the pixel, which a line may cover
    float depth;
    float steepest;
#endif
};

Search startSearch(ivec2 from, int reach) {
    Search search;
    search.from = from;
    search.distance = float(reach) + 0.5;
    search.seed = 0u;
#ifdef LIMN_SEPARATE
    int back = 0;
    for (int which = 1; which < limnSamples; ++which)
        back = depthAt(from, which) > depthAt(from, back) ? which : back;
    uvec4 link = limnAt(limnLinks, from);
    uint group = uint(groupAt(from, back)), covered = link.x & 127u;
    search.group = group == link.y && covered > 0u && covered < 64u ? link.z : group; // where two touch, depth cannot tell
    search.depth = depthAt(from, back);
    search.steepest = steepestStep(search.depth);
#endif
    return search;
}

void offer(inout Search search, ivec2 offset, uint info) {
    float distance = limnSeedDistance(offset, info);
    search.seed = distance < search.distance ? limnPackSeed(offset, info) : search.seed;
    search.distance = min(distance, search.distance);
}

#ifdef LIMN_SEPARATE
// Only the edge of another target that stands in front counts. A larger target beyond the edge may come toward the
// eye, as a floor does before a box, and still takes the whole width.
void offerLinked(inout Search search, ivec2 offset, uvec4 link) {
    float rise = link.z == search.group ? search.steepest * (length(vec2(offset)) + 1.0) : 0.0;
    bool inFront = uintBitsToFloat(link.w) < search.depth + (link.y > search.group ? rise + limnSameDepth : -limnSameDepth);
    offer(search, offset, link.y != search.group && (inFront || search.group == 0u) ? link.x & 255u : 0u);
}

ivec2 linksOf(uvec4 link) {
    ivec2 steps = ivec2(link.x >> 8 & 4095u, link.x >> 20);
    return steps + 8192 * ivec2(equal(steps, ivec2(0)));
}

void searchRow(inout Search search, int dy) {
    int y = search.from.y + dy;
    if (y < 0 || y >= limnFieldSize.y)
        return;
    uvec4 link = limnAt(limnLinks, ivec2(search.from.x, y));
    offerLinked(search, ivec2(0, dy), link);
    for (ivec2 next = linksOf(link); length(vec2(min(next.x, next.y), dy)) - 0.5 < search.distance;) {
        bool left = next.x < next.y;
        ivec2 offset = ivec2(left ? -next.x : next.y, dy);
        link = limnAt(limnLinks, search.from + offset);
        offerLinked(search, offset, link);
        next += linksOf(link) * ivec2(left, !left);
    }
}

// `column` is the pixel's in limnRows. This one is for a long reach, and stops as soon as it can.
void searchOutward(inout Search search, int column, int reach) {
    searchRow(search, 0);
    for (int dy = 1; dy <= reach && float(dy) - 0.5 < search.distance; ++dy) {
        searchRow(search, -dy);
        searchRow(search, dy);
    }
}

void searchNear(inout Search search, uint needs) { searchOutward(search, search.from.x, int(limnNearReach)); }
#else
uniform usampler2DRect limnRows; // the nearest seed within each row of the band

void searchBand(inout Search search, int column, int band) {
    uvec4 rows = limnAt(limnRows, ivec2(column, band));
    ivec4 dy = 4 * band - search.from.y + limnBandRows;
    vec4 across = vec4(ivec4(rows >> 20) - 2048), along = vec4(dy);
    vec4 distances = sqrt(across * across + along * along) + 0.5 - vec4(ivec4(rows & 127u)) / 64.0;
    for (int row = 0; row < 4; ++row) {
        bool better = distances[row] < search.distance;
        search.seed = better ? rows[row] + uint(dy[row] << 8) : search.seed;
        search.distance = better ? distances[row] : search.distance;
    }
}

// The rows were worked out only beside the targets.
void searchOutward(inout Search search, int column, int reach) {
    ivec2 bands = min(4 * ivec2(limnTargetTiles.yw) - ivec2(0, 1), lastBand());
    int own = clamp(search.from.y >> 2, bands.x, bands.y), step = 0;
    int skipped = abs(own - (search.from.y >> 2));
    searchBand(search, column, own);
    do {
        ++step;
        searchBand(search, column, max(own - step, bands.x));
        searchBand(search, column, min(own + step, bands.y));
    } while (4 * (step + skipped) < reach && float(4 * (step + skipped)) + 0.5 < search.distance);
}

// The rows were worked out only in the bands that the tile's needs name.
void searchNear(inout Search search, uint needs) {
    ivec2 bands = (search.from.y >> limnTileShift << 2) - 4 + ivec2(needs >> 8 & 255u, needs >> 16);
    int band = clamp((search.from.y - int(limnNearReach)) >> 2, bands.x, bands.y);
    int last = min((search.from.y + int(limnNearReach)) >> 2, bands.y);
    do
        searchBand(search, search.from.x, band);
    while (++band <= last);
}
#endif
