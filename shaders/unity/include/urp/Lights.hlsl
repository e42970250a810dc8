// URP's lights: the sun is the main one, and the lamps are the additional ones. Nothing is baked.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

struct Light { float3 direction; float3 color; float distanceAttenuation; float shadowAttenuation; uint layerMask; };

#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < uint(count); ++lightIndex) {
#define LIGHT_LOOP_END }

Light GetMainLight() {
    Light sun = {_MainLightPosition.xyz, _MainLightColor.rgb, 1, 1, DEFAULT_LIGHT_LAYERS};
    return sun;
}
Light GetMainLight(float4 shadowCoord) {
    Light sun = GetMainLight();
    sun.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return sun;
}
Light GetMainLight(float4 shadowCoord, float3 world, float4 mask) { return GetMainLight(shadowCoord); }
Light GetMainLight(InputData at, float4 mask, AmbientOcclusionFactor open) { return GetMainLight(at.shadowCoord); }

int GetAdditionalLightsCount() { return int(limnLampCount); }
int GetPerObjectLightIndex(uint index) { return int(index); }
Light GetAdditionalPerObjectLight(int index, float3 world) {
    float4 way = limnUnityLampWay(world, index);
    Light lamp = {way.xyz, limnUnityLampLight(world, index).rgb, way.w, 1, DEFAULT_LIGHT_LAYERS};
    return lamp;
}
Light GetAdditionalLight(uint index, float3 world) { return GetAdditionalPerObjectLight(int(index), world); }
Light GetAdditionalLight(uint index, float3 world, float4 mask) {
    Light lamp = GetAdditionalLight(index, world);
    lamp.shadowAttenuation = AdditionalLightRealtimeShadow(int(index), world);
    return lamp;
}
Light GetAdditionalLight(uint index, InputData at, float4 mask, AmbientOcclusionFactor open) { return GetAdditionalLight(index, at.positionWS, mask); }
float4 CalculateShadowMask(InputData at) { return 1; }
float3 SampleMainLightCookie(float3 world) { return 1; }
float3 SampleAdditionalLightCookie(int index, float3 world) { return 1; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData at, SurfaceData surface) { return CreateAmbientOcclusionFactor(at.normalizedScreenSpaceUV, surface.occlusion); }

// Ambient light is worked out for each pixel, so vertices carry none.
#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, set) float3 harmonics : TEXCOORD##set
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result)
#define OUTPUT_SH(normal, result) result.xyz = 0
#define OUTPUT_SH4(world, normal, toEye, result, occlusion) result.xyz = 0
#define SAMPLE_GI(lightmap, harmonics, normal) SampleSH(normal)
float3 SampleSH(float3 normal) { return LimnEnvironment(normal, 1); }
float3 SampleSHVertex(float3 normal) { return 0; }
float3 SampleSHPixel(float3 ofVertex, float3 normal) { return SampleSH(normal); }
#define EvaluateAmbientProbe SampleSH
#define EvaluateAmbientProbeSRGB SampleSH
float3 SampleLightmap(float2 uv, float3 normal) { return 0; }
float3 SampleLightmap(float2 uv, float2 dynamicUv, float3 normal) { return 0; }
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked) {}
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, float4 mask) {}
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, AmbientOcclusionFactor open) {}

float3 GlossyEnvironmentReflection(float3 d, float perceived, float occlusion) { return LimnEnvironment(d, perceived) * occlusion; }
float3 GlossyEnvironmentReflection(float3 d, float3 world, float perceived, float occlusion) { return LimnEnvironment(d, perceived) * occlusion; }
float3 GlossyEnvironmentReflection(float3 d, float3 world, float perceived, float occlusion, float2 uv) { return LimnEnvironment(d, perceived) * occlusion; }
float3 CalculateIrradianceFromReflectionProbes(float3 d, float3 world, float perceived, float2 uv = float2(0, 0)) { return LimnEnvironment(d, perceived); }

float DistanceAttenuation(float squared, float2 perRange) { return Sq(saturate(1 - Sq(squared * perRange.x))) / squared; }
float AngleAttenuation(float3 axis, float3 toLight, float2 fade) { return Sq(saturate(dot(axis, toLight) * fade.x + fade.y)); }

#endif
