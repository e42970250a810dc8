// The globals that Unity sets: a program's `NAME` reads `limnValue_NAME` here, without the name's leading underscore.
// Unity's world and objects are Limn's with x mirrored.
const vec3 limnMirror = vec3(-1.0, 1.0, 1.0);
const mat4 limnMirrored = mat4(-1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
const mat4 limnBackward = mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0);

#if defined(LIMN_CAMERA_BLIT) // URP's full-screen pass keeps the camera's matrices
#define limnValue_unity_ObjectToWorld mat4(1.0)
#define limnValue_unity_WorldToObject mat4(1.0)
#define limnValue_UNITY_MATRIX_V (limn.view * limnMirrored)
#define limnValue_UNITY_MATRIX_P limn.projection
#elif defined(LIMN_BLIT)
#define limnValue_unity_ObjectToWorld mat4(1.0)
#define limnValue_unity_WorldToObject mat4(1.0)
#define limnValue_UNITY_MATRIX_V mat4(1.0)
#define limnValue_UNITY_MATRIX_P mat4(2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, -2.0 / 101.0, 0.0, -1.0, -1.0, -99.0 / 101.0, 1.0)
#else
#define limnValue_unity_ObjectToWorld (limnMirrored * limnInstanceToWorld * limnMirrored)
#define limnValue_unity_WorldToObject (limnMirrored * limnInstanceFromWorld * limnMirrored)
#define limnValue_UNITY_MATRIX_V (limnCanvasView * limnMirrored)
#define limnValue_UNITY_MATRIX_P limnCanvasProjection
#endif
#define limnValue_unity_WorldTransformParams vec4(0.0, 0.0, 0.0, determinant(mat3(limnValue_unity_ObjectToWorld)) < 0.0 ? -1.0 : 1.0)
#define limnValue_UNITY_MATRIX_I_V inverse(limnValue_UNITY_MATRIX_V)
#define limnValue_UNITY_MATRIX_VP (limnValue_UNITY_MATRIX_P * limnValue_UNITY_MATRIX_V)
#define limnValue_unity_MatrixInvP inverse(limnValue_UNITY_MATRIX_P)
#define limnValue_unity_MatrixInvVP inverse(limnValue_UNITY_MATRIX_VP)
#define limnValue_UNITY_MATRIX_MV (limnValue_UNITY_MATRIX_V * limnValue_unity_ObjectToWorld)
#define limnValue_UNITY_MATRIX_IT_MV transpose(inverse(limnValue_UNITY_MATRIX_MV))
#define limnValue_UNITY_MATRIX_MVP (limnValue_UNITY_MATRIX_P * limnValue_UNITY_MATRIX_MV)

#define limnValue_unity_CameraProjection limn.projection
#define limnValue_unity_CameraInvProjection inverse(limn.projection)
#define limnValue_unity_WorldToCamera (limnBackward * limn.view * limnMirrored)
#define limnValue_unity_CameraToWorld inverse(limnValue_unity_WorldToCamera)
#define limnValue_WorldSpaceCameraPos vec4(limn.eye * limnMirror, 1.0)
#define limnValue_ProjectionParams vec4(1.0, limn.nearPlane, limn.farPlane, 1.0 / limn.farPlane)
#define limnValue_ScreenParams vec4(limn.size, 1.0 + 1.0 / limn.size)
#define limnValue_ScreenSize vec4(limn.size, 1.0 / limn.size)
#define limnValue_ZBufferParams (vec2(limn.nearPlane - limn.farPlane, limn.farPlane).xyxy / limn.nearPlane / vec2(1.0, limn.farPlane).xxyy)
#define limnValue_unity_OrthoParams vec4(limn.size * limn.pixelSpan / 2.0, 0.0, limn.orthographic)

#define limnValue_Time (limn.time * vec4(0.05, 1.0, 2.0, 3.0))
#define limnValue_TimeParameters vec4(limn.time, sin(limn.time), cos(limn.time), 0.0)
#define limnValue_SinTime sin(limn.time / vec4(8.0, 4.0, 2.0, 1.0))
#define limnValue_CosTime cos(limn.time / vec4(8.0, 4.0, 2.0, 1.0))
#define limnValue_unity_DeltaTime vec2(1.0 / 60.0, 60.0).xyxy

#if defined(LIMN_EACH_LAMP) && defined(LIMN_LAMPS)
#define LIMN_ADDS_LAMP
// One program serves every type of lamp. It takes them all for points, and so a directional one stands far away.
vec4 limnUnityLampPlace() {
    vec4 place = limnLamps[1 + 4 * limnLampIndex];
    return vec4(place.xyz * limnMirror * (place.w > 0.0 ? 1.0 : 1e5), place.w);
}
// To the offset from the lamp, or for a directional one to a length of 1.
mat4 limnUnityWorldToLamp() {
    vec4 place = limnUnityLampPlace();
    mat4 matrix = mat4(place.w);
    matrix[3] = vec4(place.w > 0.0 ? -place.xyz : vec3(0.0, 0.0, 1.0), 1.0);
    return matrix;
}
#define limnValue_WorldSpaceLightPos0 limnUnityLampPlace()
#define limnValue_LightColor0 vec4(limnLamps[2 + 4 * limnLampIndex].rgb, 1.0)
#define limnValue_unity_WorldToLight limnUnityWorldToLamp()
#else
#define limnValue_WorldSpaceLightPos0 vec4(limn.sunDirection * limnMirror, 0.0)
#define limnValue_LightColor0 vec4(limn.sunColor, 1.0)
#define limnValue_unity_WorldToLight mat4(1.0)
#endif
#define limnValue_limnLampCount float(lampCount())
#define limnValue_limnSunColor limnValue_LightColor0
#define limnValue_unity_AmbientSky vec4(limn.skyColor * limn.ambientIntensity, 1.0)
#define limnValue_unity_AmbientGround vec4(limn.groundColor * limn.ambientIntensity, 1.0)
#define limnValue_unity_AmbientEquator ((limnValue_unity_AmbientSky + limnValue_unity_AmbientGround) / 2.0)

vec4 limnTexelSize(vec2 size) { return vec4(1.0 / size, size); }
