// What a pass can read. Each function takes a place in image pixels, such as `f.pixel`.
uniform sampler2D limnSceneColor, limnSceneLevels, limnReflection;
uniform usampler2DRect limnField, limnTiles, limnLinks;
uniform vec2 limnSampleOffsets[4];
#if defined(LIMN_WRITES_GRID)
#define limnSample limnGridSample()
#elif defined(LIMN_SAMPLE_SHADING)
#define limnSample gl_SampleID
#elif defined(LIMN_EACH_SAMPLE)
uniform int limnSample;
#else
const int limnSample = 0;
#endif

#if defined(LIMN_TILES) && !defined(LIMN_FIELD_TILES) && !defined(LIMN_EACH_SAMPLE)
#define LIMN_ONCE // one run stands for all the samples of a pixel, which see one surface
#endif

float shareAbove(float x, float level) {
#ifdef LIMN_ONCE
    vec2 slope = vec2(dFdx(x), dFdy(x)), middle = 0.5 * (limnSampleOffsets[0] + limnSampleOffsets[limnSamples - 1]);
    float above = 0.0;
    for (int which = 0; which < limnSamples; ++which)
        above += float(x + dot(slope, limnSampleOffsets[which] - middle) > level);
    return above / float(limnSamples);
#else
    return float(x > level);
#endif
}

ivec2 limnTexel(vec2 pixel) { return ivec2(clamp(pixel - limn.regionOrigin, vec2(0.0), limn.regionSize - 1.0)); }
float limnRead(LimnBuffer source, vec2 pixel, int margin) { return limnFetch(source, limnTexel(pixel) + margin, limnSample).x; }

vec3 limnPositionIn(LimnBuffer source, vec2 pixel, int margin) {
    float stored = limnRead(source, pixel, margin);
    vec2 offset = limnSampleOffsets[limnSample];
#ifdef LIMN_ONCE // the middle between two opposite samples
    stored = 0.5 * (stored + limnFetch(source, limnTexel(pixel) + margin, limnSamples - 1).x);
    offset = 0.5 * (offset + limnSampleOffsets[limnSamples - 1]);
#endif
    return fromPixel(limn.regionOrigin + vec2(limnTexel(pixel)) + offset, limnViewDepth(stored));
}

vec4 bufferColor(sampler2D source, vec2 pixel) { return textureLod(source, (pixel - limn.regionOrigin) / limn.regionSize, 0.0); }
vec4 sceneColor(vec2 pixel) { return bufferColor(limnSceneColor, pixel); }

// Four filtered taps that make a cubic B-spline, which hides the texels of a small level.
vec4 limnSmoothLevel(sampler2D levels, vec2 at, float level) {
    vec2 size = max(floor(limn.regionSize / exp2(level)), 1.0);
    vec2 cell = floor(at * size - 0.5), t = at * size - 0.5 - cell, s = 1.0 - t;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), fourth = t * t * t / 6.0;
    vec2 lowWeight = s * s * s / 6.0 + second, highWeight = 1.0 - lowWeight;
    vec2 low = (cell - 0.5 + second / lowWeight) / size, high = (cell + 1.5 + fourth / highWeight) / size;
    return mix(mix(textureLod(levels, low, level), textureLod(levels, vec2(high.x, low.y), level), highWeight.x),
               mix(textureLod(levels, vec2(low.x, high.y), level), textureLod(levels, high, level), highWeight.x),
               highWeight.y);
}

vec4 limnBlurred(sampler2D levels, vec2 at, float width) {
    // A level's spline is about two of its texels wide.
    float level = clamp(log2(max(width, 1.0)) - 1.0, -1.0, floor(log2(max(limn.regionSize.x, limn.regionSize.y))));
    vec4 sharp = textureLod(levels, at, 0.0);
    if (level == -1.0) return sharp;
    return mix(level < 0.0 ? sharp : limnSmoothLevel(levels, at, floor(level)), limnSmoothLevel(levels, at, ceil(level)), fract(level));
}

vec4 blurredScene(vec2 pixel, float width) {
#ifdef LIMN_SCENE_BLUR
    return limnBlurred(limnSceneLevels, (pixel - limn.regionOrigin) / limn.regionSize, width);
#else
    return vec4(0.0);
#endif
}

// Its frame is flipped from left to right.
vec4 reflectedScene(Fragment f, float width) {
    vec2 at = (f.pixel - limn.regionOrigin) / limn.regionSize;
    bool onMirror = dot(limnReflectionPlane.xyz, f.normal) > 0.5 &&
                    abs(dot(limnReflectionPlane, vec4(limnOffsetOf(f.world), 1.0))) < 4.0 * abs(pixelSize(f.world));
    return onMirror ? limnBlurred(limnReflection, vec2(1.0 - at.x, at.y), width) : vec4(0.0);
}

vec4 limnSurfaceColor = vec4(1.0);
vec4 surfaceColor() { return limnSurfaceColor; }

#ifdef LIMN_SURFACE_MEMBERS
vec3 limnSurfaceValues[LIMN_SURFACE_MEMBERS];
bool limnHasSurface = false;
void limnKeepValue(int member, vec3 value) {
    limnSurfaceValues[member] = value;
    limnHasSurface = true;
}
// A material that lights itself has only its color and its alpha.
vec4 limnSurfaceValue(int member) {
    if (limnHasSurface) return vec4(limnSurfaceValues[member], 1.0);
    return member < 2 ? vec4(member == 0 ? limnSurfaceColor.rgb : limnSurfaceColor.aaa, 1.0) : vec4(0.0);
}
#endif

bool isSky(vec2 pixel) { return limnRead(limnSceneDepth, pixel, 0) == 1.0; }
float sceneDepth(vec2 pixel) { return limnViewDepth(limnRead(limnSceneDepth, pixel, 0)); }
vec3 scenePosition(vec2 pixel) { return limnPositionIn(limnSceneDepth, pixel, 0); }

// Where nothing was drawn, ids and normals are as an earlier frame left them.
vec3 limnNormalIn(LimnBuffer source, vec2 pixel, int margin) { return limnUnpackNormal(limnFetch(source, limnTexel(pixel) + margin, limnSample).xy); }
vec3 sceneNormal(vec2 pixel) { return isSky(pixel) ? vec3(0.0) : limnNormalIn(limnSceneNormals, pixel, 0); }
int sceneId(vec2 pixel) { return isSky(pixel) ? 0 : int(limnRead(limnSceneIds, pixel, 0)); }

bool targetsEverything() { return limnEverything; }
bool isSolidTarget(vec2 pixel) { return !isSky(pixel) && (limnEverything || limnGroupOf(limnRead(limnSceneIds, pixel, 0)) != 0); }
bool hasTarget(vec2 pixel) { return limnRead(limnTargetDepth, pixel, limnMargin) < 1.0; }
float targetDepth(vec2 pixel) { return limnViewDepth(limnRead(limnTargetDepth, pixel, limnMargin)); }
vec3 targetPosition(vec2 pixel) { return limnPositionIn(limnTargetDepth, pixel, limnMargin); }
vec3 targetNormal(vec2 pixel) { return hasTarget(pixel) ? limnNormalIn(limnTargetNormals, pixel, limnMargin) : vec3(0.0); }
bool targetHidden(vec2 pixel) {
    return hasTarget(pixel) && limnHidden(limnTexel(pixel), limnSample, limnRead(limnTargetDepth, pixel, limnMargin));
}
bool isTarget(vec2 pixel) {
#ifdef LIMN_TRANSPARENT_TARGETS
    return hasTarget(pixel) && !targetHidden(pixel);
#else
    return isSolidTarget(pixel);
#endif
}

vec4 transparentTarget(vec2 pixel) {
#ifdef LIMN_TRANSPARENT_TARGETS
    bool isSeen = hasTarget(pixel) && !targetHidden(pixel);
    vec3 position = targetPosition(pixel);
    bool isSolid = isSolidTarget(pixel) && targetDepth(pixel) >= sceneDepth(pixel) - 4.0 * pixelSize(position);
    return isSeen && !isSolid ? vec4(position, 1.0) : vec4(0.0);
#else
    return vec4(0.0);
#endif
}

Silhouette silhouette(vec2 pixel) {
    ivec2 texel = limnTexel(pixel) + limnMargin;
    uint seed = (limnAt(limnTiles, texel >> limnTileShift).x & limnTileLine) != 0u ? limnAt(limnField, texel).x : 0u;
    ivec2 offset = limnSeedOffset(seed);
    bool inside = hasTarget(pixel);
#ifdef LIMN_SEPARATE
    // A target is outside the silhouette of one that stands in front of it, and so are its samples in an edge pixel.
    if (inside && seed != 0u)
        inside = int(limnAt(limnLinks, texel + offset).y) == limnGroupOf(limnRead(limnTargetIds, pixel, limnMargin));
#endif
    return Silhouette(inside ? -0.5 : limnSeedDistance(offset, seed & 255u), floor(pixel) + 0.5 + vec2(offset), inside, (seed & 128u) != 0u);
}

// How much of this sample a line of that width covers. In an edge pixel the targets' own share is taken out.
float coverage(Silhouette s, float width) {
    float own = clamp(0.5 - s.distance, 0.0, 1.0);
    return s.inside ? 0.0 : clamp((clamp(width - s.distance + 0.5, 0.0, 1.0) - own) / max(1.0 - own, 1e-3), 0.0, 1.0);
}

// Pixels to each of up to four edges of the polygon, huge for the rest. `across` is the polygon's extent from each.
vec4 edgeDistances(Fragment f, out vec4 across) {
    // Divided by w, the coordinates are linear on the screen, so their slope gives exact distances.
    vec4 onScreen = f.edges * gl_FragCoord.w;
    vec4 dx = dFdx(onScreen), dy = dFdy(onScreen);
#ifdef LIMN_WRITES_GRID // at the pixel's center, or a line that smooths itself would be smoothed twice
    onScreen += mat2x4(dx, dy) * (0.5 - fract(gl_FragCoord.xy));
#endif
    vec4 perSlope = inversesqrt(max(dx * dx + dy * dy, 1e-36));
    bvec4 unused = lessThan(fwidth(f.edges), vec4(1e-6));
    across = mix(gl_FragCoord.w * perSlope, vec4(1e6), unused);
    return mix(onScreen * perSlope, vec4(1e6), unused);
}
