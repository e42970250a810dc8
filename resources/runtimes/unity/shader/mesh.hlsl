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

struct LimnVaryings {
    float4 pos : SV_POSITION;
    float4 world : TEXCOORD0; // and the object's scale
    float3 normal : TEXCOORD1;
    float3 smoothNormal : TEXCOORD2;
    float4 tangent : TEXCOORD3;
    float3 local : TEXCOORD4;
    float4 uvs : TEXCOORD5;
    float4 edges : TEXCOORD6;
    float4 custom : TEXCOORD7;
    float4 screen : TEXCOORD8;
    float4 color : TEXCOORD9;
    LIMN_SHADOW_COORDS
};

float3 limnWorldOf(LimnAttributes given) { return mul(UNITY_MATRIX_M, float4(given.vertex.xyz, 1)).xyz * limnMirror; }
float3 limnWorldNormal(float3 n) { return limnUnit(mul(n, (float3x3)LIMN_WORLD_TO_OBJECT)) * limnMirror; }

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

Vertex limnVertexOf(LimnAttributes given) {
    limnBegin();
    Vertex v = (Vertex)0;
    float3 smoothNormal = limnSmoothNormalOf(given);
    float4x4 toWorld = UNITY_MATRIX_M;
    toWorld[0] = -toWorld[0];
    v.toWorld = limnMatrixOf(toWorld);
    v.world = limnWorldOf(given);
    v.normal = limnWorldNormal(given.normal);
    v.smoothNormal = limnWorldNormal(smoothNormal);
    v.local = given.vertex.xyz * limnMirror;
    v.localNormal = given.normal * limnMirror;
    v.localSmoothNormal = smoothNormal * limnMirror;
#ifdef LIMN_TANGENTS
    v.tangent = float4(limnUnit(mul((float3x3)toWorld, given.tangent.xyz)), -given.tangent.w * unity_WorldTransformParams.w);
#endif
    v.uv = given.uv;
    v.uv2 = given.uv2;
    v.color = given.color;
    v.id = 1;
    return v;
}

// Unity's shadow macros read `v.vertex` and `pos`.
LimnVaryings limnSent(Vertex moved, LimnAttributes v, bool runs) {
    LimnVaryings sent = (LimnVaryings)0;
    float2 upright = float2(1, _ProjectionParams.x);
    float3 offset = (moved.world - limnWorldOf(v)) * limnMirror;
    sent.local = v.vertex.xyz * limnMirror;
    // What is not moved lands on the very depth that other shaders give it.
    sent.pos = LIMN_TO_CLIP(v.vertex.xyz) + mul(UNITY_MATRIX_VP, float4(offset, 0));
    sent.pos.xy += moved.shift * upright * 2 / limnFrame.size * sent.pos.w;
    sent.screen = float4((sent.pos.xy * upright + sent.pos.w) / 2, 0, sent.pos.w);
    sent.world = float4(moved.world, length(mul((float3x3)UNITY_MATRIX_M, limnUnit(v.normal))));
    sent.normal = moved.normal;
    sent.smoothNormal = moved.smoothNormal;
    sent.tangent = moved.tangent;
    sent.uvs = float4(moved.uv, moved.uv2);
    sent.custom = moved.custom;
    sent.color = moved.color;
#ifdef LIMN_EDGES
    sent.edges = float4(v.edgesXy.x, 1 - v.edgesXy.y, v.edgesZw.x, 1 - v.edgesZw.y);
#endif
    v.vertex.xyz += mul((float3x3)LIMN_WORLD_TO_OBJECT, offset);
    LIMN_SEND_SHADOW(sent)
    if (!runs) sent.pos = limnNowhere;
    return sent;
}

Fragment limnFragmentOf(LimnVaryings given, bool front) {
    limnBegin();
    LIMN_RECEIVE_LIGHT(given)
    Fragment f = limnFragmentAt(given.screen.xy / given.screen.w, front);
    f.world = given.world.xyz;
    f.scale = given.world.w;
    f.depth = dot(f.world - limnFrame.eye, limnFrame.forward);
    f.toEye = limnFrame.orthographic ? -limnFrame.forward : limnUnit(limnFrame.eye - f.world);
    f.normal = limnUnit(given.normal) * (front ? 1 : -1);
    f.smoothNormal = limnUnit(given.smoothNormal);
    f.tangent = given.tangent;
    f.local = given.local;
    f.uv = given.uvs.xy;
    f.uv2 = given.uvs.zw;
    f.edges = given.edges;
    f.custom = given.custom;
    f.color = given.color;
    return f;
}

#define LIMN_STAGES(runs, move, shade, placing, result) \
    LimnVaryings limnVertexStage(LimnAttributes given) { \
        Vertex v = limnVertexOf(given); \
        move(v); \
        LimnVaryings sent = limnSent(v, given, runs()); \
        sent.pos = placing; \
        return sent; \
    } \
    float4 limnFragmentStage(LimnVaryings given, LIMN_SIDE) : SV_Target { \
        Fragment f = limnFragmentOf(given, LIMN_IS_FRONT); \
        float4 color = shade(f); \
        return result; \
    }
#define LIMN_DRAW(runs, move, shade) LIMN_STAGES(runs, move, shade, sent.pos, color)
#define LIMN_CAST(runs, move, shade) LIMN_STAGES(runs, move, shade, limnShadowPlace(v.world * limnMirror, v.normal * limnMirror), 0)
#define LIMN_DEPTH(runs, move, shade) LIMN_STAGES(runs, move, shade, sent.pos, given.pos.z)
#define LIMN_NORMALS(runs, move, shade) LIMN_STAGES(runs, move, shade, sent.pos, float4(f.normal * limnMirror, 0))
