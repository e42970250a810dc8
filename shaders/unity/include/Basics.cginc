// What every Unity program sees without an include. renderer/UnityDraw.cpp sets the variables.
#ifndef LIMN_BASICS
#define LIMN_BASICS

#define SHADER_API_GLCORE 1
#define SHADER_TARGET 35
#define UNITY_VERSION 202230
#define UNITY_PASS_FORWARDBASE 1
#define DIRECTIONAL 1
#define USING_DIRECTIONAL_LIGHT 1
#define UNITY_NEAR_CLIP_VALUE (-1.0)

#define fixed float
#define fixed2 float2
#define fixed3 float3
#define fixed4 float4
#define fixed2x2 float2x2
#define fixed3x3 float3x3
#define fixed4x4 float4x4
#define sampler2D_float sampler2D
#define sampler2D_half sampler2D
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(a) (a)
#define UNITY_ATTEN_CHANNEL r

// Each object is a draw of its own, for one eye.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_INSTANCING_CBUFFER_END
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_SETUP_INSTANCE_ID(a)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(a)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(a)
#define UNITY_INSTANCING_BUFFER_START(a)
#define UNITY_INSTANCING_BUFFER_END(a)
#define UNITY_INSTANCING_CBUFFER_START(a)
#define CBUFFER_START(a)
#define UNITY_TRANSFER_INSTANCE_ID(a, b)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(a, b)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(group, name) name

int LimnOne() { return 1; } // see core/shaderlab/Translator.cpp

// These two are the engine's functions in disguise; see core/shaderlab/Glue.cpp.
Texture3D limnSunShadow;
Texture3D limnSurroundings;
SamplerState limnSampler;
float LimnShadow(float3 world) { return limnSunShadow.SampleLevel(limnSampler, world, 0).x; }
float3 LimnSurroundings(float3 direction, float roughness) { return limnSurroundings.SampleLevel(limnSampler, direction, roughness).rgb; }

// A cube map is read from a panorama, and a volume from a flat image.
float4 LimnPanoramaAt(float3 d) { return float4(atan2(-d.x, -d.z) / 6.2831853 + 0.5, acos(-normalize(d).y) / 3.1415927, 0, 0); }
#define samplerCUBE sampler2D
#define samplerCUBE_half sampler2D
#define sampler3D sampler2D
#define texCUBE(s, d) tex2Dlod(s, LimnPanoramaAt((d).xyz))
#define texCUBElod(s, d) tex2Dlod(s, LimnPanoramaAt((d).xyz) + float4(0, 0, 0, (d).w))
#define texCUBEbias(s, d) texCUBE(s, d)
#define tex3D(s, p) tex2D(s, (p).xy)
#define tex2Dproj(s, p) tex2D(s, (p).xy / (p).w)
#define UNITY_DECLARE_TEX2D(name) sampler2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) sampler2D name
#define UNITY_DECLARE_TEXCUBE(name) sampler2D name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_TEX2D(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) tex2D(name, uv)
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, d) UNITY_SAMPLE_TEXCUBE_LOD(name, d, 0)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, d, lod) LimnCube(name, (d).xyz, lod)
#define UNITY_SAMPLE_DEPTH(value) (value).r
#define SAMPLE_DEPTH_TEXTURE(s, uv) (tex2D(s, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(s, p) (tex2Dproj(s, p).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(s, p) (tex2Dlod(s, p).r)
#define unity_SpecCube0 limnSurroundings
#define unity_SpecCube0_HDR float4(1, 1, 0, 0)
float4 LimnCube(Texture3D probe, float3 d, float lod) { return float4(LimnSurroundings(d, saturate(lod / 6)), 1); }
float4 LimnCube(sampler2D map, float3 d, float lod) { return texCUBElod(map, float4(d, lod)); }

float4x4 UNITY_MATRIX_MVP, UNITY_MATRIX_MV, UNITY_MATRIX_IT_MV, UNITY_MATRIX_V, UNITY_MATRIX_I_V, UNITY_MATRIX_P, UNITY_MATRIX_VP;
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_CameraToWorld, unity_WorldToCamera;
float4 _Time, _SinTime, _CosTime, unity_DeltaTime;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams, unity_WorldTransformParams;
float3 _WorldSpaceCameraPos;
float4 _WorldSpaceLightPos0, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define unity_MatrixV UNITY_MATRIX_V
#define unity_MatrixInvV UNITY_MATRIX_I_V
#define unity_MatrixVP UNITY_MATRIX_VP
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky

// There is no fog, no lightmap and no further light.
static const float4 unity_FogColor = 0, unity_FogParams = 0, unity_LightmapST = float4(1, 1, 0, 0), _LightShadowData = 0;
static const float4 unity_4LightPosX0 = 0, unity_4LightPosY0 = 0, unity_4LightPosZ0 = 0, unity_4LightAtten0 = 0;
static float4 unity_LightColor[8];

float4 UnityObjectToClipPos(float3 position) { return mul(UNITY_MATRIX_MVP, float4(position, 1)); }
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }

#endif
