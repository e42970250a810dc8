// One triangle over the whole canvas, or square points over some of its tiles. Two triangles would shade the blocks
// along their diagonal twice.

#ifdef LIMN_PROBE_NOTES // the probe has found its pixel in a tile already
#undef LIMN_TILES
#endif

#ifdef LIMN_TILES
uniform vec4 limnTileArea;    // first tile, count
uniform vec2 limnTileToClip;  // the viewport is the whole grid of tiles
uniform int limnPointsAcross; // one tile
uniform int limnTileChoice;   // 0: all. 1: those without an edge. 2: those with one
#endif

#ifdef LIMN_FIELD_TILES
uniform usampler2DRect limnTiles;
uniform uint limnTileBits; // a tile needs one of them
flat out uint vNeeds;
#elif defined(LIMN_TILES)
uniform usampler2DRect limnSceneEdges, limnTargetEdges;
uniform vec2 limnReach; // of the pass, in pixels

// Whether the pass can read an edge from this tile.
bool limnNearEdge(usampler2DRect boxes, ivec2 tile) {
    ivec2 reach = ivec2(limnReach), span = min(reach, 1), last = ivec2(limnCanvasSize + float(2 * limnMargin - 1)) / limnTile;
    bool found = max(reach.x, reach.y) > limnTile;
    for (int y = -span.y; y <= span.y; ++y) {
        for (int x = -span.x; x <= span.x; ++x) {
            uint box = limnAt(boxes, clamp(tile + ivec2(x, y), ivec2(0), last)).x;
            ivec4 corners = ivec4(uvec4(box) >> uvec4(0u, 4u, 8u, 12u) & 15u) + ivec4(x, y, x, y) * limnTile;
            found = found || (box != 0u && all(lessThanEqual(max(corners.xy - (limnTile - 1), -corners.zw), reach)));
        }
    }
    return found;
}
#endif

void main() {
#ifdef LIMN_TILES
    int columns = int(limnTileArea.z) * limnPointsAcross;
    vec2 middle = limnTileArea.xy + (vec2(gl_VertexID % columns, gl_VertexID / columns) + 0.5) / vec2(limnPointsAcross, 1);
    bool wanted = true, hasEdge = false;
#ifdef LIMN_FIELD_TILES
    vNeeds = texture(limnTiles, middle).x;
    wanted = (vNeeds & limnTileBits) != 0u;
    hasEdge = (vNeeds & limnTileEdge) != 0u;
#endif
#ifdef LIMN_SCENE_EDGES
    hasEdge = limnNearEdge(limnSceneEdges, ivec2(middle));
#endif
#ifdef LIMN_TARGET_EDGES
    hasEdge = hasEdge || limnNearEdge(limnTargetEdges, ivec2(middle) + limnMargin / limnTile);
#endif
    wanted = wanted && limnTileChoice != (hasEdge ? 1 : 2);
    gl_Position = vec4(wanted ? middle * limnTileToClip - 1.0 : vec2(4.0), 0.0, 1.0);
#else
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
#endif
#ifdef LIMN_CARRY_LIGHT
    limnCarry();
    limnCarryParameters();
#endif
}
