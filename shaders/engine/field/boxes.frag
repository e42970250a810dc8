// For each tile, the box round its seeds as four nibbles, then a bit for any seed and one for wholly covered.
out uint box;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    uint columns = 0u, rows = 0u, covered = 0xffffu;
    for (int i = 0; i < limnTile; ++i) {
        uint bits = texelFetch(limnBits, ivec2(tile.x, min(tile.y * limnTile + i, limnFieldSize.y - 1)), 0).x;
        columns |= bits & 0xffffu;
        rows |= uint((bits & 0xffffu) != 0u) << uint(i);
        covered &= bits >> 16;
    }
    box = rows == 0u ? 0u
                     : uint(lowestBit(columns) | lowestBit(rows) << 4 | highestBit(columns) << 8 | highestBit(rows) << 12) |
                           1u << 16 | uint(covered == 0xffffu) << 17;
}
