// For each tile, the box round the pixels whose samples see different surfaces: four nibbles, then a bit for any.
// The buffers are the scene's or the targets', under the scene's names.
#define limnBufferSize ivec2(limnPassValues.xy)
out uint box;

void main() {
    ivec2 first = ivec2(limnCanvas) * limnTile;
    ivec4 corners = ivec4(limnTile, limnTile, -1, -1);
    // A step of more than this, in pixels' worth, is no slope.
    vec2 steepest = 5.0 * limnDepthOfAPixel();
    vec3 before = vec3(0.0);
    int index = 0;
    do {
        ivec2 inTile = ivec2(index & (limnTile - 1), index >> limnTileShift);
        ivec2 texel = min(first + inTile, limnBufferSize - 1);
        float nearest = limnFetch(limnSceneDepth, texel, 0).x, farthest = nearest;
        for (int which = 1; which < limnSamples; ++which) {
            float depth = limnFetch(limnSceneDepth, texel, which).x;
            nearest = min(nearest, depth);
            farthest = max(farthest, depth);
        }
        // Surfaces can also meet at one depth. Their border then runs between the lowest sample and the highest, or
        // between this pixel and the one before.
        vec3 low = vec3(0.0), high = low;
#ifdef LIMN_IDS
        low.z = limnFetch(limnSceneIds, texel, 0).x;
        high.z = limnFetch(limnSceneIds, texel, limnSamples - 1).x;
#endif
#ifdef LIMN_NORMALS
        low.xy = limnFetch(limnSceneNormals, texel, 0).xy;
        high.xy = limnFetch(limnSceneNormals, texel, limnSamples - 1).xy;
#endif
        vec3 change = max(abs(high - low), inTile.x > 0 ? abs(before - low) : vec3(0.0));
        before = high;
        bool steps = farthest - nearest > mix(steepest.x, steepest.y, nearest) + limnSameDepth;
        bool differs = nearest < 1.0 && (farthest == 1.0 || steps || change.x + change.y + change.z > 0.04);
        corners = differs ? ivec4(min(corners.xy, max(inTile - 1, 0)), max(corners.zw, inTile)) : corners;
    } while (++index < limnTile * limnTile);
    box = corners.z < 0 ? 0u : uint(corners.x | corners.y << 4 | corners.z << 8 | corners.w << 12) | 1u << 16;
}
