// Limn's stand-in for URP's Core.hlsl, with its inputs and transforms. ../Basics.cginc declares the variables.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

float4x4 unity_MatrixInvP, unity_MatrixInvVP;
float4 _TimeParameters, _ScreenSize;
float limnLampCount;
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_PREV_MATRIX_M UNITY_MATRIX_M
#define UNITY_PREV_MATRIX_I_M UNITY_MATRIX_I_M
#define _ScaledScreenParams _ScreenParams
#define _MainLightPosition _WorldSpaceLightPos0
#define _MainLightColor limnSunColor
#define _AdditionalLightsCount float4(limnLampCount, 0, 0, 0)
#define unity_LightData float4(0, limnLampCount, 1, 0)
#define _GlossyEnvironmentColor unity_AmbientEquator
#define MAX_VISIBLE_LIGHTS 32
#define USE_FORWARD_PLUS 0
#define USE_CLUSTER_LIGHT_LOOP 0
#define DEFAULT_LIGHT_LAYERS 255u
static const float4 _RTHandleScale = 1, _MainLightOcclusionProbes = 0, _AmbientOcclusionParam = 0, _SubtractiveShadowColor = 0;
static const float2 _GlobalMipBias = float2(0, 1);
static const float _AlphaToMaskAvailable = 0;
static const uint _MainLightLayerMask = 255u;

struct VertexPositionInputs { float3 positionWS; float3 positionVS; float4 positionCS; float4 positionNDC; };
struct VertexNormalInputs { float3 tangentWS; float3 bitangentWS; float3 normalWS; };
struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    float3 viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting;
    float3 bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

// The camera
float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetAbsolutePositionWS(float3 world) { return world; }
float3 GetCameraRelativePositionWS(float3 world) { return world; }
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
float4 GetScaledScreenParams() { return _ScreenParams; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetWorldSpaceViewDir(float3 world) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - world : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 world) { return normalize(GetWorldSpaceViewDir(world)); }

// Spaces
float3 LimnTurned(float3 d, bool toUnit) { return toUnit ? SafeNormalize(d) : d; }
float3 TransformObjectToWorld(float3 p) { return mul(UNITY_MATRIX_M, float4(p, 1)).xyz; }
float3 TransformWorldToObject(float3 p) { return mul(UNITY_MATRIX_I_M, float4(p, 1)).xyz; }
float3 TransformWorldToView(float3 p) { return mul(UNITY_MATRIX_V, float4(p, 1)).xyz; }
float3 TransformViewToWorld(float3 p) { return mul(UNITY_MATRIX_I_V, float4(p, 1)).xyz; }
float4 TransformObjectToHClip(float3 p) { return mul(UNITY_MATRIX_MVP, float4(p, 1)); }
float4 TransformWorldToHClip(float3 p) { return mul(UNITY_MATRIX_VP, float4(p, 1)); }
float4 TransformWViewToHClip(float3 p) { return mul(UNITY_MATRIX_P, float4(p, 1)); }
float3 TransformObjectToWorldDir(float3 d, bool toUnit = true) { return LimnTurned(mul(UNITY_MATRIX_M, float4(d, 0)).xyz, toUnit); }
float3 TransformWorldToObjectDir(float3 d, bool toUnit = true) { return LimnTurned(mul(UNITY_MATRIX_I_M, float4(d, 0)).xyz, toUnit); }
float3 TransformWorldToViewDir(float3 d, bool toUnit = false) { return LimnTurned(mul(UNITY_MATRIX_V, float4(d, 0)).xyz, toUnit); }
float3 TransformViewToWorldDir(float3 d, bool toUnit = false) { return LimnTurned(mul(UNITY_MATRIX_I_V, float4(d, 0)).xyz, toUnit); }
float3 TransformWorldToHClipDir(float3 d, bool toUnit = false) { return LimnTurned(mul(UNITY_MATRIX_VP, float4(d, 0)).xyz, toUnit); }
float3 TransformObjectToWorldNormal(float3 n, bool toUnit = true) { return LimnTurned(mul(float4(n, 0), UNITY_MATRIX_I_M).xyz, toUnit); }
float3 TransformWorldToObjectNormal(float3 n, bool toUnit = true) { return LimnTurned(mul(float4(n, 0), UNITY_MATRIX_M).xyz, toUnit); }
#define TransformWorldToViewNormal TransformWorldToViewDir
#define TransformViewToWorldNormal TransformViewToWorldDir
float3 GetObjectSpaceNormalizeViewDir(float3 p) { return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(p))); }

// The rows of `axes` are the tangent, the bitangent and the normal.
float3x3 CreateTangentToWorld(float3 n, float3 t, float side) { return float3x3(t, cross(n, t) * side * GetOddNegativeScale(), n); }
float3 TransformTangentToWorld(float3 d, float3x3 axes, bool toUnit = false) { return LimnTurned(mul(d, axes), toUnit); }
float3 TransformWorldToTangent(float3 d, float3x3 axes, bool toUnit = true) {
    float3x3 duals = float3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return LimnTurned(mul(duals, d) / dot(axes[0], duals[0]), toUnit);
}
float3 TransformWorldToTangentDir(float3 d, float3x3 axes, bool toUnit = false) { return LimnTurned(mul(axes, d), toUnit); }
#define TransformTangentToWorldDir TransformTangentToWorld
float3 TransformTangentToObject(float3 d, float3x3 axes) { return TransformWorldToObjectNormal(mul(d, axes)); }
float3 TransformObjectToTangent(float3 d, float3x3 axes) { return TransformWorldToTangent(TransformObjectToWorldNormal(d), axes); }
float3 NormalizeNormalPerVertex(float3 n) { return normalize(n); }
float3 NormalizeNormalPerPixel(float3 n) { return SafeNormalize(n); }

float4 ComputeScreenPos(float4 clipped) { return float4((clipped.xy + clipped.w) / 2, clipped.zw); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }
float2 GetNormalizedScreenSpaceUV(float4 pixel) { return pixel.xy / _ScreenParams.xy; }
void TransformScreenUV(inout float2 uv) {}
void TransformNormalizedScreenUV(inout float2 uv) {}
float LinearDepthToEyeDepth(float stored) { return lerp(_ProjectionParams.y, _ProjectionParams.z, stored); }
#ifndef UNITY_CG_INCLUDED
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)
#endif

VertexPositionInputs GetVertexPositionInputs(float3 p) {
    VertexPositionInputs places;
    places.positionWS = TransformObjectToWorld(p);
    places.positionVS = TransformWorldToView(places.positionWS);
    places.positionCS = TransformObjectToHClip(p);
    places.positionNDC = ComputeScreenPos(places.positionCS);
    return places;
}
VertexNormalInputs GetVertexNormalInputs(float3 n) {
    VertexNormalInputs axes = {float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(n)};
    return axes;
}
VertexNormalInputs GetVertexNormalInputs(float3 n, float4 t) {
    float3x3 rows = CreateTangentToWorld(TransformObjectToWorldNormal(n), TransformObjectToWorldDir(t.xyz), t.w);
    VertexNormalInputs axes = {rows[0], rows[1], rows[2]};
    return axes;
}

// Alpha
float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}
float AlphaClip(float alpha, float cutoff) {
    clip(alpha - cutoff);
    return alpha;
}
bool IsSurfaceTypeOpaque(float type) { return type == 0; }
bool IsSurfaceTypeTransparent(float type) { return type == 1; }
float OutputAlpha(float alpha, float isTransparent = 0) { return isTransparent != 0 ? alpha : 1; }
float3 AlphaModulate(float3 color, float alpha) {
#ifdef _ALPHAMODULATE_ON
    color = lerp(1, color, alpha);
#endif
    return color;
}
float3 AlphaPremultiply(float3 color, float alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
    color *= alpha;
#endif
    return color;
}

// The scene has no fog of Unity's kind, no levels of detail, and one rendering layer.
float ComputeFogFactor(float z) { return 0; }
float ComputeFogFactorZ0ToFar(float z) { return 0; }
float ComputeFogIntensity(float factor) { return 0; }
float InitializeInputDataFog(float4 world, float factor) { return 0; }
float3 MixFog(float3 color, float factor) { return color; }
float3 MixFogColor(float3 color, float3 fog, float factor) { return color; }
void LODFadeCrossFade(float4 pixel) {}
uint GetMeshRenderingLayer() { return DEFAULT_LIGHT_LAYERS; }
#define GetMeshRenderingLightLayer GetMeshRenderingLayer
bool IsMatchingLightLayer(uint ofLight, uint ofMesh) { return (ofLight & ofMesh) != 0; }

struct AmbientOcclusionFactor { float indirectAmbientOcclusion; float directAmbientOcclusion; };
float SampleAmbientOcclusion(float2 uv) { return 1; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float occlusion) {
    AmbientOcclusionFactor open = {occlusion, 1};
    return open;
}
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return CreateAmbientOcclusionFactor(uv, 1); }

#endif
