// The frame's buffers by texel and sample, for the engine's own use.
#if defined(LIMN_MULTISAMPLE)
#define LimnBuffer sampler2DMS
#define limnFetch(source, texel, which) texelFetch(source, texel, which)
const int limnSamples = 4;
#elif defined(LIMN_READS_GRID)
#define LimnBuffer sampler2DRect
#define limnFetch(source, texel, which) texture(source, 2.0 * vec2(texel) + (vec2((which) & 1, (which) >> 1) + 0.5))
const int limnSamples = 4;
#else
#define LimnBuffer sampler2DRect
#define limnFetch(source, texel, which) limnAt(source, texel)
const int limnSamples = 1;
#endif

// Which of its pixel's samples a fragment of a grid is.
int limnGridSample() {
    ivec2 within = ivec2(2.0 * limnCanvas) & 1;
    return within.x + 2 * within.y;
}

uniform LimnBuffer limnSceneDepth, limnSceneNormals, limnSceneIds;
uniform LimnBuffer limnTargetDepth, limnTargetNormals, limnTargetIds;
uniform float limnIdSteps; // above 1 if the targets name materials, which an id's fraction tells apart

// The group of each node, or of each step of its id; 0 if it is no target.
uniform isamplerBuffer limnGroups;
int limnGroupAt(int index) { return texelFetch(limnGroups, index).x; }

const float limnSameDepth = 2e-7; // three steps of the depth buffer

float limnViewDepth(float stored) {
    return limn.orthographic ? mix(limn.nearPlane, limn.farPlane, stored)
                             : 1.0 / mix(1.0 / limn.nearPlane, 1.0 / limn.farPlane, stored);
}

// How much the stored depth changes over a pixel's width in the world, at the near plane and at the far one.
vec2 limnDepthOfAPixel() {
    vec2 inverses = 1.0 / vec2(limn.nearPlane, limn.farPlane);
    return limn.pixelSpan * (limn.orthographic ? vec2(1.0 / (limn.farPlane - limn.nearPlane)) : inverses / (inverses.x - inverses.y));
}

int limnGroupOf(float id) { return id > 0.0 ? limnGroupAt(int((id - 1.0) * max(limnIdSteps, 1.0))) : 0; }

// Whether a surface that is no target stands in front of this depth. The ids decide, because two draws of one
// surface on canvases of different sizes need not agree on its depth.
bool limnHidden(ivec2 texel, int which, float depth) {
    return !limnEverything && limnFetch(limnSceneDepth, texel, which).x < depth - limnSameDepth &&
           limnGroupOf(limnFetch(limnSceneIds, texel, which).x) == 0;
}

// A field texel: the offset to the nearest covered pixel, how much of that is covered, and whether it is hidden.
// 0 is none.
uint limnPackSeed(ivec2 offset, uint info) { return uint(offset.x + 2048) << 20 | uint(offset.y + 2048) << 8 | info; }
uint limnSeedInfo(float covered, bool hidden) { return uint(covered * 64.0 + 0.5) | (hidden ? 128u : 0u); }
ivec2 limnSeedOffset(uint seed) { return ivec2(seed >> 20, seed >> 8 & 4095u) - 2048; }

// The edge lies half a pixel out from a full pixel's center, and further back in one that is partly covered.
float limnSeedDistance(ivec2 offset, uint info) {
    return info == 0u ? 1e6 : length(vec2(offset)) + 0.5 - float(info & 127u) / 64.0;
}
