// Turns the bits of a tile's columns into those of a band's rows.

uniform usampler2DRect limnColumns;
out uvec4 bits;

void main() {
    ivec2 band = ivec2(limnCanvas);
    uvec4 found = uvec4(0u), rows = uvec4(4 * (band.y & 3) + limnBandRows);
    int column = 0;
    do {
        int x = band.x * limnTile + column;
        uint own = limnAt(limnColumns, ivec2(min(x, limnFieldSize.x - 1), band.y >> 2)).x;
        found |= (uvec4(own) >> rows & (x < limnFieldSize.x ? 0x10001u : 0x10000u)) << uint(column);
    } while (++column < limnTile);
    bits = found;
}
