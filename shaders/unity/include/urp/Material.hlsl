// Limn's stand-in for the scriptable pipelines' terms of shading, each after the paper that it is named for.
// Cosines are named after what they measure against the normal: `toLight`, `toEye`, and `peak` the halfway vector.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1 / CLEAR_COAT_IOR)
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceived) { return 1 - perceived; }
float PerceptualRoughnessToRoughness(float perceived) { return perceived * perceived; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
// A fit of the level whose blur is that of GGX.
float PerceptualRoughnessToMipmapLevel(float perceived, uint lastLevel = UNITY_SPECCUBE_LOD_STEPS) { return lerp(1.7, 1, perceived) * perceived * lastLevel; }
float MipmapLevelToPerceptualRoughness(float level) { return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4); }
float ClampRoughnessForAnalyticalLights(float roughness) { return max(roughness, 1.0 / 1024); }
float ClampNdotV(float toEye) { return max(toEye, 1e-4); }
float3 ComputeDiffuseColor(float3 base, float metallic) { return base * (1 - metallic); }
float3 ComputeFresnel0(float3 base, float metallic, float plain) { return lerp((float3)plain, base, metallic); }
float3 DecodeHDREnvironment(float4 color, float4 how) { return color.rgb; }

float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy * b.z + b.xy * a.z, a.z * b.z)); }
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 t = base + float3(0, 0, 1), u = detail * float3(-1, -1, 1);
    return t * dot(t, u) / t.z - u;
}
float3 GetViewDirectionTangentSpace(float4 t, float3 n, float3 toEye) {
    return mul(float3x3(t.xyz, cross(n, t.xyz) * t.w * unity_WorldTransformParams.w, n), toEye) / length(n);
}
float2 ParallaxOffset1Step(float height, float amount, float3 toEye) {
    float3 d = normalize(toEye);
    return (height - 0.5) * amount * d.xy / (d.z + 0.42);
}
float2 ParallaxMapping(TEXTURE2D_PARAM(map, reader), float3 toEye, float amount, float2 uv) {
    return ParallaxOffset1Step(SAMPLE_TEXTURE2D(map, reader, uv).g, amount, toEye);
}

float F_Schlick(float facing, float grazing, float cosine) { return lerp(facing, grazing, Pow4(1 - cosine) * (1 - cosine)); }
float3 F_Schlick(float3 facing, float grazing, float cosine) { return lerp(facing, (float3)grazing, F_Schlick(0.0, 1.0, cosine)); }
float F_Schlick(float facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float3 F_Schlick(float3 facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float IorToFresnel0(float inside, float outside = 1) { return Sq((inside - outside) / (inside + outside)); }
float3 ConvertF0ForAirInterfaceToF0ForClearCoat15(float3 facing) {
    float3 root = sqrt(facing);
    return Sq((1 - 5 * root) / (5 - root));
}
float D_GGXNoPI(float peak, float roughness) { return Sq(roughness / (lerp(1, roughness * roughness, peak * peak) + 1e-7)); }
float D_GGX(float peak, float roughness) { return D_GGXNoPI(peak, roughness) / PI; }
float V_SmithJointGGX(float toLight, float toEye, float roughness) {
    float2 masked = sqrt(lerp(Sq(float2(toEye, toLight)), 1, roughness * roughness));
    return 0.5 / max(dot(float2(toLight, toEye), masked), FLT_MIN);
}
float V_SmithJointGGXApprox(float toLight, float toEye, float roughness) { return 0.5 / (lerp(2 * toLight * toEye, toLight + toEye, roughness) + 1e-5); }
float DV_SmithJointGGX(float peak, float toLight, float toEye, float roughness) { return D_GGX(peak, roughness) * V_SmithJointGGX(toLight, toEye, roughness); }
float LambertNoPI() { return 1; }
float Lambert() { return 1 / PI; }
float DisneyDiffuseNoPI(float toEye, float toLight, float lightToEye, float perceived) {
    float grazing = 0.5 + perceived * (1 + lightToEye);
    return F_Schlick(1.0, grazing, toLight) * F_Schlick(1.0, grazing, toEye);
}
float DisneyDiffuse(float toEye, float toLight, float lightToEye, float perceived) { return DisneyDiffuseNoPI(toEye, toLight, lightToEye, perceived) / PI; }
float3 ShiftTangent(float3 t, float3 n, float shift) { return normalize(t + n * shift); }
float3 D_KajiyaKay(float3 t, float3 halfway, float power) {
    float along = dot(t, halfway);
    return saturate(along + 1) * (power + 2) / TWO_PI * PositivePow(saturate(1 - along * along), power / 2);
}

#endif
