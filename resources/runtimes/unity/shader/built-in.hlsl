// What Limn's code needs of the built-in pipeline.
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "AutoLight.cginc"

#define LIMN_TO_CLIP(place) UnityObjectToClipPos(place)
#define LIMN_WORLD_TO_OBJECT unity_WorldToObject
#define LIMN_SIDE float side : VFACE
#define LIMN_IS_FRONT (side > 0)
#if defined(LIMN_LIGHTING) && !defined(UNITY_PASS_SHADOWCASTER)
#define LIMN_SHADOW_COORDS SHADOW_COORDS(2)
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

float4 limnFogged(float4 color) { return color; }
float limnStoredDepth(float2 uv) { return SAMPLE_DEPTH_TEXTURE_LOD(_CameraDepthTexture, float4(uv, 0, 0)); }

float2 hostSize() { return _ScreenParams.xy; }
float4 hostSceneColor(float2 uv, float level) { return float4(0, 0, 0, 1); }
float3 hostSunDirection() { return _WorldSpaceLightPos0.xyz * limnMirror; }
float3 hostSunColor() { return _LightColor0.rgb; }
float hostSunShadow() { return limnShadowHere; }
int hostLampCount() { return 0; }
float4 hostLampDirection(int index) { return 0; }
float4 hostLampLight(int index) { return 0; }
float3 hostAmbient(float3 normal) { return ShadeSH9(float4(normal * limnMirror, 1)); }
float3 hostReflection(float3 direction, float roughness) {
    Unity_GlossyEnvironmentData gloss;
    gloss.roughness = roughness;
    gloss.reflUVW = direction * limnMirror;
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, gloss);
}
