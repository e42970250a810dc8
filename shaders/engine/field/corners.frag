// Gathers the seeds of the four coarse points around a square of pixels, as offsets from its middle.
uniform usampler2DRect limnCoarseField;
out uvec4 seeds;

void main() {
    ivec2 square = ivec2(limnCanvas);
    uvec4 gathered;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 point = clamp(square - ivec2(corner & 1, corner >> 1), ivec2(0), (limnFieldSize - 1) >> 2);
        uint found = limnAt(limnCoarseField, point).x;
        ivec2 offset = coarsePixel(point) + limnSeedOffset(found) - square * limnCoarse;
        gathered[corner] = limnPackSeed(clamp(offset, -2040, 2040), found & 255u);
    }
    seeds = gathered;
}
