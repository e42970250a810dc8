// URP's ways to declare and read a texture.
#ifndef LIMN_URP_TEXTURES
#define LIMN_URP_TEXTURES

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_HALF(name) Texture2D name
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_SHADOW(name) Texture2D name
#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE2D_X_HALF(name) Texture2D name
#define TEXTURE2D_X_FLOAT(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURE3D_HALF(name) Texture3D name
#define TEXTURE3D_FLOAT(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURECUBE_HALF(name) TextureCube name
#define TEXTURECUBE_FLOAT(name) TextureCube name
#define SAMPLER(name) SamplerState name
#define SAMPLER_CMP(name) SamplerState name

#define TEXTURE2D_PARAM(name, reader) Texture2D name, SamplerState reader
#define TEXTURE2D_X_PARAM(name, reader) Texture2D name, SamplerState reader
#define TEXTURE2D_SHADOW_PARAM(name, reader) Texture2D name, SamplerState reader
#define TEXTURE2D_ARRAY_PARAM(name, reader) Texture2DArray name, SamplerState reader
#define TEXTURE3D_PARAM(name, reader) Texture3D name, SamplerState reader
#define TEXTURECUBE_PARAM(name, reader) TextureCube name, SamplerState reader
#define TEXTURE2D_ARGS(name, reader) name, reader
#define TEXTURE2D_X_ARGS(name, reader) name, reader
#define TEXTURE2D_SHADOW_ARGS(name, reader) name, reader
#define TEXTURE2D_ARRAY_ARGS(name, reader) name, reader
#define TEXTURE3D_ARGS(name, reader) name, reader
#define TEXTURECUBE_ARGS(name, reader) name, reader

#define SAMPLE_TEXTURE2D(name, reader, uv) name.Sample(reader, uv)
#define SAMPLE_TEXTURE2D_LOD(name, reader, uv, lod) name.SampleLevel(reader, uv, lod)
#define SAMPLE_TEXTURE2D_BIAS(name, reader, uv, bias) name.SampleBias(reader, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, reader, uv, dx, dy) name.SampleGrad(reader, uv, dx, dy)
#define SAMPLE_TEXTURE2D_SHADOW(name, reader, p) LimnShadow(p)
#define SAMPLE_TEXTURE2D_ARRAY(name, reader, uv, layer) name.Sample(reader, float3((float2)(uv), layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, reader, uv, layer, lod) name.SampleLevel(reader, float3((float2)(uv), layer), lod)
#define SAMPLE_TEXTURE3D(name, reader, p) name.Sample(reader, p)
#define SAMPLE_TEXTURE3D_LOD(name, reader, p, lod) name.SampleLevel(reader, p, lod)
#define SAMPLE_TEXTURECUBE(name, reader, d) name.Sample(reader, d)
#define SAMPLE_TEXTURECUBE_LOD(name, reader, d, lod) name.SampleLevel(reader, d, lod)
#define SAMPLE_TEXTURECUBE_BIAS SAMPLE_TEXTURECUBE_LOD
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define PLATFORM_SAMPLE_TEXTURE2D SAMPLE_TEXTURE2D
#define LOAD_TEXTURE2D(name, texel) name.Load(int3((texel).xy, 0))
#define LOAD_TEXTURE2D_LOD(name, texel, lod) name.Load(int3((texel).xy, lod))
#define LOAD_TEXTURE3D(name, texel) name.Load(int4(texel, 0))
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#undef SAMPLE_DEPTH_TEXTURE
#undef SAMPLE_DEPTH_TEXTURE_LOD
#define SAMPLE_DEPTH_TEXTURE(name, reader, uv) SAMPLE_TEXTURE2D(name, reader, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, reader, uv, lod) SAMPLE_TEXTURE2D_LOD(name, reader, uv, lod).r
#undef TRANSFORM_TEX
#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)
#define GET_TEXELSIZE_NAME(name) name##_TexelSize
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS
#define SETUP_DEBUG_TEXTURE_DATA(input, uv)

SamplerState sampler_PointClamp;
SamplerState sampler_PointRepeat;
SamplerState sampler_LinearClamp;
SamplerState sampler_LinearRepeat;
SamplerState sampler_TrilinearClamp;
SamplerState sampler_TrilinearRepeat;

#endif
