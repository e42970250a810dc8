// Limn's stand-in for the scriptable pipelines' color functions.
#ifndef UNITY_COLOR_INCLUDED
#define UNITY_COLOR_INCLUDED

#define LIMN_TRANSFER(name, formula) \
    float name(float c) { return formula; } \
    float2 name(float2 c) { return float2(name(c.x), name(c.y)); } \
    float3 name(float3 c) { return float3(name(c.xy), name(c.z)); } \
    float4 name(float4 c) { return float4(name(c.xyz), c.w); }
LIMN_TRANSFER(SRGBToLinear, c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4))
LIMN_TRANSFER(LinearToSRGB, c <= 0.0031308 ? c * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055)
LIMN_TRANSFER(Gamma22ToLinear, pow(abs(c), 2.2))
LIMN_TRANSFER(LinearToGamma22, pow(abs(c), 1 / 2.2))
LIMN_TRANSFER(Gamma20ToLinear, c * c)
LIMN_TRANSFER(LinearToGamma20, sqrt(c))
#define FastSRGBToLinear SRGBToLinear
#define FastLinearToSRGB LinearToSRGB

float Luminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
float Luminance(float4 color) { return Luminance(color.rgb); }
float3 HsvToRgb(float3 hsv) { return hsv.z * lerp(1, saturate(abs(frac(hsv.x - float3(0, 1, 2) / 3) * 6 - 3) - 1), hsv.y); }
float3 RgbToHsv(float3 c) {
    float most = Max3(c.r, c.g, c.b), spread = most - Min3(c.r, c.g, c.b);
    float3 sixths = (c.gbr - c.brg) / max(spread, FLT_EPS) + float3(0, 2, 4);
    return float3(frac((most == c.r ? sixths.x : most == c.g ? sixths.y : sixths.z) / 6), spread / max(most, FLT_EPS), most);
}
float RotateHue(float hue, float low, float high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }
float3 FastTonemap(float3 c) { return c / (1 + Max3(c.r, c.g, c.b)); }
float3 FastTonemapInvert(float3 c) { return c / (1 - Max3(c.r, c.g, c.b)); }

#endif
