// Decides what each tile needs, from the seeds around it. Bits 8 and 16 on hold the first and last band of the near
// seeds, counted from the tile below.
uniform usampler2DRect limnBoxes;
out uint needs;

uint boxAt(ivec2 tile) { return limnAt(limnBoxes, clamp(tile, ivec2(0), (limnFieldSize - 1) >> limnTileShift)).x; }
bool isCovered(ivec2 tile) { return boxAt(tile) >> 17 != 0u; }

void main() {
    ivec2 tile = ivec2(limnCanvas);
    int span = (limnFarReach + limnTile - 1) / limnTile;
    ivec4 held = min(ivec4(limnTargetTiles), (limnFieldSize.xyxy - 1) >> limnTileShift);
    ivec2 first = clamp(tile - span, held.xy, held.zw), last = clamp(tile + span, held.xy, held.zw);
    float nearest = 1e9;
    ivec2 nearRows = ivec2(2 * limnTile - 1, -limnTile);
    // One loop, since a software rasterizer limits the turns of nested ones all together.
    ivec2 other = first;
    do {
        uint box = limnAt(limnBoxes, other).x;
        ivec4 corners = ivec4(uvec4(box) >> uvec4(0u, 4u, 8u, 12u) & 15u) + ((other - tile) * limnTile).xyxy;
        vec2 gap = vec2(max(max(corners.xy - (limnTile - 1), -corners.zw), 0));
        float squared = box != 0u ? dot(gap, gap) : 1e9;
        nearest = min(nearest, squared);
        nearRows = squared <= limnNearReach * limnNearReach ? ivec2(min(nearRows.x, corners.y), max(nearRows.y, corners.w)) : nearRows;
        other = other.x < last.x ? other + ivec2(1, 0) : ivec2(first.x, other.y + 1);
    } while (other.y <= last.y);
    // A covered tile has no line, but the seeds of the tiles beside it may lie on its rim.
    bool buried = true;
    for (int i = 0; i < 9; ++i)
        buried = buried && isCovered(tile + ivec2(i % 3, i / 3) - 1);
    uint own = isCovered(tile) ? limnTileRim : limnTileLine | (nearest <= limnNearReach * limnNearReach ? limnTileNear : 0u);
    own |= boxAt(tile) != 0u ? limnTileEdge : 0u;
    uvec2 bands = uvec2(nearRows + limnTile) >> 2;
    needs = buried || nearest > float(limnFarReach * limnFarReach) ? 0u : own | bands.x << 8 | bands.y << 16;
}
