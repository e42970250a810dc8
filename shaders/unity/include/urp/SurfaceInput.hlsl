// Limn's stand-in for URP's file of this name: the maps that most of its shaders have.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

TEXTURE2D(_BaseMap);
TEXTURE2D(_BumpMap);
TEXTURE2D(_EmissionMap);
SAMPLER(sampler_BaseMap);
SAMPLER(sampler_BumpMap);
SAMPLER(sampler_EmissionMap);
float4 _BaseMap_TexelSize;

float4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, reader)) { return SAMPLE_TEXTURE2D(map, reader, uv); }

float Alpha(float ofMap, float4 tint, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    ofMap = 1;
#endif
    return AlphaDiscard(ofMap * tint.a, cutoff);
}

float3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, reader), float scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(SAMPLE_TEXTURE2D(map, reader, uv), scale);
#else
    return float3(0, 0, 1);
#endif
}

float3 SampleEmission(float2 uv, float3 color, TEXTURE2D_PARAM(map, reader)) {
#ifdef _EMISSION
    return color * SAMPLE_TEXTURE2D(map, reader, uv).rgb;
#else
    return 0;
#endif
}

#endif
