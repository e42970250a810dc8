// Follows the macros that core/codegen/ShaderSource.cpp sets, and precedes all else.
#ifdef LIMN_SAMPLE_SHADING
#extension GL_ARB_sample_shading : require
#endif

const int limnTile = LIMN_TILE_SIDE, limnTileShift = LIMN_TILE_SHIFT, limnCoarse = LIMN_COARSE_STEP;
const uint limnTileLine = uint(LIMN_TILE_LINE), limnTileNear = uint(LIMN_TILE_NEAR);
const uint limnTileRim = uint(LIMN_TILE_RIM), limnTileEdge = uint(LIMN_TILE_EDGE);
const int limnMostSources = LIMN_MOST_LAMPS + 4; // with the directions of ambient shadows
const float limnOcclusionPixels = float(LIMN_OCCLUSION_PIXELS);

// On a grid, a fragment is a sample. These keep every other file in whole pixels.
#if defined(LIMN_WRITES_GRID) && defined(LIMN_FRAGMENT)
vec4 limnGridCoord() { return vec4(0.5 * gl_FragCoord.xy, gl_FragCoord.zw); }
#define gl_FragCoord limnGridCoord()
#define dFdx(x) (2.0 * dFdx(x))
#define dFdy(x) (2.0 * dFdy(x))
#define fwidth(x) (2.0 * fwidth(x))
#endif
