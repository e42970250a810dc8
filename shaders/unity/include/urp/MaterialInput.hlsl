// The properties of URP's Lit, Simple Lit and Unlit shaders, without height and detail maps.
#ifndef LIMN_URP_MATERIAL_INPUT
#define LIMN_URP_MATERIAL_INPUT

float4 _BaseMap_ST, _BaseColor;
float _Cutoff, _Surface;

#ifndef LIMN_URP_UNLIT
float4 _SpecColor, _EmissionColor;
TEXTURE2D(_SpecGlossMap);
SAMPLER(sampler_SpecGlossMap);

// Returns the base map's alpha.
float LimnReadMaps(float2 uv, float bumpScale, out SurfaceData surface) {
    float4 texel = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv);
    surface = (SurfaceData)0;
    surface.alpha = Alpha(texel.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(texel.rgb * _BaseColor.rgb, surface.alpha);
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, bumpScale);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
    surface.occlusion = 1;
    return texel.a;
}
#endif

#if defined(LIMN_URP_SIMPLE_LIT)
void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface) {
    float baseAlpha = LimnReadMaps(uv, 1, surface);
    float4 gloss = _SpecColor;
#ifdef _SPECGLOSSMAP
    gloss *= SAMPLE_TEXTURE2D(_SpecGlossMap, sampler_SpecGlossMap, uv);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    gloss.a = baseAlpha;
#endif
    surface.specular = gloss.rgb;
    surface.smoothness = gloss.a;
}
#elif !defined(LIMN_URP_UNLIT)
float _Smoothness, _Metallic, _BumpScale, _OcclusionStrength;
TEXTURE2D(_MetallicGlossMap);
TEXTURE2D(_OcclusionMap);
SAMPLER(sampler_MetallicGlossMap);
SAMPLER(sampler_OcclusionMap);

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
    float baseAlpha = LimnReadMaps(uv, _BumpScale, surface);
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    float4 gloss = SAMPLE_TEXTURE2D(_SpecGlossMap, sampler_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
    float4 gloss = SAMPLE_TEXTURE2D(_MetallicGlossMap, sampler_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
    float4 gloss = float4(_SpecColor.rgb, 1);
#else
    float4 gloss = float4((float3)_Metallic, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    gloss.a = baseAlpha;
#endif
    surface.metallic = gloss.r;
    surface.specular = gloss.rgb;
    surface.smoothness = gloss.a * _Smoothness;
#ifdef _OCCLUSIONMAP
    surface.occlusion = LerpWhiteTo(SAMPLE_TEXTURE2D(_OcclusionMap, sampler_OcclusionMap, uv).g, _OcclusionStrength);
#endif
}
#endif

#endif
