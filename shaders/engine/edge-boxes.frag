// For each tile, the box around the pixels that edges.frag has found: four nibbles, then a bit for any.

uniform usampler2DRect limnEdgeColumns;
out uint box;

// GLSL 3.30 has no bit scan, but a float's exponent is one.
ivec2 highestBit(uvec2 bits) { return (floatBitsToInt(vec2(ivec2(bits))) >> 23) - 127; }

void main() {
    ivec2 tile = ivec2(limnCanvas);
    uvec2 bits = uvec2(0u); // of columns, and of rows
    for (int column = 0; column < limnTile; ++column) {
        uint rows = limnAt(limnEdgeColumns, ivec2(min(tile.x * limnTile + column, int(limnPassValues.x) - 1), tile.y)).x;
        bits |= uvec2(uint(rows != 0u) << uint(column), rows);
    }
    bits.x |= bits.x >> 1;
    ivec2 low = highestBit(bits & (~bits + 1u)), high = highestBit(bits);
    box = bits.y == 0u ? 0u : uint(low.x | low.y << 4 | high.x << 8 | high.y << 12) | 1u << 16;
}
