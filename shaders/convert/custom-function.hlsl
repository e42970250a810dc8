// What the HLSL of a Shader Graph's nodes can count on.
#define _MAIN_LIGHT_SHADOWS
#define _ADDITIONAL_LIGHTS
#define _ADDITIONAL_LIGHT_SHADOWS
#define _SHADOWS_SOFT
#undef UNITY_REVERSED_Z
#define UNITY_REVERSED_Z 1
#define SHADERPASS_FORWARD 0
#define SHADERPASS_GBUFFER 1
#define SHADERPASS_DEPTHONLY 2
#define SHADERPASS_SHADOWCASTER 3
#define SHADERPASS_META 4
#define SHADERPASS SHADERPASS_FORWARD
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#define shadergraph_LWSampleSceneDepth SampleSceneDepth
#define shadergraph_LWSampleSceneColor SampleSceneColor
#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._m03_m13_m23
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)

// A graph's sampler is its texture's own, so one that is wrapped can stand for a bare one.
typedef SamplerState UnitySamplerState;
#define UnityBuildSamplerState(state) state

#define LIMN_WRAPPED_TEXTURE(Name, Bare, Place) \
    struct Name { \
        Bare tex; \
        SamplerState samplerstate; \
        float4 texelSize; \
        float4 scaleTranslate; \
        float4 Sample(SamplerState s, Place at) { return tex.Sample(s, at); } \
        float4 SampleLevel(SamplerState s, Place at, float level) { return tex.SampleLevel(s, at, level); } \
        float4 SampleBias(SamplerState s, Place at, float bias) { return tex.SampleBias(s, at, bias); } \
        float4 SampleGrad(SamplerState s, Place at, Place across, Place up) { return tex.SampleGrad(s, at, across, up); } \
        float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; } \
        LIMN_MORE_METHODS \
    }; \
    Name UnityBuildTexture(Bare image, float4 transform) { \
        Name wrapped; \
        wrapped.tex = image; \
        image.GetDimensions(wrapped.texelSize.z, wrapped.texelSize.w); \
        wrapped.texelSize.xy = 1 / wrapped.texelSize.zw; \
        wrapped.scaleTranslate = transform; \
        return wrapped; \
    }

#define LIMN_MORE_METHODS float4 Load(int3 texel) { return tex.Load(texel); }
LIMN_WRAPPED_TEXTURE(UnityTexture2D, Texture2D, float2)
#undef LIMN_MORE_METHODS
#define LIMN_MORE_METHODS
LIMN_WRAPPED_TEXTURE(UnityTexture3D, Texture3D, float3)
LIMN_WRAPPED_TEXTURE(UnityTextureCube, TextureCube, float3)
typedef UnityTexture3D UnityTexture2DArray;

float4 tex2D(UnityTexture2D image, float2 uv) { return image.Sample(image.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D image, float4 at) { return image.SampleLevel(image.samplerstate, at.xy, at.w); }
