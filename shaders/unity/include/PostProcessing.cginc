// Limn's stand-in for StdLib.hlsl and Colors.hlsl of Unity's Post Processing package.
// With this guard defined, the corners of a screen effect arrive in clip space.
#ifndef LIMN_POST_PROCESSING
#define LIMN_POST_PROCESSING

#define PI UNITY_PI
#define TWO_PI UNITY_TWO_PI
#define HALF_PI UNITY_HALF_PI
#define INV_PI UNITY_INV_PI
#define EPSILON 1e-4
#define HALF_MAX 65504.0
#define FLT_EPSILON 1.192092896e-7
#define FLT_MAX 3.402823466e38

#define TEXTURE2D(name) Texture2D name
#define SAMPLER2D(name) SamplerState name
#define TEXTURE2D_SAMPLER2D(name, reader) Texture2D name; SamplerState reader
#define TEXTURE2D_ARGS(name, reader) Texture2D name, SamplerState reader
#define TEXTURE2D_PARAM(name, reader) name, reader
#define SAMPLE_TEXTURE2D(name, reader, uv) name.Sample(reader, uv)
#define SAMPLE_TEXTURE2D_LOD(name, reader, uv, lod) name.SampleLevel(reader, uv, lod)
#undef SAMPLE_DEPTH_TEXTURE
#undef SAMPLE_DEPTH_TEXTURE_LOD
#define SAMPLE_DEPTH_TEXTURE(name, reader, uv) SAMPLE_TEXTURE2D(name, reader, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, reader, uv, lod) SAMPLE_TEXTURE2D_LOD(name, reader, uv, lod).r

#define Luminance(color) LinearRgbToLuminance((color).rgb)
#define Min3(a, b, c) min(a, min(b, c))
#define Max3(a, b, c) max(a, max(b, c))
#define SafeHDR(color) min(color, HALF_MAX)
#define PositivePow(base, power) pow(max(abs(base), FLT_EPSILON), power)
float3 SRGBToLinear(float3 color) { return GammaToLinearSpace(color); }
float3 LinearToSRGB(float3 color) { return LinearToGammaSpace(color); }
float4 SRGBToLinear(float4 color) { return float4(GammaToLinearSpace(color.rgb), color.a); }
float4 LinearToSRGB(float4 color) { return float4(LinearToGammaSpace(color.rgb), color.a); }
float3 HsvToRgb(float3 hsv) { return hsv.z * lerp(1, saturate(abs(frac(hsv.x - float3(0, 1, 2) / 3) * 6 - 3) - 1), hsv.y); }
float3 RgbToHsv(float3 c) {
    float most = Max3(c.r, c.g, c.b), spread = most - Min3(c.r, c.g, c.b);
    float3 sixths = (c.gbr - c.brg) / max(spread, FLT_EPSILON) + float3(0, 2, 4);
    return float3(frac((most == c.r ? sixths.x : most == c.g ? sixths.y : sixths.z) / 6), spread / max(most, FLT_EPSILON), most);
}

struct AttributesDefault { float3 vertex : POSITION; };
struct VaryingsDefault { float4 vertex : SV_POSITION; float2 texcoord : TEXCOORD0; float2 texcoordStereo : TEXCOORD1; };

float2 TransformTriangleVertexToUV(float2 corner) { return corner / 2 + 0.5; }

VaryingsDefault VertDefault(AttributesDefault corner) {
    float2 uv = TransformTriangleVertexToUV(corner.vertex.xy);
    VaryingsDefault result = {float4(corner.vertex.xy, 0, 1), uv, uv};
    return result;
}

#endif
