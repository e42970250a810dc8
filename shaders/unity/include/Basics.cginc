// What every Unity program sees without an include. ../values.glsl sets the variables.
#ifndef LIMN_BASICS
#define LIMN_BASICS

#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define UNITY_COMPILER_HLSL 1
#define SHADER_TARGET 35
#define UNITY_VERSION 202230
#ifdef UNITY_PASS_FORWARDADD
#define POINT 1
#define UNITY_SHOULD_SAMPLE_SH 0
#else
#define UNITY_PASS_FORWARDBASE 1
#define DIRECTIONAL 1
#define USING_DIRECTIONAL_LIGHT 1
#define UNITY_SHOULD_SAMPLE_SH 1
#endif
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_NO_DXT5nm 1 // a normal map keeps its three channels

#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(a) (a)
#define UNITY_ATTEN_CHANNEL r
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

// Each object is a draw of its own, for one eye.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_INSTANCE_ID
#define UNITY_INSTANCING_CBUFFER_END
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_FASTOPT
#define UNITY_UNROLLX(count)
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
static const int unity_StereoEyeIndex = 0;
static const float4 unity_LODFade = float4(1, 1, 0, 0);
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)

float4x4 UNITY_MATRIX_MVP, UNITY_MATRIX_MV, UNITY_MATRIX_IT_MV, UNITY_MATRIX_V, UNITY_MATRIX_I_V, UNITY_MATRIX_P, UNITY_MATRIX_VP;
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_CameraToWorld, unity_WorldToCamera;
float4 _Time, _SinTime, _CosTime, unity_DeltaTime;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams, unity_WorldTransformParams;
float3 _WorldSpaceCameraPos;
float4 _WorldSpaceLightPos0, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, limnSunColor;
#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define glstate_matrix_projection UNITY_MATRIX_P
#define unity_MatrixV UNITY_MATRIX_V
#define unity_MatrixInvV UNITY_MATRIX_I_V
#define unity_MatrixVP UNITY_MATRIX_VP
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky
#define glstate_lightmodel_ambient (unity_AmbientSky / 2)

// Ambient light as spherical harmonics: a gradient from the ground to the sky.
#define LIMN_HARMONICS(channel) (UNITY_SHOULD_SAMPLE_SH * float4(0, unity_AmbientSky.channel - unity_AmbientEquator.channel, 0, unity_AmbientEquator.channel))
#define unity_SHAr LIMN_HARMONICS(r)
#define unity_SHAg LIMN_HARMONICS(g)
#define unity_SHAb LIMN_HARMONICS(b)
static const float4 unity_SHBr = 0, unity_SHBg = 0, unity_SHBb = 0, unity_SHC = 0;

// Only a pass with the light mode Vertex finds the main light in these lists.
#define LIMN_LIGHT_LIST(first) {first, (float4)0, (float4)0, (float4)0, (float4)0, (float4)0, (float4)0, (float4)0}
#ifdef LIMN_VERTEX_LIT
static float4 unity_LightColor[8] = LIMN_LIGHT_LIST(limnSunColor);
static float4 unity_LightPosition[8] = LIMN_LIGHT_LIST(mul(UNITY_MATRIX_V, _WorldSpaceLightPos0));
static float4 unity_LightAtten[8] = LIMN_LIGHT_LIST(float4(-1, 1, 0, 0));
#else
static float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8];
#endif
static float4 unity_SpotDirection[8];

// There is no fog and no lightmap, and no lamp lights vertices.
static const float4 unity_FogColor = 0, unity_FogParams = 0, unity_LightmapST = float4(1, 1, 0, 0), _LightShadowData = 0;
static const float4 unity_4LightPosX0 = 0, unity_4LightPosY0 = 0, unity_4LightPosZ0 = 0, unity_4LightAtten0 = 0;
static const float4 unity_DynamicLightmapST = float4(1, 1, 0, 0), unity_Lightmap_HDR = 1, unity_IndirectSpecColor = 0;
static const float4 unity_ShadowColor = 0, unity_LightShadowBias = 0, unity_ShadowFadeCenterAndType = 0, _LightPositionRange = 0;
static const float4 unity_OcclusionMaskSelector = 0, unity_ProbesOcclusion = 1, unity_ProbeVolumeParams = 0;

// The user sets these, as a script would.
sampler2D unity_Lightmap, unity_LightmapInd, unity_DynamicLightmap;
float4x4 unity_WorldToShadow[4];
float4 unity_CameraWorldClipPlanes[6];

float4 UnityObjectToClipPos(float3 position) { return mul(UNITY_MATRIX_MVP, float4(position, 1)); }
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }

#endif
