// Decides what each tile needs, from the seeds round it.
uniform usampler2D limnBoxes;
uniform vec4 limnTargetTiles; // the corners of those that may hold seeds
#define limnNearReach limnPassValues.w // of the exact search
out uint needs;

uint boxAt(ivec2 tile) { return texelFetch(limnBoxes, clamp(tile, ivec2(0), textureSize(limnBoxes, 0) - 1), 0).x; }
bool isCovered(ivec2 tile) { return boxAt(tile) >> 17 != 0u; }

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    int span = (limnReach + limnTile - 1) / limnTile;
    ivec4 held = min(ivec4(limnTargetTiles), textureSize(limnBoxes, 0).xyxy - 1);
    ivec2 first = clamp(tile - span, held.xy, held.zw), last = clamp(tile + span, held.xy, held.zw);
    float nearest = 1e9;
    // One loop, since a software rasteriser limits the turns of nested ones all together.
    ivec2 other = first;
    do {
        uint box = texelFetch(limnBoxes, other, 0).x;
        ivec4 corners = ivec4(uvec4(box) >> uvec4(0u, 4u, 8u, 12u) & 15u) + ((other - tile) * limnTile).xyxy;
        vec2 gap = vec2(max(max(corners.xy - (limnTile - 1), -corners.zw), 0));
        nearest = min(nearest, box != 0u ? dot(gap, gap) : 1e9);
        other = other.x < last.x ? other + ivec2(1, 0) : ivec2(first.x, other.y + 1);
    } while (other.y <= last.y);
    nearest = sqrt(nearest);
    // A covered tile has no line, but the seeds of the tiles beside it may lie on its rim.
    bool buried = true;
    for (int i = 0; i < 9; ++i)
        buried = buried && isCovered(tile + ivec2(i % 3, i / 3) - 1);
    uint own = isCovered(tile) ? limnTileRim : limnTileLine | (nearest <= limnNearReach ? limnTileNear : 0u);
    needs = buried || nearest > float(limnReach) ? 0u : own;
}
