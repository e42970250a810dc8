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
// Unity passes on the numbers of the file.
vec3 limnEncoded(vec3 c) { return mix(1.055 * pow(max(c, 1e-9), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }
#define LIMN_COLOR0 vec4(limnColorsWereSrgb ? limnEncoded(limnVertex.color.rgb) : limnVertex.color.rgb, limnVertex.color.a)
#define LIMN_TEXCOORD0 limnWiden(limnVertex.uv)
#define LIMN_TEXCOORD1 limnWiden(limnHasUv2 ? limnVertex.uv2 : limnVertex.uv) // without, Unity repeats the first set
// The baked channels, as Unity's glTF importers deliver them: with 1 - y.
#define LIMN_TEXCOORD2 limnWiden(vec2(limnSmoothNormal.x, 1.0 - limnSmoothNormal.y))
#define LIMN_TEXCOORD3 limnWiden(vec2(limnSmoothNormal.z, 1.0))
#define LIMN_TEXCOORD4 limnWiden(vec2(limnEdges.x, 1.0 - limnEdges.y))
#define LIMN_TEXCOORD5 limnWiden(vec2(limnEdges.z, 1.0 - limnEdges.w))
#endif

bool limnSamePlace(vec4 a, vec4 b) { return all(lessThan(abs(a - b), 1e-5 * (abs(b) + abs(b.w)))); }

#ifdef LIMN_UNDER_LAYERS
bool limnWasMoved;
vec4 limnMovedClip;
vec3 limnMovedWorld;

// The program gives only a clip position, so the place in the world is worked back from that. In perspective z is left
// out of it, being the least exact.
void limnWholeMove(inout Vertex v) {
    limnVertex = v;
    LIMN_RECEIVE
    limnUnityMain();
    vec4 seen = inverse(limnCanvasProjection) * gl_Position;
    seen.xyz /= limnCanvasProjection[2].w == 0.0 ? seen.w : 1.0;
    limnMovedClip = limnCanvasCrop * gl_Position;
    limnWasMoved = !limnSamePlace(limnMovedClip, limnEyeToClip * vec4(v.local * mat3(limnRows) + limnFromEye, 1.0));
    if (limnWasMoved) v.world = (inverse(limnCanvasView) * vec4(seen.xyz, 1.0)).xyz;
    limnMovedWorld = v.world;
}

void main() {
    limnPlace();
    // A pass that moves it no further must land on the very depth of the surface.
    if (limnWasMoved && limnVertex.world == limnMovedWorld && limnVertex.shift == vec2(0.0)) gl_Position = limnMovedClip;
}
#else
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
    if (limnSamePlace(gl_Position, placed)) gl_Position = placed;
#endif
#endif
}
#endif
