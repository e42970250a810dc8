// Limn's stand-in for URP's file of this name. A shadow coordinate is a world position, and the shadows are Limn's.
#ifndef UNIVERSAL_SHADOWS_INCLUDED
#define UNIVERSAL_SHADOWS_INCLUDED

#ifndef _RECEIVE_SHADOWS_OFF
#if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
#define MAIN_LIGHT_CALCULATE_SHADOWS
#endif
#ifdef _ADDITIONAL_LIGHT_SHADOWS
#define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define BEYOND_SHADOW_FAR(coordinate) false
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)

// Of ../../glue.glsl.
extern float4 limnUnityLampWay(float3 world, float index);
extern float4 limnUnityLampLight(float3 world, float index);

// Only for passing to the functions below, which do not read them.
Texture2D _MainLightShadowmapTexture;
Texture2D _AdditionalLightsShadowmapTexture;
SamplerState sampler_MainLightShadowmapTexture;
SamplerState sampler_AdditionalLightsShadowmapTexture;
SamplerState sampler_LinearClampCompare;
static const float4 _MainLightShadowParams = float4(1, 1, 0, 0), _ShadowBias = 0;

struct ShadowSamplingData { float4 shadowOffset0; float4 shadowOffset1; float4 shadowmapSize; float softShadowQuality; };
ShadowSamplingData GetMainLightShadowSamplingData() { return (ShadowSamplingData)0; }
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float GetMainLightShadowStrength() { return 1; }
float GetMainLightShadowFade(float3 world) { return 0; }
float GetAdditionalLightShadowFade(float3 world) { return 0; }
float GetShadowFade(float3 world) { return 0; }
float ComputeCascadeIndex(float3 world) { return 0; }
float4 TransformWorldToShadowCoord(float3 world) { return float4(world, 1); }
float4 GetShadowCoord(VertexPositionInputs places) { return float4(places.positionWS, 1); }
float3 ApplyShadowBias(float3 world, float3 normal, float3 toLight) { return world; }
float4 ApplyShadowClamping(float4 clipped) { return clipped; }

float SampleShadowmap(TEXTURE2D_PARAM(map, reader), float4 coordinate, ShadowSamplingData how, float4 strength, bool projects = true) {
    return LerpWhiteTo(LimnShadow(coordinate.xyz), strength.x);
}
float SampleShadowmap(float4 coordinate, TEXTURE2D_PARAM(map, reader), ShadowSamplingData how, float4 strength, bool projects = true) {
    return LerpWhiteTo(LimnShadow(coordinate.xyz), strength.x);
}
float SampleScreenSpaceShadowmap(float4 coordinate) { return LimnShadow(coordinate.xyz); }

float MainLightRealtimeShadow(float4 coordinate) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return LimnShadow(coordinate.xyz);
#else
    return 1;
#endif
}
float AdditionalLightRealtimeShadow(int index, float3 world) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return limnUnityLampLight(world, index).w;
#else
    return 1;
#endif
}
float AdditionalLightRealtimeShadow(int index, float3 world, float3 toLight) { return AdditionalLightRealtimeShadow(index, world); }
float MainLightShadow(float4 coordinate, float3 world, float4 mask, float4 channels) { return MainLightRealtimeShadow(coordinate); }
float AdditionalLightShadow(int index, float3 world, float3 toLight, float4 mask, float4 channels) { return AdditionalLightRealtimeShadow(index, world); }

#endif
