// Follows the engine's mesh.vert, whose main is limnPlace here and leaves the skinned vertex in limnVertex.
#ifdef LIMN_BLIT
int limnCornerIndex() { return gl_VertexID % 3 + gl_VertexID / 3; } // of a quad in two triangles
vec2 limnCorner() { return vec2(limnCornerIndex() & 1, limnCornerIndex() >> 1); }
#ifdef LIMN_CLIP_SPACE_BLIT
#define LIMN_SV_POSITION0 vec4(limnCorner() * 2.0 - 1.0, 0.0, 1.0)
#else
#define LIMN_SV_POSITION0 vec4(limnCorner(), 0.0, 1.0)
#endif
#define LIMN_NORMAL0 vec4(0.0, 0.0, -1.0, 0.0)
#define LIMN_TANGENT0 vec4(1.0, 0.0, 0.0, -1.0)
#define LIMN_COLOR0 vec4(1.0)
#define LIMN_TEXCOORD0 limnWiden(limnCorner())
#define LIMN_TEXCOORD1 LIMN_TEXCOORD0
#define LIMN_TEXCOORD2 vec4(0.0)
#define LIMN_TEXCOORD3 vec4(0.0)
#define LIMN_TEXCOORD4 vec4(0.0)
#define LIMN_TEXCOORD5 vec4(0.0)
#else
#define LIMN_SV_POSITION0 vec4(limnVertex.local * limnMirror, 1.0)
#define LIMN_NORMAL0 vec4(limnVertex.localNormal * limnMirror, 0.0)
#define LIMN_TANGENT0 vec4(unit(inverse(mat3(limnVertex.toWorld)) * limnVertex.tangent.xyz) * limnMirror, -limnTangent.w)
#define LIMN_COLOR0 limnVertex.color
#define LIMN_TEXCOORD0 limnWiden(limnUv)
#define LIMN_TEXCOORD1 limnWiden(limnHasUv2 ? limnUv2 : limnUv) // without, Unity repeats the first set
// The baked channels, as Unity's glTF importers deliver them: with 1 - y.
#define LIMN_TEXCOORD2 limnWiden(vec2(limnSmoothNormal.x, 1.0 - limnSmoothNormal.y))
#define LIMN_TEXCOORD3 limnWiden(vec2(limnSmoothNormal.z, 1.0))
#define LIMN_TEXCOORD4 limnWiden(vec2(limnEdges.x, 1.0 - limnEdges.y))
#define LIMN_TEXCOORD5 limnWiden(vec2(limnEdges.z, 1.0 - limnEdges.w))
#endif

void main() {
#ifndef LIMN_BLIT
    limnPlace();
    vec4 placed = gl_Position;
#endif
    LIMN_RECEIVE
    limnUnityMain();
#ifndef LIMN_HAS_GEOMETRY
    gl_Position = limnCanvasCrop * gl_Position;
#ifndef LIMN_BLIT
    // A vertex that was not moved must land on the very depth that Limn's own passes give it.
    if (all(lessThan(abs(gl_Position - placed), 1e-5 * (abs(placed) + abs(placed.w))))) gl_Position = placed;
#endif
#endif
}
