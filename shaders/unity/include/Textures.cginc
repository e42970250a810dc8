// The ways to declare and read a texture, which every Unity program sees without an include.
#ifndef LIMN_TEXTURES
#define LIMN_TEXTURES

// Of ../glue.glsl.
extern float4 limnUnityShadow(float3 world);
extern float4 limnUnityEnvironment(float3 direction, float roughness);
float LimnShadow(float3 world) { return limnUnityShadow(world).x; }
float LimnAttenuation(float3 world) { return limnUnityShadow(world).y; }
float3 LimnEnvironment(float3 direction, float roughness) { return limnUnityEnvironment(direction, roughness).rgb; }

#define sampler2D_float sampler2D
#define sampler2D_half sampler2D
#define samplerCUBE_float samplerCUBE
#define samplerCUBE_half samplerCUBE
#define sampler3D_float sampler3D
#define sampler3D_half sampler3D
#define Texture2D_float Texture2D
#define Texture2D_half Texture2D
#define Texture3D_float Texture3D
#define Texture3D_half Texture3D
#define TextureCube_float TextureCube
#define TextureCube_half TextureCube

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_HALF(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_FLOAT(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX3D(name) Texture3D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX3D_HALF(name) Texture3D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX3D_FLOAT(name) Texture3D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
#define UNITY_DECLARE_SHADOWMAP(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(name) Texture2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(name) Texture2D name
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;

#define UNITY_SAMPLE_TEX2D(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, lod) tex2Dlod(name, float4((uv).xy, 0, lod))
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, other, uv, lod) UNITY_SAMPLE_TEX2D_LOD(name, uv, lod)
#define UNITY_SAMPLE_TEX3D_SAMPLER(name, other, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER(name, other, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX3D(name, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX3D_LOD(name, p, lod) UNITY_SAMPLE_TEX2D_LOD(name, p, lod)
#define UNITY_SAMPLE_TEX2DARRAY(name, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX2DARRAY_LOD(name, p, lod) UNITY_SAMPLE_TEX2D_LOD(name, p, lod)
#define UNITY_SAMPLE_SHADOW(name, p) step((p).z, tex2D(name, (p).xy).r)
#define UNITY_SAMPLE_SHADOW_PROJ(name, p) UNITY_SAMPLE_SHADOW(name, (p).xyz / (p).w)
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, d) UNITY_SAMPLE_TEXCUBE_LOD(name, d, 0)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, d, lod) texCUBElod(name, float4((d).xyz, lod))
#define UNITY_SAMPLE_1CHANNEL(s, uv) (tex2D(s, uv).a)
#define UNITY_SAMPLE_DEPTH(value) (value).r
#define SAMPLE_DEPTH_TEXTURE(s, uv) (tex2D(s, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(s, p) (tex2Dproj(s, p).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(s, p) (tex2Dlod(s, p).r)
#define SAMPLE_RAW_DEPTH_TEXTURE(s, uv) tex2D(s, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(s, p) tex2Dproj(s, p)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(s, p) tex2Dlod(s, p)

// The one reflection probe is the scene's environment, and has no box.
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
UNITY_DECLARE_TEXCUBE(unity_SpecCube1);
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(name, other, d) UNITY_SAMPLE_TEXCUBE(name, d)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, other, d, lod) UNITY_SAMPLE_TEXCUBE_LOD(name, d, lod)
#define UNITY_PASS_TEXCUBE(name) name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name
#define UNITY_ARGS_TEXCUBE(name) TextureCube name
#define UNITY_SPECCUBE_LOD_STEPS 6
static const float4 unity_SpecCube0_HDR = float4(1, 1, 0, 0), unity_SpecCube0_ProbePosition = 0, unity_SpecCube0_BoxMin = 1, unity_SpecCube0_BoxMax = 1;
static const float4 unity_SpecCube1_HDR = float4(1, 1, 0, 0), unity_SpecCube1_ProbePosition = 0, unity_SpecCube1_BoxMin = 1, unity_SpecCube1_BoxMax = 1;
#endif
