// Importers of glTF mirror x, and turn y into 1 - y in every UV set.
struct LimnAttributes {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float2 uv2 : TEXCOORD1;
#if defined(LIMN_TANGENTS) || defined(LIMN_SMOOTH_NORMALS)
    float4 tangent : TANGENT;
#endif
#ifdef LIMN_SMOOTH_NORMALS
    float2 smoothXy : TEXCOORD2;
    float2 smoothZ : TEXCOORD3;
    float2 smoothOnSurface : TEXCOORD6;
#endif
#ifdef LIMN_EDGES
    float2 edgesXy : TEXCOORD4;
    float2 edgesZw : TEXCOORD5;
#endif
};

struct HostVertex {
    float3 world, rest, normal, smoothNormal;
    float4 tangent, uvs, color, edges;
    float4x4 toWorld;
};

// While it draws meshes, a pass has no buffer of the targets.
bool hostIsCovered(float2 uv) { return false; }
float hostTargetDepth(float2 uv) { return 1e30; }
float3 hostTargetNormal(float2 uv) { return 0; }
float4 hostAim() { return float4(_LimnEverything != 0 ? 0 : 1, 0, 0, 0); }

// A skinned mesh has it along the tangent and the bitangent, which bend with it. One that was never baked has zeros
// there, and so keeps its own normals.
float3 limnSmoothNormalOf(LimnAttributes given) {
#ifdef LIMN_SMOOTH_NORMALS
    if (given.smoothZ.y > 0.5) return float3(-given.smoothXy.x, 1 - given.smoothXy.y, given.smoothZ.x);
    float2 tilt = given.smoothOnSurface;
    return given.tangent.xyz * tilt.x + cross(given.normal, given.tangent.xyz) * given.tangent.w * tilt.y +
           given.normal * sqrt(saturate(1 - dot(tilt, tilt)));
#else
    return given.normal;
#endif
}

HostVertex limnHostVertex(LimnAttributes given) {
    HostVertex v = (HostVertex)0;
    float4x4 toWorld = UNITY_MATRIX_M;
    toWorld[0] = -toWorld[0];
    v.toWorld = transpose(toWorld);
    v.toWorld[0] = -v.toWorld[0];
    v.world = mul(toWorld, float4(given.vertex.xyz, 1)).xyz;
    v.rest = given.vertex.xyz * limnMirror;
    v.normal = given.normal * limnMirror;
    v.smoothNormal = limnSmoothNormalOf(given) * limnMirror;
    v.uvs = float4(given.uv, given.uv2);
    v.color = given.color;
#ifdef LIMN_TANGENTS
    v.tangent = given.tangent * float4(limnMirror, -1);
#endif
#ifdef LIMN_EDGES
    v.edges = float4(given.edgesXy.x, 1 - given.edgesXy.y, given.edgesZw.x, 1 - given.edgesZw.y);
#endif
    return v;
}

#define LIMN_MEMBER(type, name, place) type name : place;
#define LIMN_SEND(type, name, place) sent.name = name;
#define LIMN_RECEIVE(type, name, place) name = given.name;

// What is not moved lands on the very depth that other shaders give it. Unity's shadow macros read `v.vertex` and `pos`.
#define LIMN_STAGES(placing, shading) \
    struct LimnVaryings { \
        float4 pos : SV_POSITION; \
        float3 world : TEXCOORD0; \
        float3 normal : TEXCOORD1; \
        LIMN_SHADOW_COORDS \
        LIMN_VARYINGS(LIMN_MEMBER) \
    }; \
    LimnVaryings limnVertexStage(LimnAttributes v) { \
        LimnVaryings sent = (LimnVaryings)0; \
        HostVertex host = limnHostVertex(v); \
        float3 offset = limnVertex(host) * limnMirror; \
        sent.world = host.world * limnMirror + offset; \
        sent.normal = normalize(mul(v.normal, (float3x3)LIMN_WORLD_TO_OBJECT)); \
        sent.pos = LIMN_TO_CLIP(v.vertex.xyz) + mul(UNITY_MATRIX_VP, float4(offset, 0)); \
        v.vertex.xyz += mul((float3x3)LIMN_WORLD_TO_OBJECT, offset); \
        LIMN_SEND_SHADOW(sent) \
        LIMN_VARYINGS(LIMN_SEND) \
        sent.pos = placing; \
        return sent; \
    } \
    float4 limnFragmentStage(LimnVaryings given, LIMN_SIDE) : SV_Target { \
        LIMN_VARYINGS(LIMN_RECEIVE) \
        LIMN_RECEIVE_LIGHT(given) \
        shading; \
    }
#define LIMN_PAINT(runs) LIMN_STAGES((runs) ? sent.pos : limnNowhere, return limnFragment(LIMN_IS_FRONT, (float4)1))
#define LIMN_SURFACE(result) LIMN_STAGES(sent.pos, LimnSurface s = limnFragment(LIMN_IS_FRONT); return limnFogged(result))
#define LIMN_SHAPE(placing, result) LIMN_STAGES(placing, limnFragment(LIMN_IS_FRONT); return result)
#define LIMN_CAST LIMN_SHAPE(limnShadowPlace(sent.world, sent.normal), 0)
#define LIMN_DEPTH LIMN_SHAPE(sent.pos, given.pos.z)
#define LIMN_NORMALS LIMN_SHAPE(sent.pos, limnPacked(normalize(given.normal) * (LIMN_IS_FRONT ? 1 : -1)))
