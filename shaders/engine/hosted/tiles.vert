// Two triangles over each tile that the distance field wants. Points of a tile's size are not to be had everywhere.
uniform vec4 limnTileArea; // first tile, count
uniform vec2 limnTileToClip, limnFirstTileInClip;
uniform usampler2D limnTiles;
uniform uint limnTileBits; // a tile needs one of them
flat out uint vNeeds;

void main() {
    int index = gl_VertexID / 6, corner = gl_VertexID % 3 + gl_VertexID / 3 % 2, columns = int(limnTileArea.z);
    vec2 tile = limnTileArea.xy + vec2(index % columns, index / columns);
    vNeeds = limnAt(limnTiles, tile).x;
    vec2 place = limnFirstTileInClip + (tile + vec2(corner & 1, corner >> 1)) * limnTileToClip;
    gl_Position = vec4((vNeeds & limnTileBits) != 0u ? place : vec2(4.0), 0.0, 1.0);
}
