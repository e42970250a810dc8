// Limn's stand-in for the file of this name, written from Unity's manual.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (0.5 / UNITY_PI)
#define UNITY_INV_FOUR_PI (0.25 / UNITY_PI)
#define UNITY_INV_HALF_PI (2 / UNITY_PI)
#define UNITY_HALF_MIN 6.103515625e-5
#define unity_ColorSpaceGrey float4(0.214041, 0.214041, 0.214041, 0.5)
#define unity_ColorSpaceDouble float4(4.594793, 4.594793, 4.594793, 2)
#define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance float4(0.0396819, 0.4580218, 0.0060965, 1) // the gamma weights, decoded as a color would be

struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_tan { float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
};
struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

v2f_img vert_img(appdata_img corner) {
    v2f_img result = {UnityObjectToClipPos(corner.vertex), corner.texcoord};
    return result;
}

// Spaces
float3 UnityObjectToViewPos(float3 p) { return mul(UNITY_MATRIX_MV, float4(p, 1)).xyz; }
float3 UnityWorldToViewPos(float3 p) { return mul(UNITY_MATRIX_V, float4(p, 1)).xyz; }
float4 UnityWorldToClipPos(float3 p) { return mul(UNITY_MATRIX_VP, float4(p, 1)); }
float4 UnityViewToClipPos(float3 p) { return mul(UNITY_MATRIX_P, float4(p, 1)); }
float3 UnityObjectToWorldDir(float3 d) { return normalize(mul(unity_ObjectToWorld, float4(d, 0)).xyz); }
float3 UnityWorldToObjectDir(float3 d) { return normalize(mul(unity_WorldToObject, float4(d, 0)).xyz); }
float3 UnityObjectToWorldNormal(float3 n) { return normalize(mul(float4(n, 0), unity_WorldToObject).xyz); }
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 UnityWorldSpaceLightDir(float3 world) { return _WorldSpaceLightPos0.xyz - world * _WorldSpaceLightPos0.w; }
float3 WorldSpaceViewDir(float4 p) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, p).xyz); }
float3 WorldSpaceLightDir(float4 p) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, p).xyz); }
float3 ObjSpaceViewDir(float4 p) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - p.xyz; }
float3 ObjSpaceLightDir(float4 p) { return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - p.xyz * _WorldSpaceLightPos0.w; }
float3 TransformViewToProjection(float3 d) { return mul(UNITY_MATRIX_P, float4(d, 0)).xyz; }
float2 TransformViewToProjection(float2 d) { return TransformViewToProjection(float3(d, 0)).xy; }
float4 ComputeScreenPos(float4 clipped) { return float4((clipped.xy + clipped.w) / 2, clipped.zw); }
float4 UnityPixelSnap(float4 clipped) {
    float2 pixels = _ScreenParams.xy / 2;
    return float4(round(clipped.xy / clipped.w * pixels) / pixels * clipped.w, clipped.zw);
}
#define ComputeGrabScreenPos ComputeScreenPos
#define ComputeNonStereoScreenPos ComputeScreenPos
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UnityStereoClamp(uv, bounds) (uv)
#define UnityStereoScreenSpaceUVAdjust(uv, tiling) ((uv).xy * (tiling).xy + (tiling).zw)
#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)
#define TRANSFORM_UV(set) v.texcoord.xy
#define SCALED_NORMAL v.normal
#define COMPUTE_VIEW_NORMAL normalize(mul(UNITY_MATRIX_IT_MV, float4(v.normal.xyz, 0)).xyz)
#define TANGENT_SPACE_ROTATION float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); float3x3 rotation = {v.tangent.xyz, binormal, v.normal}
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 1)).xy; }
float2 ParallaxOffset(float height, float amount, float3 toEye) {
    float3 d = normalize(toEye);
    return (height - 0.5) * amount * d.xy / (d.z + 0.42);
}

// Depth
float Linear01Depth(float stored) { return 1 / dot(_ZBufferParams.xy, float2(stored, 1)); }
float LinearEyeDepth(float stored) { return 1 / dot(_ZBufferParams.zw, float2(stored, 1)); }
#define DECODE_EYEDEPTH(stored) LinearEyeDepth(stored)
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex.xyz).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex.xyz).z * _ProjectionParams.w)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)
#define UNITY_TRANSFER_DEPTH(result)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// Packing: numbers in base 255, and normals projected stereographically.
float4 EncodeFloatRGBA(float value) {
    float4 digits = frac(value * float4(1, 255, 65025, 16581375));
    return digits - float4(digits.yzw, 0) / 255;
}
float2 EncodeFloatRG(float value) { return float2(floor(frac(value) * 255) / 255, frac(value * 255)); }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }
float2 EncodeViewNormalStereo(float3 n) { return n.xy / (n.z + 1) / 3.5554 + 0.5; }
float3 DecodeViewNormalStereo(float4 stored) {
    float2 plane = (stored.xy - 0.5) * 3.5554;
    return float3(plane, 1) * 2 / (1 + dot(plane, plane)) - float3(0, 0, 1);
}
float4 EncodeDepthNormal(float depth, float3 n) { return float4(EncodeViewNormalStereo(n), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 stored, out float depth, out float3 n) {
    depth = DecodeFloatRG(stored.zw);
    n = DecodeViewNormalStereo(stored);
}
float3 UnpackNormal(float4 stored) { return stored.xyz * 2 - 1; }
float3 UnpackNormalWithScale(float4 stored, float scale) {
    float2 tilt = UnpackNormal(stored).xy * scale;
    return float3(tilt, sqrt(saturate(1 - dot(tilt, tilt))));
}
#define UnpackNormalmapRGorAG UnpackNormal
float3 UnpackNormalDXT5nm(float4 stored) { return UnpackNormalWithScale(stored.wyzx, 1); }
float3 DecodeHDR(float4 color, float4 how) { return color.rgb; }
float3 DecodeLightmap(float4 color) { return color.rgb; }
float3 DecodeRealtimeLightmap(float4 color) { return color.rgb; }

// Color and ambient light
bool IsGammaSpace() { return false; }
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4); }
float LinearToGammaSpaceExact(float c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055; }
float3 GammaToLinearSpace(float3 c) { return float3(GammaToLinearSpaceExact(c.r), GammaToLinearSpaceExact(c.g), GammaToLinearSpaceExact(c.b)); }
float3 LinearToGammaSpace(float3 c) { return float3(LinearToGammaSpaceExact(c.r), LinearToGammaSpaceExact(c.g), LinearToGammaSpaceExact(c.b)); }
float3 ShadeSH9(float4 normal) { return LimnEnvironment(normal.xyz, 1); }
float3 SHEvalLinearL0L1(float4 normal) { return ShadeSH9(normal); }
float3 SHEvalLinearL2(float4 normal) { return 0; }
float3 ShadeSH3Order(float4 normal) { return 0; }
float3 ShadeSH12Order(float4 normal) { return ShadeSH9(normal); }
float3 ShadeVertexLights(float4 p, float3 n) {
    return unity_AmbientSky.rgb + limnSunColor.rgb * saturate(dot(UnityObjectToWorldNormal(n), _WorldSpaceLightPos0.xyz));
}
float3 ShadeVertexLightsFull(float4 p, float3 n, int lights, bool spots) { return ShadeVertexLights(p, n); }
float3 Shade4PointLights(float4 x, float4 y, float4 z, float3 a, float3 b, float3 c, float3 d, float4 fade, float3 p, float3 n) { return 0; }

// Of UnityUI.cginc
float3 UIGammaToLinear(float3 color) { return GammaToLinearSpace(color); }
float UnityGet2DClipping(float2 p, float4 box) { return float(all(p >= box.xy) && all(p <= box.zw)); }

// The scene has no fog of Unity's kind, and shadows are cast by the visible pass.
#define UNITY_FOG_COORDS(set)
#define UNITY_TRANSFER_FOG(result, position)
#define UNITY_APPLY_FOG(coordinate, color)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog)
#define UNITY_FOG_COORDS_PACKED(set, type)
#define UNITY_EXTRACT_FOG(given)
#define UNITY_CALC_FOG_FACTOR(coordinate) float unityFogFactor = 1
#define UNITY_CALC_FOG_FACTOR_RAW(coordinate) float unityFogFactor = 1
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER(result) result.pos = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(result) TRANSFER_SHADOW_CASTER(result)
#define V2F_SHADOW_CASTER_NOPOS
#define TRANSFER_SHADOW_CASTER_NOPOS(result, position) position = UnityObjectToClipPos(v.vertex);
float4 UnityClipSpaceShadowCasterPos(float4 p, float3 n) { return UnityObjectToClipPos(p); }
float4 UnityApplyLinearShadowBias(float4 clipped) { return clipped; }
#define SHADOW_CASTER_FRAGMENT(given) return 0;

#endif
