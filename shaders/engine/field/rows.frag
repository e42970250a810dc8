// Finds the nearest seeds within each pixel's row.
#ifdef LIMN_COARSE
#define limnColumnStep limnCoarse
#define limnReach limnFarReach
#else
#define limnColumnStep 1
#define limnReach int(limnNearReach)
#endif
out uvec4 rows;

void main() {
    ivec2 texel = inField(ivec2(limnCanvas) * ivec2(limnColumnStep, 4) + ivec2(limnColumnStep >> 1, 0));
    ivec4 left, right;
    seedsBeside(texel.x, 0, texel.y >> 2, limnReach, left, right);
    uvec4 found; // WebGL takes no variable index into an output
    for (int row = 0; row < 4; ++row) {
        int dx = left[row] < right[row] ? -left[row] : right[row];
        uint info = infoAt(inField(texel + ivec2(dx, row)), 0);
        found[row] = abs(dx) <= min(limnReach, 2047) ? limnPackSeed(ivec2(dx, 0), info) : limnPackSeed(ivec2(-2048, 0), 0u);
    }
    rows = found;
}
