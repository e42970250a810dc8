// Limn's stand-in for Unity's lighting files, written from its manual.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

float4 _LightColor0;
float4 _SpecColor;

struct UnityLight { float3 color; float3 dir; float ndotl; };
struct UnityIndirect { float3 diffuse; float3 specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput {
    UnityLight light;
    float3 worldPos, worldViewDir;
    float atten;
    float3 ambient;
    float4 lightmapUV, boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};
struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };
struct SurfaceOutput { float3 Albedo; float3 Normal; float3 Emission; float Specular; float Gloss; float Alpha; };
struct SurfaceOutputStandard { float3 Albedo; float3 Normal; float3 Emission; float Metallic; float Smoothness; float Occlusion; float Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo; float3 Specular; float3 Normal; float3 Emission; float Smoothness; float Occlusion; float Alpha; };

// A surface shader works out the ambient light before its lighting function runs, since an option may switch it off.
#ifdef LIMN_SURFACE
#define LIMN_AMBIENT(normal, data) data.ambient
#else
#define LIMN_AMBIENT(normal, data) ShadeSHPerPixel(normal, data.ambient, data.worldPos)
#endif
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT 1
#define INTERNAL_DATA float3 limnTangent; float3 limnBitangent; float3 limnNormal; float3 limnView;
#define WorldNormalVector(given, n) mul((n).xyz, float3x3(given.limnTangent, given.limnBitangent, given.limnNormal))
#define WorldReflectionVector(given, n) reflect(-given.limnView, normalize(WorldNormalVector(given, n)))

// Cosines are named after what they measure against the normal: `lit` the light, `seen` the eye, `peak` the halfway vector.
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceived) { return perceived * perceived; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float SmoothnessToRoughness(float smoothness) { return PerceptualRoughnessToRoughness(1 - smoothness); }
float PerceptualRoughnessToSpecPower(float perceived) { return max(2 / max(Pow4(perceived), 1e-4) - 2, 1e-4); }
float perceptualRoughnessToMipmapLevel(float perceived) { return perceived * UNITY_SPECCUBE_LOD_STEPS; }
float LambertTerm(float3 normal, float3 light) { return DotClamped(normal, light); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow5(1 - cosine)); }
float3 FresnelLerpFast(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow4(1 - cosine)); }
float3 FresnelTerm(float3 facing, float cosine) { return FresnelLerp(facing, (float3)1, cosine); }
float DisneyDiffuse(float seen, float lit, float lightToHalfway, float perceived) {
    float2 scatter = lerp(1, 0.5 + 2 * perceived * lightToHalfway * lightToHalfway, Pow5(1 - float2(seen, lit)));
    return scatter.x * scatter.y;
}
float GGXTerm(float peak, float roughness) {
    float spread = roughness / (lerp(1, roughness * roughness, peak * peak) + 1e-7);
    return spread * spread / UNITY_PI;
}
float NDFBlinnPhongNormalizedTerm(float peak, float power) { return pow(peak, power) * (power + 2) / UNITY_TWO_PI; }
float SmithVisibilityTerm(float lit, float seen, float k) { return 1 / (lerp(lit, 1, k) * lerp(seen, 1, k) + 1e-5); }
float SmithBeckmannVisibilityTerm(float lit, float seen, float roughness) { return SmithVisibilityTerm(lit, seen, roughness * sqrt(2 / UNITY_PI)) / 4; }
float SmithJointGGXVisibilityTerm(float lit, float seen, float roughness) { return 0.5 / (lerp(2 * lit * seen, lit + seen, roughness) + 1e-5); }

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 specular) {
    Unity_GlossyEnvironmentData gloss = {1 - saturate(smoothness), reflect(-view, normal)};
    return gloss;
}
float3 Unity_GlossyEnvironment(TextureCube probe, float4 how, Unity_GlossyEnvironmentData gloss) { return LimnEnvironment(gloss.reflUVW, gloss.roughness); }
float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData gloss) {
    return LimnEnvironment(gloss.reflUVW, gloss.roughness) * occlusion;
}
void UnityStandardDataApplyWeightToGbuffer(inout float4 a, inout float4 b, inout float4 c, float weight) {} // nothing is deferred
void ResetUnityLight(out UnityLight light) { light = (UnityLight)0; }
void ResetUnityGI(out UnityGI gi) { gi = (UnityGI)0; }

UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;
    gi.indirect.diffuse = LIMN_AMBIENT(normal, data) * occlusion;
    return gi;
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) { return UnityGI_Base(data, occlusion, normal); }
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData gloss) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, gloss);
    return gi;
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal) {
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, (float3)0));
}

// Lambert, with GGX and Schlick's Fresnel term for the gloss.
float4 BRDF1_Unity_PBS(float3 diffuse, float3 specular, float diffuseShare, float smoothness, float3 normal, float3 view, UnityLight light, UnityIndirect indirect) {
    float3 halfway = normalize(light.dir + view);
    float lit = DotClamped(normal, light.dir), seen = saturate(abs(dot(normal, view)));
    float width = max(SmoothnessToRoughness(smoothness), 0.002);
    float3 gloss = UNITY_PI * GGXTerm(DotClamped(normal, halfway), width) * SmithJointGGXVisibilityTerm(lit, seen, width) *
                   FresnelTerm(specular, DotClamped(light.dir, halfway));
    float3 mirror = FresnelLerp(specular, (float3)saturate(smoothness + 1 - diffuseShare), seen) / (1 + width * width);
    return float4((diffuse + gloss) * light.color * lit + diffuse * indirect.diffuse + mirror * indirect.specular, 1);
}
#define BRDF2_Unity_PBS BRDF1_Unity_PBS
#define BRDF3_Unity_PBS BRDF1_Unity_PBS
#ifndef UNITY_BRDF_PBS
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

float4 LimnPhysical(float3 diffuse, float3 specular, float diffuseShare, float smoothness, float3 normal, float alpha, float3 view, UnityGI gi) {
    float coverage;
    diffuse = PreMultiplyAlpha(diffuse, alpha, diffuseShare, coverage);
    return float4(BRDF1_Unity_PBS(diffuse, specular, diffuseShare, smoothness, normalize(normal), view, gi.light, gi.indirect).rgb, coverage);
}

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) { return float4(s.Albedo * light.color * DotClamped(s.Normal, light.dir), s.Alpha); }
float4 UnityBlinnPhongLight(SurfaceOutput s, float3 view, UnityLight light) {
    float shine = pow(max(dot(s.Normal, normalize(light.dir + view)), 1e-6), 128 * s.Specular) * s.Gloss;
    return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * shine, 0);
}
float4 LightingLambert(SurfaceOutput s, UnityGI gi) { return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0); }
float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) { return UnityBlinnPhongLight(s, view, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0); }
float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
    float3 specular;
    float diffuseShare;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, diffuseShare);
    return LimnPhysical(diffuse, specular, diffuseShare, s.Smoothness, s.Normal, s.Alpha, view, gi);
}
float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
    float diffuseShare = 1 - SpecularStrength(s.Specular);
    return LimnPhysical(s.Albedo * diffuseShare, s.Specular, diffuseShare, s.Smoothness, s.Normal, s.Alpha, view, gi);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, 1, s.Normal); }
void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal); }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal); }

#endif
