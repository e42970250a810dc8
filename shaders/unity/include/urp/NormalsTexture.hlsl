// Limn's stand-in for URP's DeclareNormalsTexture.hlsl. It holds what is drawn so far.
#ifndef UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

TEXTURE2D(_CameraNormalsTexture);
SAMPLER(sampler_CameraNormalsTexture);
float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv) { return SAMPLE_TEXTURE2D(_CameraNormalsTexture, sampler_CameraNormalsTexture, uv).xyz; }
float3 SampleSceneNormals(float2 uv, SamplerState reader) { return SampleSceneNormals(uv); }
float3 LoadSceneNormals(uint2 pixel) { return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).xyz; }

#endif
