// What Limn's code needs of URP.
#define USE_FULL_PRECISION_BLIT_TEXTURE
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#ifdef LIMN_SCREEN
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
#else
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
float4 hostSceneColor(float2 uv, float level) { return float4(SAMPLE_TEXTURE2D_X_LOD(_CameraOpaqueTexture, sampler_LinearClamp, uv, 0).rgb, 1); }
#endif

#define LIMN_TO_CLIP(place) TransformObjectToHClip(place)
#define LIMN_WORLD_TO_OBJECT GetWorldToObjectMatrix()
#define LIMN_SIDE FRONT_FACE_TYPE side : FRONT_FACE_SEMANTIC
#define LIMN_IS_FRONT IS_FRONT_VFACE(side, true, false)
#define LIMN_SHADOW_COORDS
#define LIMN_SEND_SHADOW(sent)
#define LIMN_RECEIVE_LIGHT(given) limnGatherLight(given.world, GetNormalizedScreenSpaceUV(given.pos));

static InputData limnHere = (InputData)0;
static float limnShadowHere = 1;
static float4 limnLampWays[8];
static float4 limnLampLights[8];
static int limnLampsFound = 0;

void limnAddLamp(Light lamp, bool isDirectional) {
    if (limnLampsFound < 8) {
        limnLampWays[limnLampsFound] = float4(lamp.direction * limnMirror, isDirectional ? 1 : 0);
        limnLampLights[limnLampsFound] = float4(lamp.color * lamp.distanceAttenuation, lamp.shadowAttenuation);
        ++limnLampsFound;
    }
}

void limnGatherLight(float3 world, float2 uv) {
    InputData inputData = (InputData)0; // the loop's macro reads it by this name
    inputData.positionWS = world;
    inputData.normalizedScreenSpaceUV = uv;
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    inputData.shadowCoord = float4(uv, 0, 1);
#else
    inputData.shadowCoord = TransformWorldToShadowCoord(world);
#endif
    limnHere = inputData;
#ifdef LIMN_LIGHTING
    limnShadowHere = MainLightShadow(inputData.shadowCoord, world, half4(1, 1, 1, 1), half4(0, 0, 0, 0));
#if USE_FORWARD_PLUS || USE_CLUSTER_LIGHT_LOOP
    // Forward+ leaves the further directional lights out of its loop.
    for (uint sun = 0; sun < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); ++sun)
        limnAddLamp(GetAdditionalLight(sun, world, half4(1, 1, 1, 1)), true);
#endif
#if defined(_ADDITIONAL_LIGHTS) || USE_FORWARD_PLUS || USE_CLUSTER_LIGHT_LOOP
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        limnAddLamp(GetAdditionalLight(lightIndex, world, half4(1, 1, 1, 1)), false);
    LIGHT_LOOP_END
#endif
#endif
}

float4 limnLit(float3 color, float metallic, float roughness, float3 normal, float3 emission, float occlusion, float clearcoat,
               float clearcoatRoughness, float alpha) {
    InputData at = limnHere;
    at.normalWS = normalize(normal) * limnMirror;
    at.viewDirectionWS = GetWorldSpaceNormalizeViewDir(at.positionWS);
    at.bakedGI = SampleSH(at.normalWS);
    at.shadowMask = 1;
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = color;
    surface.metallic = metallic;
    surface.smoothness = 1 - roughness;
    surface.emission = emission;
    surface.occlusion = occlusion;
    surface.clearCoatMask = clearcoat;
    surface.clearCoatSmoothness = 1 - clearcoatRoughness;
    surface.alpha = alpha;
    return UniversalFragmentPBR(at, surface);
}

float4 limnFogged(float4 color) {
    return float4(MixFog(color.rgb, ComputeFogFactor(TransformWorldToHClip(limnHere.positionWS).z)), color.a);
}

float4 limnPacked(float3 normal) {
#ifdef _GBUFFER_NORMALS_OCT
    return float4(PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5)), 0);
#else
    return float4(normal, 0);
#endif
}

float3 _LightDirection;
float3 _LightPosition;

float4 limnShadowPlace(float3 world, float3 normal) {
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toLight = normalize(_LightPosition - world);
#else
    float3 toLight = _LightDirection;
#endif
    float4 place = TransformWorldToHClip(ApplyShadowBias(world, normal, toLight));
#if UNITY_REVERSED_Z
    place.z = min(place.z, UNITY_NEAR_CLIP_VALUE * place.w);
#else
    place.z = max(place.z, UNITY_NEAR_CLIP_VALUE * place.w);
#endif
    return place;
}

// With a level, since Unity's compiler takes no gradients in a loop of varying length.
float limnStoredDepth(float2 uv) { return SAMPLE_TEXTURE2D_X_LOD(_CameraDepthTexture, sampler_PointClamp, uv, 0).r; }

float2 hostSize() { return GetScaledScreenParams().xy; }
float3 hostSunDirection() { return _MainLightPosition.xyz * limnMirror; }
float3 hostSunColor() { return _MainLightColor.rgb; }
float hostSunShadow() { return limnShadowHere; }
int hostLampCount() { return limnLampsFound; }
float4 hostLampDirection(int index) { return limnLampWays[index]; }
float4 hostLampLight(int index) { return limnLampLights[index]; }
float3 hostAmbient(float3 normal) { return SampleSH(normal * limnMirror); }
float3 hostReflection(float3 direction, float roughness) {
    return GlossyEnvironmentReflection(direction * limnMirror, limnHere.positionWS, roughness, 1.0, limnHere.normalizedScreenSpaceUV);
}
