// What Limn's code needs of URP.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#ifdef LIMN_SCREEN
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
#else
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#endif

#define LIMN_SIZE GetScaledScreenParams().xy
#define LIMN_SUN_DIRECTION _MainLightPosition.xyz
#define LIMN_SUN_COLOR _MainLightColor.rgb
#define LIMN_TO_CLIP(place) TransformObjectToHClip(place)
#define LIMN_WORLD_TO_OBJECT GetWorldToObjectMatrix()
#define LIMN_SIDE FRONT_FACE_TYPE side : FRONT_FACE_SEMANTIC
#define LIMN_IS_FRONT IS_FRONT_VFACE(side, true, false)
#define LIMN_SHADOW_COORDS
#define LIMN_SEND_SHADOW(sent)
#define LIMN_RECEIVE_LIGHT(given) limnGatherLamps(given.world.xyz * limnMirror, given.screen.xy / given.screen.w);

static float3 limnLampWays[8];
static float4 limnLampLights[8];
static int limnLampsFound = 0;

void limnGatherLamps(float3 world, float2 uv) {
#if defined(_ADDITIONAL_LIGHTS) || defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    InputData inputData = (InputData)0; // the loop's macro reads it by this name
    inputData.positionWS = world;
    inputData.normalizedScreenSpaceUV = uv;
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        Light lamp = GetAdditionalLight(lightIndex, world, half4(1, 1, 1, 1));
        if (limnLampsFound < 8) {
            limnLampWays[limnLampsFound] = lamp.direction * limnMirror;
            limnLampLights[limnLampsFound] = float4(lamp.color * lamp.distanceAttenuation, lamp.shadowAttenuation);
            ++limnLampsFound;
        }
    LIGHT_LOOP_END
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

float4 limnHostShadow(float4 at) { return MainLightRealtimeShadow(TransformWorldToShadowCoord(at.xyz * limnMirror)); }
float4 limnHostAmbient(float4 at) { return float4(SampleSH(at.xyz * limnMirror), 1); }
float4 limnHostMirrored(float4 at) { return float4(GlossyEnvironmentReflection(at.xyz * limnMirror, at.w, 1.0), 1); }
float4 limnHostLampWay(float4 at) { return float4(limnLampWays[int(at.x)], limnLampsFound); }
float4 limnHostLampLight(float4 at) { return limnLampLights[int(at.x)]; }
float4 limnHostNormal(float4 at) { return float4(SampleSceneNormals(at.xy) * limnMirror, 0); }

float4 limnHostDepth(float4 at) {
    float stored = SampleSceneDepth(at.xy), along = LinearEyeDepth(stored, _ZBufferParams);
#if UNITY_REVERSED_Z
    stored = 1 - stored;
#endif
    return float4(stored, unity_OrthoParams.w > 0 ? lerp(_ProjectionParams.y, _ProjectionParams.z, stored) : along, 0, 0);
}

#ifdef LIMN_SCREEN
TEXTURE2D_FLOAT(_LimnTargets);
TEXTURE2D_FLOAT(_LimnNearest);
float4 limnHostColor(float4 at) { return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, sampler_LinearClamp, at.xy, 0); }
float4 limnHostTarget(float4 at) { return SAMPLE_TEXTURE2D_LOD(_LimnTargets, sampler_PointClamp, at.xy, 0) * float4(limnMirror, 1); }
float4 limnHostNearest(float4 at) { return SAMPLE_TEXTURE2D_LOD(_LimnNearest, sampler_PointClamp, at.xy, 0); }
#else
float4 limnHostColor(float4 at) { return float4(SampleSceneColor(at.xy), 1); }
float4 limnHostTarget(float4 at) { return 0; }
float4 limnHostNearest(float4 at) { return 0; }
#endif
