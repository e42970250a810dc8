// What Limn's code needs of the built-in pipeline.
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "AutoLight.cginc"

#define LIMN_SIZE _ScreenParams.xy
#define LIMN_SUN_DIRECTION _WorldSpaceLightPos0.xyz
#define LIMN_SUN_COLOR _LightColor0.rgb
#define LIMN_TO_CLIP(place) UnityObjectToClipPos(place)
#define LIMN_WORLD_TO_OBJECT unity_WorldToObject
#define LIMN_SIDE float side : VFACE
#define LIMN_IS_FRONT (side > 0)
#if defined(LIMN_LIGHTING) && !defined(UNITY_PASS_SHADOWCASTER)
#define LIMN_SHADOW_COORDS SHADOW_COORDS(10)
#define LIMN_SEND_SHADOW(sent) TRANSFER_SHADOW(sent)
#define LIMN_RECEIVE_LIGHT(given) limnShadowHere = SHADOW_ATTENUATION(given);
#else
#define LIMN_SHADOW_COORDS
#define LIMN_SEND_SHADOW(sent)
#define LIMN_RECEIVE_LIGHT(given)
#endif

static float limnShadowHere = 1;
UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);

float4 limnShadowPlace(float3 world, float3 normal) {
    float3 localNormal = mul(normal, (float3x3)unity_ObjectToWorld);
    return UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(mul(unity_WorldToObject, float4(world, 1)), localNormal));
}

float4 limnHostShadow(float4 at) { return limnShadowHere; }
float4 limnHostAmbient(float4 at) { return float4(ShadeSH9(float4(at.xyz * limnMirror, 1)), 1); }
float4 limnHostMirrored(float4 at) {
    Unity_GlossyEnvironmentData gloss;
    gloss.roughness = at.w;
    gloss.reflUVW = at.xyz * limnMirror;
    return float4(Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, gloss), 1);
}

float4 limnHostDepth(float4 at) {
    float stored = SAMPLE_DEPTH_TEXTURE_LOD(_CameraDepthTexture, at), along = LinearEyeDepth(stored);
#if UNITY_REVERSED_Z
    stored = 1 - stored;
#endif
    return float4(stored, unity_OrthoParams.w > 0 ? lerp(_ProjectionParams.y, _ProjectionParams.z, stored) : along, 0, 0);
}

float4 limnHostLampWay(float4 at) { return 0; }
float4 limnHostLampLight(float4 at) { return 0; }
float4 limnHostColor(float4 at) { return float4(0, 0, 0, 1); }
float4 limnHostNormal(float4 at) { return 0; }
float4 limnHostTarget(float4 at) { return 0; }
float4 limnHostNearest(float4 at) { return 0; }
