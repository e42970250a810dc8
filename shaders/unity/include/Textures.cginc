// The ways to declare and read a texture, which every Unity program sees without an include.
#ifndef LIMN_TEXTURES
#define LIMN_TEXTURES

// These two are the engine's functions in disguise; see core/dialects/shaderlab/Glue.cpp.
Texture3D limnSunShadow;
Texture3D limnSurroundings;
SamplerState limnSampler;
float LimnShadow(float3 world) { return limnSunShadow.SampleLevel(limnSampler, world, 0).x; }
float LimnAttenuation(float3 world) { return limnSunShadow.SampleLevel(limnSampler, world, 0).y; }
float3 LimnSurroundings(float3 direction, float roughness) { return limnSurroundings.SampleLevel(limnSampler, direction, roughness).rgb; }

// A cube map is read from a panorama, and a volume or an array from one flat image.
float4 LimnPanoramaAt(float3 d) { return float4(atan2(-d.x, -d.z) / 6.2831853 + 0.5, acos(-normalize(d).y) / 3.1415927, 0, 0); }
#define sampler1D sampler2D
#define sampler2D_float sampler2D
#define sampler2D_half sampler2D
#define samplerCUBE sampler2D
#define samplerCUBE_float sampler2D
#define samplerCUBE_half sampler2D
#define sampler3D sampler2D
#define sampler3D_float sampler2D
#define sampler3D_half sampler2D
#define texCUBE(s, d) tex2Dlod(s, LimnPanoramaAt((d).xyz))
#define texCUBElod(s, d) tex2Dlod(s, LimnPanoramaAt((d).xyz) + float4(0, 0, 0, (d).w))
#define texCUBEbias(s, d) texCUBE(s, d)
#define texCUBEgrad(s, d, dx, dy) texCUBE(s, d)
#define tex1D(s, u) tex2D(s, float2((u).x, 0.5))
#define tex3D(s, p) tex2D(s, (p).xy)
#define tex3Dlod(s, p) tex2Dlod(s, p)
float2 LimnProjected(float3 p) { return p.xy / p.z; }
float2 LimnProjected(float4 p) { return p.xy / p.w; }
#define tex2Dproj(s, p) tex2D(s, LimnProjected(p))

#define UNITY_DECLARE_TEX2D(name) sampler2D name
#define UNITY_DECLARE_TEX2D_HALF(name) sampler2D name
#define UNITY_DECLARE_TEX2D_FLOAT(name) sampler2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) sampler2D name
#define UNITY_DECLARE_TEX3D(name) sampler2D name
#define UNITY_DECLARE_TEX3D_FLOAT(name) sampler2D name
#define UNITY_DECLARE_TEX2DARRAY(name) sampler2D name
#define UNITY_DECLARE_TEXCUBE(name) sampler2D name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) sampler2D name
#define UNITY_DECLARE_SHADOWMAP(name) sampler2D name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_TEX2D(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, lod) tex2Dlod(name, float4((uv).xy, 0, lod))
#define UNITY_SAMPLE_TEX3D(name, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX3D_LOD(name, p, lod) UNITY_SAMPLE_TEX2D_LOD(name, p, lod)
#define UNITY_SAMPLE_TEX2DARRAY(name, p) tex3D(name, p)
#define UNITY_SAMPLE_TEX2DARRAY_LOD(name, p, lod) UNITY_SAMPLE_TEX2D_LOD(name, p, lod)
#define UNITY_SAMPLE_SHADOW(name, p) step((p).z, tex2D(name, (p).xy).r)
#define UNITY_SAMPLE_SHADOW_PROJ(name, p) UNITY_SAMPLE_SHADOW(name, (p).xyz / (p).w)
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, d) UNITY_SAMPLE_TEXCUBE_LOD(name, d, 0)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, d, lod) LimnCube(name, (d).xyz, lod)
#define UNITY_SAMPLE_1CHANNEL(s, uv) (tex2D(s, uv).a)
#define UNITY_SAMPLE_DEPTH(value) (value).r
#define SAMPLE_DEPTH_TEXTURE(s, uv) (tex2D(s, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(s, p) (tex2Dproj(s, p).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(s, p) (tex2Dlod(s, p).r)
#define SAMPLE_RAW_DEPTH_TEXTURE(s, uv) tex2D(s, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(s, p) tex2Dproj(s, p)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(s, p) tex2Dlod(s, p)

// The one reflection probe is the scene's surroundings, and has no box.
#define unity_SpecCube0 limnSurroundings
#define unity_SpecCube1 limnSurroundings
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(name, other, d) UNITY_SAMPLE_TEXCUBE(name, d)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, other, d, lod) UNITY_SAMPLE_TEXCUBE_LOD(name, d, lod)
#define UNITY_PASS_TEXCUBE(name) name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name
#define UNITY_ARGS_TEXCUBE(name) Texture3D name
#define UNITY_SPECCUBE_LOD_STEPS 6
static const float4 unity_SpecCube0_HDR = float4(1, 1, 0, 0), unity_SpecCube0_ProbePosition = 0, unity_SpecCube0_BoxMin = 1, unity_SpecCube0_BoxMax = 1;
static const float4 unity_SpecCube1_HDR = float4(1, 1, 0, 0), unity_SpecCube1_ProbePosition = 0, unity_SpecCube1_BoxMin = 1, unity_SpecCube1_BoxMax = 1;
float4 LimnCube(Texture3D probe, float3 d, float lod) { return float4(LimnSurroundings(d, saturate(lod / UNITY_SPECCUBE_LOD_STEPS)), 1); }
float4 LimnCube(sampler2D map, float3 d, float lod) { return texCUBElod(map, float4(d, lod)); }


#endif
