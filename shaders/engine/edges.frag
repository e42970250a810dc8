// For a column of a tile, a bit for each pixel whose samples see different surfaces. Neighboring fragments read
// neighboring pixels, which a GPU needs in order to be quick.
// The buffers are the scene's or the targets', under the scene's names.

#define limnBufferSize ivec2(limnPassValues.xy)
out uint rows;

void main() {
    ivec2 first = ivec2(limnCanvas) * ivec2(1, limnTile);
    // A step of more than this, in pixels' worth, is no slope.
    vec2 steepest = 5.0 * limnDepthOfAPixel();
    vec3 before = vec3(0.0);
    uint found = 0u;
    int row = 0;
    do {
        ivec2 texel = min(first + ivec2(0, row), limnBufferSize - 1);
        float nearest = limnFetch(limnSceneDepth, texel, 0).x, farthest = nearest;
        for (int which = 1; which < limnSamples; ++which) {
            float depth = limnFetch(limnSceneDepth, texel, which).x;
            nearest = min(nearest, depth);
            farthest = max(farthest, depth);
        }
        // Surfaces can also meet at one depth. Their border then runs between the sample furthest to the left and that
        // furthest to the right, or between this pixel and the one below.
        vec3 low = vec3(0.0), high = low;
        if (nearest < 1.0) {
#ifdef LIMN_IDS
            low.z = limnFetch(limnSceneIds, texel, 1).x;
            high.z = limnFetch(limnSceneIds, texel, 2).x;
#endif
#ifdef LIMN_NORMALS
            low.xy = limnFetch(limnSceneNormals, texel, 1).xy;
            high.xy = limnFetch(limnSceneNormals, texel, 2).xy;
#endif
        }
        vec3 change = max(abs(high - low), row > 0 ? abs(before - low) : vec3(0.0));
        before = high;
        bool steps = farthest - nearest > mix(steepest.x, steepest.y, nearest) + limnSameDepth;
        bool differs = nearest < 1.0 && (farthest == 1.0 || steps || change.x + change.y + change.z > 0.04);
        found |= uint(differs) << uint(row);
    } while (++row < limnTile);
    rows = found | found >> 1;
}
