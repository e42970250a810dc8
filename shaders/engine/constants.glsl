// Follows the macros that core/codegen/ShaderSource.cpp sets, and precedes all else.
#ifdef LIMN_SAMPLE_SHADING
#extension GL_ARB_sample_shading : require
#endif

const int limnTile = LIMN_TILE_SIDE, limnTileShift = LIMN_TILE_SHIFT, limnCoarse = LIMN_COARSE_STEP;
const uint limnTileLine = uint(LIMN_TILE_LINE), limnTileNear = uint(LIMN_TILE_NEAR);
const uint limnTileRim = uint(LIMN_TILE_RIM), limnTileEdge = uint(LIMN_TILE_EDGE);
const int limnMostLamps = LIMN_MOST_LAMPS, limnMostLampViews = LIMN_MOST_LAMP_VIEWS;
const float limnOcclusionPixels = float(LIMN_OCCLUSION_PIXELS);
