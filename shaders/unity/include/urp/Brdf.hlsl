// URP's physical shading: Lambert, with GGX under Kelemen and Szirmay-Kalos's visibility for the gloss.
#ifndef UNIVERSAL_BRDF_INCLUDED
#define UNIVERSAL_BRDF_INCLUDED

#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec

struct BRDFData {
    float3 albedo;
    float3 diffuse;
    float3 specular;
    float reflectivity;
    float perceptualRoughness;
    float roughness;
    float roughness2;
    float grazingTerm;
    float normalizationTerm;
    float roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return kDielectricSpec.a * (1 - metallic); }
float MetallicFromReflectivity(float reflectivity) { return 1 - (1 - reflectivity) / kDielectricSpec.a; }

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, inout float alpha, out BRDFData data) {
    data.albedo = albedo;
#ifdef _SPECULAR_SETUP
    data.specular = specular;
    data.reflectivity = ReflectivitySpecular(specular);
#else
    data.specular = lerp(kDielectricSpec.rgb, albedo, metallic);
    data.reflectivity = 1 - OneMinusReflectivityMetallic(metallic);
#endif
    data.diffuse = AlphaPremultiply(albedo * (1 - data.reflectivity), alpha);
    data.perceptualRoughness = 1 - smoothness;
    data.roughness = max(Sq(1 - smoothness), HALF_MIN_SQRT);
    data.roughness2 = Sq(data.roughness);
    data.grazingTerm = saturate(smoothness + data.reflectivity);
    data.normalizationTerm = 4 * (data.roughness + 0.5);
    data.roughness2MinusOne = data.roughness2 - 1;
}
void InitializeBRDFData(inout SurfaceData surface, out BRDFData data) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, data);
}
BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData below) {
    BRDFData coat;
    float alpha = 1;
    InitializeBRDFData((float3)0, 0.0, kDielectricSpec.rgb, surface.clearCoatSmoothness, alpha, coat);
    return coat;
}

float DirectBRDFSpecular(BRDFData data, float3 normal, float3 toLight, float3 toEye) {
    float3 halfway = SafeNormalize(toLight + toEye);
    return D_GGXNoPI(saturate(dot(normal, halfway)), data.roughness) / (max(Sq(dot(toLight, halfway)), 0.1) * data.normalizationTerm);
}
float3 DirectBRDF(BRDFData data, float3 normal, float3 toLight, float3 toEye, bool isMatt = false) {
    return data.diffuse + data.specular * (isMatt ? 0 : DirectBRDFSpecular(data, normal, toLight, toEye));
}
#define DirectBDRF DirectBRDF
float3 EnvironmentBRDFSpecular(BRDFData data, float fresnel) { return lerp(data.specular, (float3)data.grazingTerm, fresnel) / (1 + data.roughness2); }
float3 EnvironmentBRDF(BRDFData data, float3 ambient, float3 mirrored, float fresnel) { return data.diffuse * ambient + mirrored * EnvironmentBRDFSpecular(data, fresnel); }

#endif
