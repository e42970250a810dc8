// The part of HLSL's intrinsics and objects that HLSL itself can say. core/shader/hlsl/Intrinsics.cpp has the rest, and
// calls the functions here whose names start with `limn`.

#define FOR_SIZES(each, T) each(T) each(T##2) each(T##3) each(T##4)
// From a function of scalars, the same of vectors.
#define ON_VECTORS(R, name, T) \
    R##2 name(T##2 v) { return R##2(name(v.x), name(v.y)); } \
    R##3 name(T##3 v) { return R##3(name(v.xy), name(v.z)); } \
    R##4 name(T##4 v) { return R##4(name(v.xy), name(v.zw)); }

void limnDiscardIf(bool holds) { if (holds) discard; }

#define OF_FLOATS(T) \
    T limnRemainder(T x, T y) { return x - y * trunc(x / y); } \
    T limnWholePower(T x, T n) { T size = exp2(n * log2(abs(x))); return n == 1 ? x : n == 2 ? x * x : frac(n / 2) > 0 ? sign(x) * size : size; } \
    T limnMultiplyAdd(T a, T b, T c) { return a * b + c; } \
    T limnTimesPower(T x, T power) { return x * exp2(power); } \
    T limnLog10(T x) { return log2(x) * 0.30102999566; } \
    T limnReciprocal(T x) { return 1 / x; } \
    T limnAsFloat(T x) { return x; } \
    void sincos(T angle, out T sine, out T cosine) { sine = sin(angle); cosine = cos(angle); } \
    T modf(T x, out T whole) { whole = trunc(x); return x - whole; } \
    T frexp(T x, out T power) { power = x == 0 ? 0 : limnExponent(x); return x * exp2(-power); }
#define OF_INTEGERS(T) T limnMultiplyAdd(T a, T b, T c) { return a * b + c; }
#define OF_SIGNED(T) T limnRemainder(T x, T y) { return x - y * (x / y); }
FOR_SIZES(OF_FLOATS, float) FOR_SIZES(OF_INTEGERS, int) FOR_SIZES(OF_INTEGERS, uint) FOR_SIZES(OF_SIGNED, int)

extern float intBitsToFloat(int bits);
extern int floatBitsToInt(float x);
#define OF_BITS(T) \
    float limnAsFloat(T bits) { return intBitsToFloat(bits); } ON_VECTORS(float, limnAsFloat, T) \
    int limnAsInt(T bits) { return bits; } ON_VECTORS(int, limnAsInt, T) \
    uint limnAsUint(T bits) { return bits; } ON_VECTORS(uint, limnAsUint, T)
OF_BITS(int) OF_BITS(uint)
int limnAsInt(float x) { return floatBitsToInt(x); } ON_VECTORS(int, limnAsInt, float)
uint limnAsUint(float x) { return floatBitsToInt(x); } ON_VECTORS(uint, limnAsUint, float)
int limnExponent(float x) { return (floatBitsToInt(x) >> 23 & 255) - 126; } ON_VECTORS(int, limnExponent, float)
bool limnIsFinite(float x) { return limnExponent(x) < 129; } ON_VECTORS(bool, limnIsFinite, float)

uint limnCountBits(uint x) { uint count = 0; for (int bit = 0; bit < 32; ++bit) count += x >> bit & 1; return count; }
uint limnReverseBits(uint x) { uint turned = 0; for (int bit = 0; bit < 32; ++bit) turned = turned << 1 | x >> bit & 1; return turned; }
uint limnHighestBit(uint x) { int found = -1; for (int bit = 0; bit < 32; ++bit) found = x >> bit ? bit : found; return found; }
int limnHighestBit(int x) { return limnHighestBit(uint(x < 0 ? ~x : x)); }
uint limnLowestBit(uint x) { return limnHighestBit(x & ~x + 1); }
float limnFromHalf(uint bits) {
    float power = bits >> 10 & 31, fraction = (bits & 1023) / 1024.0;
    float size = power == 31 ? asfloat(0x7f800000 | (bits & 1023) << 13) : (fraction + (power > 0)) * exp2(max(power, 1) - 15);
    return bits & 0x8000 ? -size : size;
}
uint limnToHalf(float x) {
    float size = min(abs(x), 65504);
    uint bits = size < exp2(-14) ? uint(size * 16777216) : (asuint(size) >> 13) - (112 << 10);
    return (limnIsFinite(x) ? bits : isnan(x) ? 0x7fff : 0x7c00) | asuint(x) >> 16 & 0x8000;
}
ON_VECTORS(uint, limnCountBits, uint) ON_VECTORS(uint, limnReverseBits, uint) ON_VECTORS(uint, limnLowestBit, uint)
ON_VECTORS(uint, limnHighestBit, uint) ON_VECTORS(int, limnHighestBit, int)
ON_VECTORS(float, limnFromHalf, uint) ON_VECTORS(uint, limnToHalf, float)

float4 lit(float toLight, float toHalfway, float power) {
    return float4(1, max(toLight, 0), toLight < 0 || toHalfway <= 0 ? 0 : pow(toHalfway, power), 1);
}
float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }
int4 D3DCOLORtoUBYTE4(float4 color) { return color.zyxw * 255.001953; }

// A texture or a sampler is a number, which the host gives to each global one. So it can be passed, kept in a struct or
// chosen like any value. A sampler's number holds its modes: 1 for points, then three bits for u and three for v, which
// are 1 to 4 to clamp, repeat, mirror or mirror once. With none, a texture is read as it is set up. Every image is flat,
// and the host knows how one stands for a cube.
extern float4 limnImageRead(int image, float2 uv, float bias);
extern float4 limnImageLevel(int image, float2 uv, float level);
extern float4 limnImageSloped(int image, float2 uv, float2 across, float2 up);
extern float4 limnImageTexel(int image, int2 texel, int level);
extern float4 limnImageCube(int image, float3 direction, float level);
extern float2 limnImageSize(int image, int level);

struct sampler { int limnHandle; };
struct sampler1D { int limnHandle; };
struct sampler2D { int limnHandle; };
struct sampler3D { int limnHandle; };
struct samplerCUBE { int limnHandle; };
struct SamplerState { int limnHandle; };
typedef SamplerState SamplerComparisonState;

float2 limnAddressed(float2 uv, float2 size, int modes) {
    int2 wrap = modes >> int2(1, 4) & 7;
    uv = wrap == 2 ? frac(uv) : wrap == 3 ? 1 - abs(2 * frac(uv / 2) - 1) : wrap == 4 ? abs(uv) : uv;
    if (modes & 1) uv = (floor(uv * size) + 0.5) / size;
    return wrap == 2 ? uv : clamp(uv, 0.5 / size, 1 - 0.5 / size);
}

#define SIZE limnImageSize(limnHandle, 0)
#define HAS_MODES (s.limnHandle & 127) != 0
#define AT(p) (HAS_MODES ? limnAddressed(p, SIZE, s.limnHandle) : p)
#define DIMENSIONS(T) \
    void GetDimensions(out T width, out T height) { width = SIZE.x; height = SIZE.y; } \
    void GetDimensions(out T width, out T height, out T depth) { GetDimensions(width, height); depth = 1; } \
    void GetDimensions(uint level, out T width, out T height, out T levels) { \
        width = limnImageSize(limnHandle, level).x; height = limnImageSize(limnHandle, level).y; levels = 1 + floor(log2(max(SIZE.x, SIZE.y))); }
#define FLAT(P, I, L, level) \
    int limnHandle; \
    float4 SampleGrad(SamplerState s, P p, float2 across, float2 up) { return limnImageSloped(limnHandle, AT(p.xy), across, up); } \
    float4 SampleBias(SamplerState s, P p, float bias) { \
        return HAS_MODES ? SampleGrad(s, p, ddx(p.xy) * exp2(bias), ddy(p.xy) * exp2(bias)) : limnImageRead(limnHandle, p.xy, bias); } \
    float4 Sample(SamplerState s, P p) { return SampleBias(s, p, 0); } \
    float4 Sample(SamplerState s, P p, int2 offset) { p.xy += offset / SIZE; return Sample(s, p); } \
    float4 SampleLevel(SamplerState s, P p, float lod) { return limnImageLevel(limnHandle, AT(p.xy), lod); } \
    float4 SampleLevel(SamplerState s, P p, float lod, int2 offset) { p.xy += offset / limnImageSize(limnHandle, lod); return SampleLevel(s, p, lod); } \
    float SampleCmpLevelZero(SamplerState s, P p, float depth) { return depth <= SampleLevel(s, p, 0).x; } \
    float SampleCmp(SamplerState s, P p, float depth) { return SampleCmpLevelZero(s, p, depth); } \
    float4 Load(L at) { return limnImageTexel(limnHandle, at.xy, at.level); } \
    float4 Load(L at, int2 offset) { return limnImageTexel(limnHandle, at.xy + offset, at.level); } \
    float4 limnTexel(I at) { return limnImageTexel(limnHandle, at.xy, 0); } \
    DIMENSIONS(float)
#define GATHER(name, channel) float4 name(SamplerState s, float2 uv, int2 offset = 0) { \
    float2 corner = floor(uv * SIZE - 0.5) + 0.5 + offset; \
    return float4(SampleLevel(s, (corner + float2(0, 1)) / SIZE, 0).channel, SampleLevel(s, (corner + 1) / SIZE, 0).channel, \
                  SampleLevel(s, (corner + float2(1, 0)) / SIZE, 0).channel, SampleLevel(s, corner / SIZE, 0).channel); }

struct Texture2D {
    FLAT(float2, int2, int3, z)
    GATHER(Gather, r) GATHER(GatherRed, r) GATHER(GatherGreen, g) GATHER(GatherBlue, b) GATHER(GatherAlpha, a)
    float CalculateLevelOfDetail(SamplerState s, float2 uv) { return max(log2(max(length(ddx(uv) * SIZE), length(ddy(uv) * SIZE))), 0); }
};
struct Texture3D { FLAT(float3, int3, int4, w) };
typedef Texture3D Texture2DArray;
typedef Texture2D Texture1D;
struct TextureCube {
    int limnHandle;
    float4 SampleLevel(SamplerState s, float3 direction, float lod) { return limnImageCube(limnHandle, direction, lod); }
    float4 SampleBias(SamplerState s, float3 direction, float bias) { return SampleLevel(s, direction, max(bias, 0)); }
    float4 SampleGrad(SamplerState s, float3 direction, float3 across, float3 up) { return SampleLevel(s, direction, 0); }
    float4 Sample(SamplerState s, float3 direction) { return SampleLevel(s, direction, 0); }
    DIMENSIONS(float)
};

#define READS(name, S, P, flat) \
    float4 name(S s, P p) { return limnImageRead(s.limnHandle, flat, 0); } \
    float4 name(S s, P p, P across, P up) { return limnImageSloped(s.limnHandle, flat, across, up); } \
    float4 name##grad(S s, P p, P across, P up) { return name(s, p, across, up); } \
    float4 name##bias(S s, float4 p) { return limnImageRead(s.limnHandle, flat, p.w); } \
    float4 name##lod(S s, float4 p) { return limnImageLevel(s.limnHandle, flat, p.w); } \
    float4 name##proj(S s, float4 p) { return name(s, p / p.w); }
READS(tex1D, sampler1D, float, float2(p.x, 0.5))
READS(tex2D, sampler2D, float2, p.xy)
READS(tex3D, sampler3D, float3, p.xy)
float4 tex2Dproj(sampler2D s, float3 p) { return tex2D(s, p.xy / p.z); }
float4 texCUBElod(samplerCUBE s, float4 p) { return limnImageCube(s.limnHandle, p.xyz, p.w); }
float4 texCUBEbias(samplerCUBE s, float4 p) { return texCUBElod(s, float4(p.xyz, max(p.w, 0))); }
float4 texCUBE(samplerCUBE s, float3 direction) { return texCUBElod(s, float4(direction, 0)); }
float4 texCUBE(samplerCUBE s, float3 direction, float3 across, float3 up) { return texCUBE(s, direction); }
float4 texCUBEgrad(samplerCUBE s, float3 direction, float3 across, float3 up) { return texCUBE(s, direction); }
float4 texCUBEproj(samplerCUBE s, float4 p) { return texCUBE(s, p.xyz / p.w); }
