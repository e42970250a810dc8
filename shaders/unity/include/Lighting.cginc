// Limn's stand-in for Unity's lighting files, written from its manual.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

float4 _LightColor0;
float4 _SpecColor;

struct UnityLight { float3 color; float3 dir; float ndotl; };
struct UnityIndirect { float3 diffuse; float3 specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput { UnityLight light; float3 worldPos; float3 worldViewDir; float atten; float3 ambient; };
struct SurfaceOutput { float3 Albedo; float3 Normal; float3 Emission; float Specular; float Gloss; float Alpha; };
struct SurfaceOutputStandard { float3 Albedo; float3 Normal; float3 Emission; float Metallic; float Smoothness; float Occlusion; float Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo; float3 Specular; float3 Normal; float3 Emission; float Smoothness; float Occlusion; float Alpha; };

#define INTERNAL_DATA float3 limnTangent; float3 limnBitangent; float3 limnNormal;
#define WorldNormalVector(given, n) mul((n).xyz, float3x3(given.limnTangent, given.limnBitangent, given.limnNormal))
#define WorldReflectionVector(given, n) reflect(reflect(given.worldRefl, given.limnNormal), normalize(WorldNormalVector(given, n)))
#define UnpackScaleNormal UnpackNormalWithScale

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float diffuseShare) {
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    diffuseShare = unity_ColorSpaceDielectricSpec.a * (1 - metallic);
    return albedo * diffuseShare;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;
    gi.indirect.diffuse = data.ambient * occlusion;
    return gi;
}

UnityGI LimnGlossyIllumination(UnityGIInput data, float occlusion, float3 normal, float smoothness) {
    UnityGI gi = UnityGlobalIllumination(data, occlusion, normal);
    gi.indirect.specular = LimnSurroundings(reflect(-data.worldViewDir, normal), 1 - saturate(smoothness)) * occlusion;
    return gi;
}

// Lambert, with GGX and Schlick's Fresnel term for the gloss.
float4 UNITY_BRDF_PBS(float3 diffuse, float3 specular, float diffuseShare, float smoothness, float3 normal, float3 view, UnityLight light, UnityIndirect indirect) {
    float3 halfway = normalize(light.dir + view);
    float lit = DotClamped(normal, light.dir), seen = abs(dot(normal, view)), peak = DotClamped(normal, halfway);
    float width = max((1 - smoothness) * (1 - smoothness), 0.002);
    float spread = width / (peak * peak * (width * width - 1) + 1);
    float unshadowed = 0.5 / (lerp(2 * lit * seen, lit + seen, width) + 1e-5);
    float3 gloss = spread * spread * unshadowed * lerp(specular, 1, pow(1 - DotClamped(light.dir, halfway), 5));
    float3 mirror = lerp(specular, saturate(smoothness + 1 - diffuseShare), pow(saturate(1 - seen), 5)) / (1 + width * width);
    return float4((diffuse + gloss) * light.color * lit + diffuse * indirect.diffuse + mirror * indirect.specular, 1);
}

float4 LimnPhysical(float3 diffuse, float3 specular, float diffuseShare, float smoothness, float3 normal, float alpha, float3 view, UnityGI gi) {
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
    alpha = lerp(1, alpha, diffuseShare);
#endif
    return float4(UNITY_BRDF_PBS(diffuse, specular, diffuseShare, smoothness, normalize(normal), view, gi.light, gi.indirect).rgb, alpha);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return float4(s.Albedo * (gi.light.color * DotClamped(s.Normal, gi.light.dir) + gi.indirect.diffuse), s.Alpha);
}
float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) {
    float shine = pow(max(dot(s.Normal, normalize(gi.light.dir + view)), 1e-6), 128 * s.Specular) * s.Gloss;
    return LightingLambert(s, gi) + float4(gi.light.color * _SpecColor.rgb * shine, 0);
}
float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
    float3 specular;
    float diffuseShare;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, diffuseShare);
    return LimnPhysical(diffuse, specular, diffuseShare, s.Smoothness, s.Normal, s.Alpha, view, gi);
}
float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
    float diffuseShare = 1 - max(s.Specular.r, max(s.Specular.g, s.Specular.b));
    return LimnPhysical(s.Albedo * diffuseShare, s.Specular, diffuseShare, s.Smoothness, s.Normal, s.Alpha, view, gi);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, 1, s.Normal); }
void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { gi = LimnGlossyIllumination(data, s.Occlusion, s.Normal, s.Smoothness); }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) { gi = LimnGlossyIllumination(data, s.Occlusion, s.Normal, s.Smoothness); }

#endif
