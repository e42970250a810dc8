// Reading ramps, and adjusting colors. Colors are linear, and hues run from 0 to 1.

#include "math.glsl"

// @group(Color) @result(color) @alias(Color Ramp, Sample Gradient, Gradient Map, Colorize) A gradient's color at a place along it.
//   gradient = ; @gradient(#000000, #e03010, #fff0a0) The gradient
//   x = f.uv.x; @range(0, 1) The place
vec3 readGradient(sampler2D gradient, float x) { return textureLod(gradient, vec2(clamp(x, 0.0, 1.0), 0.5), 0.0).rgb; }

// @group(Math) @alias(Float Curve, Tonality) A curve's value at a place along it.
//   curve = ; @curve(0 smooth, 1) The curve
//   x = f.uv.x; @range(0, 1) The place
float readCurve(sampler2D curve, float x) { return readGradient(curve, x).r; }

// @group(Color) @alias(Grayscale, RGB To BW, Brightness) How bright a color looks.
//   color = vec3(0.8, 0.3, 0.1); @color The color
float luminanceOf(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// @group(Color) @alias(Colorspace Conversion, Separate HSV) A color's hue, saturation and value.
//   color = vec3(0.8, 0.3, 0.1); @color The color
vec3 rgbToHsv(vec3 color) {
    float high = max(color.r, max(color.g, color.b));
    float spread = high - min(color.r, min(color.g, color.b));
    vec3 sixths = (color.gbr - color.brg) / max(spread, 1e-20) + vec3(0.0, 2.0, 4.0);
    float hue = color.r == high ? sixths.r : color.g == high ? sixths.g : sixths.b;
    return vec3(fract(hue / 6.0), safeDivide(spread, high), high);
}

// @group(Color) @alias(Colorspace Conversion, Combine HSV, Rainbow) The color of a hue, a saturation and a value.
//   hsv = vec3(f.uv.x, 1.0, 1.0); The hue wraps round
vec3 hsvToRgb(vec3 hsv) {
    vec3 fromPrimary = abs(fract(hsv.x - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5);
    return hsv.z * mix(vec3(1.0), saturate(2.0 - 6.0 * fromPrimary), hsv.y);
}

// @group(Color) @alias(Hue Shift, Hue Saturation Value) Turns the hue, and scales the saturation and the value.
//   color = vec3(0.8, 0.3, 0.1); @color The color
//   hue = 0.25; @range(-0.5, 0.5) In turns
//   saturation = 1.0; @range(0, 2) 0 is gray
//   value = 1.0; @range(0, 2) 0 is black
vec3 adjustHsv(vec3 color, float hue, float saturation, float value) {
    vec3 hsv = rgbToHsv(color);
    return hsvToRgb(vec3(hsv.x + hue, saturate(hsv.y * saturation), hsv.z * value));
}

// @group(Color) @alias(Desaturate, Vibrance) Makes a color grayer or stronger, and keeps its luminance.
//   color = vec3(0.8, 0.3, 0.1); @color The color
//   saturation = 0.5; @range(0, 2) 0 is gray, and 1 changes nothing
vec3 adjustSaturation(vec3 color, float saturation) { return max(mix(vec3(luminanceOf(color)), color, saturation), 0.0); }

// @group(Color) Spreads a mask away from one half, and keeps it between 0 and 1.
//   x = f.uv.x; The mask
//   contrast = 2.0; @range(0, 8) 1 changes nothing
float adjustContrast(float x, float contrast) { return saturate(0.5 + (x - 0.5) * contrast); }

// @group(Color) @alias(Brightness Contrast) Spreads a color away from the middle gray of sRGB.
//   color = vec3(0.8, 0.3, 0.1); @color The color
//   contrast = 1.5; @range(0, 4) 1 changes nothing
vec3 adjustContrast(vec3 color, float contrast) { return max(0.214 + (color - 0.214) * contrast, 0.0); }

// @group(Color) @alias(Tones) Stretches a range of a mask to run from 0 to 1.
//   x = f.uv.x; The mask
//   black = 0.2; @range(0, 1) Becomes 0
//   white = 0.8; @range(0, 1) Becomes 1
//   gamma = 1.0; @range(0.1, 4) Above 1 it lifts the middle
float adjustLevels(float x, float black, float white, float gamma) {
    return safePower(saturate(inverseLerp(black, white, x)), 1.0 / max(gamma, 1e-3));
}

// @group(Color) @alias(Tones) Stretches a range of each channel to run from 0 to 1.
//   color = vec3(0.8, 0.3, 0.1); @color The color
//   black = 0.05; @range(0, 1) Becomes 0
//   white = 0.8; @range(0, 1) Becomes 1
//   gamma = 1.0; @range(0.1, 4) Above 1 it lifts the middle
vec3 adjustLevels(vec3 color, float black, float white, float gamma) {
    return vec3(adjustLevels(color.r, black, white, gamma), adjustLevels(color.g, black, white, gamma), adjustLevels(color.b, black, white, gamma));
}

// @group(Color) @alias(Posterise, Bands, Quantize) Leaves a mask only a few even levels, from 0 to 1.
//   x = f.uv.x; The mask
//   levels = 4; @range(2, 16) Their number
float posterize(float x, int levels) {
    float count = float(max(levels, 2));
    return clamp(floor(x * count), 0.0, count - 1.0) / (count - 1.0);
}

// @group(Color) @alias(Posterise, Quantize) Leaves each channel only a few even levels, from 0 to 1.
//   color = vec3(f.uv, 0.5); @color The color
//   levels = 4; @range(2, 16) Their number
vec3 posterize(vec3 color, int levels) { return vec3(posterize(color.r, levels), posterize(color.g, levels), posterize(color.b, levels)); }

// @group(Color) @alias(Colorspace Conversion, Gamma To Linear) Decodes an sRGB color.
//   color = vec3(0.5); As a picker or a file gives it
vec3 srgbToLinear(vec3 color) {
    return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// @group(Color) @alias(Colorspace Conversion, Linear To Gamma) Encodes a color as sRGB.
//   color = vec3(0.2); @color The color
vec3 linearToSrgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(max(color, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

// @group(Color) @alias(Temperature, Kelvin, Fire) The color of a glowing body, with its strongest channel at 1. 6500 K is white.
//   kelvin = 2000.0; @range(800, 12000) Its temperature
vec3 blackbodyColor(float kelvin) {
    // Planck's law at 612, 549 and 456 nm: the second radiation constant over each wavelength.
    const vec3 energy = vec3(23509.0, 26207.0, 31552.0);
    vec3 glow = (exp(energy / 6500.0) - 1.0) / (exp(energy / clamp(kelvin, 500.0, 1e5)) - 1.0);
    return glow / max(glow.r, max(glow.g, glow.b));
}
