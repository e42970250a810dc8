// Limn's stand-in for URP's file of this name: whole surfaces under all the lights.
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED

#ifdef _SPECULARHIGHLIGHTS_OFF
#define LIMN_IS_MATT true
#else
#define LIMN_IS_MATT false
#endif
#ifdef _ADDITIONAL_LIGHTS
#define LIMN_PIXEL_LAMPS GetAdditionalLightsCount()
#else
#define LIMN_PIXEL_LAMPS 0
#endif

float3 LimnArriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }
float LimnFresnel(float3 normal, float3 toEye) { return Pow4(1 - saturate(dot(normal, toEye))); }

float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }
float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 toEye, float4 specular, float power) {
    return color * specular.rgb * pow(max(dot(normal, SafeNormalize(toLight + toEye)), 1e-6), power);
}
float3 VertexLighting(float3 world, float3 normal) { return 0; } // every lamp lights pixels

float3 LightingPhysicallyBased(BRDFData data, float3 color, float3 toLight, float attenuation, float3 normal, float3 toEye, bool isMatt = false) {
    return DirectBRDF(data, normal, toLight, toEye, isMatt) * LightingLambert(color * attenuation, toLight, normal);
}
float3 LightingPhysicallyBased(BRDFData data, Light light, float3 normal, float3 toEye, bool isMatt = false) {
    return LightingPhysicallyBased(data, LimnArriving(light), light.direction, 1.0, normal, toEye, isMatt);
}
float3 LimnCoated(float3 below, float3 coat, float mask, float3 normal, float3 toEye) {
    return below * (1 - mask * lerp(kDielectricSpec.r, 1, LimnFresnel(normal, toEye))) + coat * mask;
}
float3 LightingPhysicallyBased(BRDFData data, BRDFData coat, Light light, float3 normal, float3 toEye, float mask, bool isMatt) {
    return LimnCoated(LightingPhysicallyBased(data, light, normal, toEye, isMatt), LightingPhysicallyBased(coat, light, normal, toEye, isMatt), mask, normal, toEye);
}

float3 GlobalIllumination(BRDFData data, float3 ambient, float occlusion, float3 normal, float3 toEye) {
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    float3 mirrored = _GlossyEnvironmentColor.rgb;
#else
    float3 mirrored = LimnEnvironment(reflect(-toEye, normal), data.perceptualRoughness);
#endif
    return EnvironmentBRDF(data, ambient, mirrored, LimnFresnel(normal, toEye)) * occlusion;
}
float3 GlobalIllumination(BRDFData data, float3 ambient, float occlusion, float3 world, float3 normal, float3 toEye) {
    return GlobalIllumination(data, ambient, occlusion, normal, toEye);
}
float3 GlobalIllumination(BRDFData data, BRDFData coat, float mask, float3 ambient, float occlusion, float3 normal, float3 toEye) {
    return LimnCoated(GlobalIllumination(data, ambient, occlusion, normal, toEye), GlobalIllumination(coat, ambient, occlusion, normal, toEye), mask, normal, toEye);
}
float3 GlobalIllumination(BRDFData data, BRDFData coat, float mask, float3 ambient, float occlusion, float3 world, float3 normal, float3 toEye, float2 uv = float2(0, 0)) {
    return GlobalIllumination(data, coat, mask, ambient, occlusion, normal, toEye);
}

float4 UniversalFragmentPBR(InputData at, SurfaceData surface) {
    BRDFData data;
    InitializeBRDFData(surface, data);
    BRDFData coat = CreateClearCoatBRDFData(surface, data);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    float mask = surface.clearCoatMask;
#else
    float mask = 0;
#endif
    float3 sum = surface.emission + GlobalIllumination(data, coat, mask, at.bakedGI, surface.occlusion, at.normalWS, at.viewDirectionWS) +
                 LightingPhysicallyBased(data, coat, GetMainLight(at.shadowCoord), at.normalWS, at.viewDirectionWS, mask, LIMN_IS_MATT);
    LIGHT_LOOP_BEGIN(LIMN_PIXEL_LAMPS)
        sum += LightingPhysicallyBased(data, coat, GetAdditionalLight(lightIndex, at.positionWS, at.shadowMask), at.normalWS, at.viewDirectionWS, mask, LIMN_IS_MATT);
    LIGHT_LOOP_END
    return float4(sum, surface.alpha);
}
float4 UniversalFragmentPBR(InputData at, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion, float3 emission, float alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, float3(0, 0, 1), emission, occlusion, alpha, 0, 1};
    return UniversalFragmentPBR(at, surface);
}

float3 CalculateBlinnPhong(Light light, InputData at, SurfaceData surface) {
    float3 sum = AlphaPremultiply(surface.albedo, surface.alpha) * LightingLambert(LimnArriving(light), light.direction, at.normalWS);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    sum += LightingSpecular(LimnArriving(light), light.direction, at.normalWS, at.viewDirectionWS, float4(surface.specular, 1), exp2(1 + 10 * surface.smoothness));
#endif
    return sum;
}
float4 UniversalFragmentBlinnPhong(InputData at, SurfaceData surface) {
    float3 sum = surface.emission + at.bakedGI * AlphaPremultiply(surface.albedo, surface.alpha) + CalculateBlinnPhong(GetMainLight(at.shadowCoord), at, surface);
    LIGHT_LOOP_BEGIN(LIMN_PIXEL_LAMPS)
        sum += CalculateBlinnPhong(GetAdditionalLight(lightIndex, at.positionWS, at.shadowMask), at, surface);
    LIGHT_LOOP_END
    return float4(sum, surface.alpha);
}
float4 UniversalFragmentBlinnPhong(InputData at, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha, float3 normal = float3(0, 0, 1)) {
    SurfaceData surface = {albedo, specular.rgb, 0, smoothness, normal, emission, 1, alpha, 0, 1};
    return UniversalFragmentBlinnPhong(at, surface);
}

float4 UniversalFragmentBakedLit(InputData at, float3 albedo, float alpha, float3 normal) { return float4(albedo * at.bakedGI, alpha); }
float4 UniversalFragmentBakedLit(InputData at, SurfaceData surface) { return float4(surface.albedo * at.bakedGI + surface.emission, surface.alpha); }
float4 UniversalFragmentUnlit(InputData at, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData at, SurfaceData surface) { return float4(surface.albedo, surface.alpha); }

struct LightingData { float3 giColor; float3 mainLightColor; float3 additionalLightsColor; float3 vertexLightingColor; float3 emissionColor; };
LightingData CreateLightingData(InputData at, SurfaceData surface) {
    LightingData parts = {at.bakedGI, (float3)0, (float3)0, (float3)0, surface.emission};
    return parts;
}
float3 CalculateLightingColor(LightingData parts, float3 albedo) {
    return (parts.giColor + parts.mainLightColor + parts.additionalLightsColor + parts.vertexLightingColor) * albedo + parts.emissionColor;
}
float4 CalculateFinalColor(LightingData parts, float alpha) { return float4(CalculateLightingColor(parts, (float3)1), alpha); }
float4 CalculateFinalColor(LightingData parts, float3 albedo, float alpha, float fog) { return float4(CalculateLightingColor(parts, albedo), alpha); }

#endif
