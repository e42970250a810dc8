// The globals that Unity sets: a program's `NAME` reads `limnValue_NAME()` here, without the name's leading underscore.
// Unity's world and objects are Limn's with x mirrored.
const vec3 limnMirror = vec3(-1.0, 1.0, 1.0);
const mat4 limnMirrored = mat4(-1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
const mat4 limnBackward = mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0);

#if defined(LIMN_CAMERA_BLIT) // URP's full-screen pass keeps the camera's matrices
mat4 limnValue_unity_ObjectToWorld() { return mat4(1.0); }
mat4 limnValue_unity_WorldToObject() { return mat4(1.0); }
mat4 limnValue_UNITY_MATRIX_V() { return limn.view * limnMirrored; }
mat4 limnValue_UNITY_MATRIX_P() { return limn.projection; }
#elif defined(LIMN_BLIT)
mat4 limnValue_unity_ObjectToWorld() { return mat4(1.0); }
mat4 limnValue_unity_WorldToObject() { return mat4(1.0); }
mat4 limnValue_UNITY_MATRIX_V() { return mat4(1.0); }
mat4 limnValue_UNITY_MATRIX_P() { return mat4(2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, -2.0 / 101.0, 0.0, -1.0, -1.0, -99.0 / 101.0, 1.0); }
#else
mat4 limnValue_unity_ObjectToWorld() { return limnMirrored * limnInstanceToWorld * limnMirrored; }
mat4 limnValue_unity_WorldToObject() { return limnMirrored * limnInstanceFromWorld * limnMirrored; }
mat4 limnValue_UNITY_MATRIX_V() { return limnCanvasView * limnMirrored; }
mat4 limnValue_UNITY_MATRIX_P() { return limnCanvasProjection; }
#endif
vec4 limnValue_unity_WorldTransformParams() { return vec4(0.0, 0.0, 0.0, determinant(mat3(limnValue_unity_ObjectToWorld())) < 0.0 ? -1.0 : 1.0); }
mat4 limnValue_UNITY_MATRIX_I_V() { return inverse(limnValue_UNITY_MATRIX_V()); }
mat4 limnValue_UNITY_MATRIX_VP() { return limnValue_UNITY_MATRIX_P() * limnValue_UNITY_MATRIX_V(); }
mat4 limnValue_unity_MatrixInvP() { return inverse(limnValue_UNITY_MATRIX_P()); }
mat4 limnValue_unity_MatrixInvVP() { return inverse(limnValue_UNITY_MATRIX_VP()); }
mat4 limnValue_UNITY_MATRIX_MV() { return limnValue_UNITY_MATRIX_V() * limnValue_unity_ObjectToWorld(); }
mat4 limnValue_UNITY_MATRIX_IT_MV() { return transpose(inverse(limnValue_UNITY_MATRIX_MV())); }
mat4 limnValue_UNITY_MATRIX_MVP() { return limnValue_UNITY_MATRIX_P() * limnValue_UNITY_MATRIX_MV(); }

mat4 limnValue_unity_CameraProjection() { return limn.projection; }
mat4 limnValue_unity_CameraInvProjection() { return inverse(limn.projection); }
mat4 limnValue_unity_WorldToCamera() { return limnBackward * limn.view * limnMirrored; }
mat4 limnValue_unity_CameraToWorld() { return inverse(limnValue_unity_WorldToCamera()); }
vec4 limnValue_WorldSpaceCameraPos() { return vec4(limn.eye * limnMirror, 1.0); }
vec4 limnValue_ProjectionParams() { return vec4(1.0, limn.nearPlane, limn.farPlane, 1.0 / limn.farPlane); }
vec4 limnValue_ScreenParams() { return vec4(limn.size, 1.0 + 1.0 / limn.size); }
vec4 limnValue_ScreenSize() { return vec4(limn.size, 1.0 / limn.size); }
vec4 limnValue_ZBufferParams() { return vec2(limn.nearPlane - limn.farPlane, limn.farPlane).xyxy / limn.nearPlane / vec2(1.0, limn.farPlane).xxyy; }
vec4 limnValue_unity_OrthoParams() { return vec4(limn.size * limn.pixelSpan / 2.0, 0.0, limn.orthographic); }

vec4 limnValue_Time() { return limn.time * vec4(0.05, 1.0, 2.0, 3.0); }
vec4 limnValue_TimeParameters() { return vec4(limn.time, sin(limn.time), cos(limn.time), 0.0); }
vec4 limnValue_SinTime() { return sin(limn.time / vec4(8.0, 4.0, 2.0, 1.0)); }
vec4 limnValue_CosTime() { return cos(limn.time / vec4(8.0, 4.0, 2.0, 1.0)); }
vec4 limnValue_unity_DeltaTime() { return vec2(1.0 / 60.0, 60.0).xyxy; }

#if defined(LIMN_EACH_LAMP) && defined(LIMN_LAMPS)
#define LIMN_ADDS_LAMP
// One program serves every type of lamp. It takes them all for points, and so a directional one stands far away.
vec4 limnUnityLampPlace() {
    vec4 place = limnLamps[1 + 4 * limnLampIndex];
    return vec4((place.w > 0.0 ? place.xyz + limn.eye : place.xyz * 1e5) * limnMirror, place.w);
}
// To the offset from the lamp, or for a directional one to a length of 1.
mat4 limnUnityWorldToLamp() {
    vec4 place = limnUnityLampPlace();
    mat4 matrix = mat4(place.w);
    matrix[3] = vec4(place.w > 0.0 ? -place.xyz : vec3(0.0, 0.0, 1.0), 1.0);
    return matrix;
}
vec4 limnValue_WorldSpaceLightPos0() { return limnUnityLampPlace(); }
vec4 limnValue_LightColor0() { return vec4(limnLamps[2 + 4 * limnLampIndex].rgb, 1.0); }
mat4 limnValue_unity_WorldToLight() { return limnUnityWorldToLamp(); }
#else
vec4 limnValue_WorldSpaceLightPos0() { return vec4(limn.sunDirection * limnMirror, 0.0); }
vec4 limnValue_LightColor0() { return vec4(limn.sunColor, 1.0); }
mat4 limnValue_unity_WorldToLight() { return mat4(1.0); }
#endif
float limnValue_limnLampCount() { return float(lampCount()); }
vec4 limnValue_limnSunColor() { return limnValue_LightColor0(); }
vec4 limnValue_unity_AmbientSky() { return vec4(limn.skyColor * limn.ambientIntensity, 1.0); }
vec4 limnValue_unity_AmbientGround() { return vec4(limn.groundColor * limn.ambientIntensity, 1.0); }
vec4 limnValue_unity_AmbientEquator() { return (limnValue_unity_AmbientSky() + limnValue_unity_AmbientGround()) / 2.0; }

vec4 limnTexelSize(vec2 size) { return vec4(1.0 / size, size); }
