// For each tile, the box around its seeds as four nibbles, then a bit for any seed and one for wholly covered.
out uint box;

void main() {
    ivec2 tile = ivec2(limnCanvas);
    uint columns = 0u, rows = 0u, covered = 0xffffu;
    for (int band = 0; band < 4; ++band) {
        uvec4 bits = limnAt(limnBits, ivec2(tile.x, min(tile.y * 4 + band, lastBand())));
        for (int row = 0; row < 4; ++row) {
            columns |= bits[row] & 0xffffu;
            rows |= uint((bits[row] & 0xffffu) != 0u) << uint(4 * band + row);
            covered &= bits[row] >> 16;
        }
    }
    ivec4 low = lowestBit(uvec4(columns, rows, 0u, 0u)), high = highestBit(uvec4(columns, rows, 0u, 0u));
    box = rows == 0u ? 0u : uint(low.x | low.y << 4 | high.x << 8 | high.y << 12) | 1u << 16 | uint(covered == 0xffffu) << 17;
}
