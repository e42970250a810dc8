// Limn's stand-in for the arithmetic that the scriptable pipelines share.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x4 float4x4

#define PI 3.14159265359
#define TWO_PI (2 * PI)
#define FOUR_PI (4 * PI)
#define HALF_PI (PI / 2)
#define INV_PI (1 / PI)
#define INV_TWO_PI (0.5 / PI)
#define INV_FOUR_PI (0.25 / PI)
#define INV_HALF_PI (2 / PI)
#define LOG2_E 1.44269504089
#define INV_SQRT2 0.70710678119
#define FLT_EPS 5.9604645e-8
#define FLT_MIN 1.1754944e-38
#define FLT_MAX 3.4028234e38
#define FLT_INF FLT_MAX
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.1035156e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX

#define VERSION_MAJOR 17
#define VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (VERSION_MAJOR * 100 + VERSION_MINOR >= (major) * 100 + (minor))
#define VERSION_LOWER(major, minor) (!VERSION_GREATER_EQUAL(major, minor))
#define VERSION_EQUAL(major, minor) (VERSION_MAJOR == (major) && VERSION_MINOR == (minor))
#undef UNITY_VERSION
#define UNITY_VERSION 60000023
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define FRONT_FACE_SEMANTIC VFACE
#define FRONT_FACE_TYPE float
#define IS_FRONT_VFACE(side, front, back) ((side) > 0 ? (front) : (back))

#define LIMN_FOR_FLOATS(each) each(float) each(float2) each(float3) each(float4)
#define LIMN_ARITHMETIC(T) \
    T Sq(T x) { return x * x; } \
    T Min3(T a, T b, T c) { return min(a, min(b, c)); } \
    T Max3(T a, T b, T c) { return max(a, max(b, c)); } \
    T Avg3(T a, T b, T c) { return (a + b + c) / 3; } \
    T PositivePow(T base, T power) { return pow(abs(base), power); } \
    T SafePositivePow(T base, T power) { return pow(max(abs(base), FLT_EPS), power); } \
    T RangeRemap(T low, T high, T x) { return saturate((x - low) / (high - low)); } \
    T Remap(T low, T high, T newLow, T newHigh, T x) { return lerp(newLow, newHigh, (x - low) / (high - low)); } \
    void Swap(inout T a, inout T b) { T kept = a; a = b; b = kept; }
LIMN_FOR_FLOATS(LIMN_ARITHMETIC)

float Pow4(float x) { return Sq(x * x); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float FastSign(float x) { return x < 0 ? -1 : 1; }
float CopySign(float x, float from) { return abs(x) * FastSign(from); }
float FastACos(float x) { return acos(x); }
float FastACosPos(float x) { return acos(x); }
float FastASin(float x) { return asin(x); }
float FastATan(float x) { return atan(x); }
float FastAtan2(float y, float x) { return atan2(y, x); }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float SafeDiv(float a, float b) { return a == b ? 1 : a / b; }
float SinFromCos(float cosine) { return SafeSqrt(1 - cosine * cosine); }
float Length2(float3 v) { return dot(v, v); }
float Smoothstep01(float x) { return x * x * (3 - 2 * x); }
float Smootherstep01(float x) { return x * x * x * (10 + x * (6 * x - 15)); }
float Smootherstep(float low, float high, float x) { return Smootherstep01(RangeRemap(low, high, x)); }
float Remap01(float x, float perLength, float startPerLength) { return saturate(x * perLength - startPerLength); }
bool IsNaN(float x) { return isnan(x); }
bool IsInf(float x) { return isinf(x); }
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
float3 Orthonormalize(float3 tangent, float3 normal) { return normalize(tangent - normal * dot(tangent, normal)); }
float3 NLerp(float3 a, float3 b, float share) { return normalize(lerp(a, b, share)); }
float3 LerpWhiteTo(float3 color, float share) { return lerp(1, color, share); }
float LerpWhiteTo(float value, float share) { return lerp(1, value, share); }

// Jorge Jimenez's noise, and a hash by Thomas Wang's scheme of shifts.
float InterleavedGradientNoise(float2 pixel, int frame) {
    return frac(52.9829189 * frac(dot(pixel + 5.588238 * frame, float2(0.06711056, 0.00583715))));
}
uint JenkinsHash(uint x) {
    x = (x ^ 61u ^ (x >> 16)) * 9u;
    x = (x ^ (x >> 4)) * 0x27d4eb2du;
    return x ^ (x >> 15);
}
float GenerateHashedRandomFloat(uint x) { return float(JenkinsHash(x) >> 8) / 16777216.0; }
float GenerateHashedRandomFloat(uint2 v) { return GenerateHashedRandomFloat(v.x ^ JenkinsHash(v.y)); }
float GenerateHashedRandomFloat(uint3 v) { return GenerateHashedRandomFloat(uint2(v.x, v.y ^ JenkinsHash(v.z))); }

// Depth and positions. `planes` is _ZBufferParams.
float Linear01Depth(float stored, float4 planes) { return 1 / dot(planes.xy, float2(stored, 1)); }
float LinearEyeDepth(float stored, float4 planes) { return 1 / dot(planes.zw, float2(stored, 1)); }
float LinearEyeDepth(float3 world, float4x4 view) { return abs(mul(view, float4(world, 1)).z); }
float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(uv * 2 - 1, depth, 1); }
float4 ComputeClipSpacePosition(float3 p, float4x4 toClip) { return mul(toClip, float4(p, 1)); }
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 p, float4x4 toClip) {
    float4 clipped = mul(toClip, float4(p, 1));
    return clipped.xyz / clipped.w * float3(0.5, 0.5, 1) + float3(0.5, 0.5, 0);
}
float2 ComputeNormalizedDeviceCoordinates(float3 p, float4x4 toClip) { return ComputeNormalizedDeviceCoordinatesWithZ(p, toClip).xy; }
float3 ComputeWorldSpacePosition(float4 clipped, float4x4 fromClip) {
    float4 p = mul(fromClip, clipped);
    return p.xyz / p.w;
}
float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 fromClip) { return ComputeWorldSpacePosition(ComputeClipSpacePosition(uv, depth), fromClip); }
float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 fromClip) { return ComputeWorldSpacePosition(uv, depth, fromClip) * float3(1, 1, -1); }

float2 GetFullScreenTriangleTexCoord(uint corner) { return float2(corner == 1 ? 2 : 0, corner == 2 ? 2 : 0); }
float4 GetFullScreenTriangleVertexPosition(uint corner, float z = UNITY_NEAR_CLIP_VALUE) { return float4(GetFullScreenTriangleTexCoord(corner) * 2 - 1, z, 1); }

// Normals. A map keeps its three channels.
float3 UnpackNormalScale(float4 stored, float scale) { return (stored.xyz * 2 - 1) * float3(scale, scale, 1); }
float3 UnpackNormal(float4 stored) { return stored.xyz * 2 - 1; }
float3 UnpackNormalRGB(float4 stored, float scale = 1) { return UnpackNormalScale(stored, scale); }
float3 UnpackNormalmapRGorAG(float4 stored, float scale = 1) { return UnpackNormalScale(stored, scale); }
#define UnpackNormalRGBNoScale UnpackNormal
float3 UnpackNormalAG(float4 stored, float scale = 1) {
    float2 tilt = stored.ag * 2 - 1;
    return float3(tilt * scale, SafeSqrt(1 - dot(tilt, tilt)));
}
float2 LimnFolded(float2 v) { return (1 - abs(v.yx)) * float2(FastSign(v.x), FastSign(v.y)); }
float2 PackNormalOctQuadEncode(float3 n) {
    n /= dot(abs(n), 1);
    return n.z < 0 ? LimnFolded(n.xy) : n.xy;
}
float3 UnpackNormalOctQuadEncode(float2 stored) {
    float z = 1 - abs(stored.x) - abs(stored.y);
    return normalize(float3(z < 0 ? LimnFolded(stored) : stored, z));
}

float3 PackFloat2To888(float2 v) {
    float2 steps = floor(v * 4095.5), high = floor(steps / 256);
    return float3(steps - 256 * high, high.x + 16 * high.y) / 255;
}

#endif
