// One triangle over the whole canvas, or a square for each tile of the distance field that has one of some bits.
#ifdef LIMN_TILES
uniform usampler2D limnTiles;
uniform uint limnTileBits;
uniform vec4 limnTileArea;   // first tile, count
uniform vec4 limnTileToClip; // scale, offset

void main() {
    limnCarry();
    int columns = int(limnTileArea.z);
    int index = gl_VertexID / 4;
    ivec2 tile = ivec2(limnTileArea.xy) + ivec2(index % columns, index / columns);
    uint needs = texelFetch(limnTiles, tile, 0).x;
    vec2 corner = vec2(tile + ivec2(gl_VertexID & 1, gl_VertexID >> 1 & 1));
    gl_Position = vec4((needs & limnTileBits) != 0u ? corner * limnTileToClip.xy + limnTileToClip.zw : vec2(2.0), 0.0, 1.0);
}
#else
void main() {
    limnCarry();
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#endif
