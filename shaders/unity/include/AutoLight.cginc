// Limn's stand-in for the file of this name. A shadow coordinate is a world position.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#define SHADOW_COORDS(set) float3 _ShadowCoord : LIMN_SHADOW##set;
#define TRANSFER_SHADOW(result) result._ShadowCoord = mul(unity_ObjectToWorld, float4(v.vertex.xyz, 1)).xyz;
#define SHADOW_ATTENUATION(given) LimnShadow(given._ShadowCoord)
#define UNITY_SHADOW_COORDS(set) SHADOW_COORDS(set)
#define UNITY_TRANSFER_SHADOW(result, uv) TRANSFER_SHADOW(result)
#define UNITY_SHADOW_ATTENUATION(given, world) LimnShadow((world).xyz)
#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4
#define DECLARE_LIGHT_COORDS(set)
#define COMPUTE_LIGHT_COORDS(result)
#define TRANSFER_SHADOW_WPOS(result, world) result._ShadowCoord = (world).xyz;
#define LIGHTING_COORDS(light, shadow) SHADOW_COORDS(shadow)
#define UNITY_LIGHTING_COORDS(light, shadow) SHADOW_COORDS(shadow)
#define TRANSFER_VERTEX_TO_FRAGMENT(result) TRANSFER_SHADOW(result)
#define UNITY_TRANSFER_LIGHTING(result, uv) TRANSFER_SHADOW(result)
#define LIGHT_ATTENUATION(given) LimnAttenuation(given._ShadowCoord)
#define UNITY_LIGHT_ATTENUATION(name, given, world) float name = LimnAttenuation((world).xyz);

#ifdef POINT
sampler2D _LightTexture0;
float4x4 unity_WorldToLight;
#define _LightMatrix0 unity_WorldToLight
#endif

#endif
