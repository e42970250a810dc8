// Resolves the picture's samples in linear light, and encodes it as sRGB.
uniform LimnBuffer limnPicture;
#define limnOutputToPicture limnPassValues.xy
#define limnExposure limnPassValues.z
#define limnShareOfSum limnPassValues.w // 1 unless the picture is a sum of frames
out vec4 limnOut;

#if defined(LIMN_NEUTRAL_TONES)
// Khronos PBR Neutral: a base color under even white light comes out as itself.
vec3 toneMapped(vec3 color) {
    const float knee = 0.76, desaturation = 0.15;
    float least = min(min(color.r, color.g), min(color.b, 0.08));
    color -= least - 6.25 * least * least;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (1.0 + desaturation * (peak - mapped)));
}
#elif defined(LIMN_AGX_TONES)
// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve. It spans 16.5 stops, and takes any bright
// color to white.
vec3 toneMapped(vec3 color) {
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336, 0.0792237, 0.0791661, 0.8791430);
    const mat3 outset = mat3(1.1968790, -0.0528969, -0.0529716, -0.0980209, 1.1519031, -0.0980435, -0.0990297, -0.0989612, 1.1510737);
    vec3 x = clamp((log2(max(inset * color, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 encoded = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(outset * encoded, 1e-10), vec3(2.2));
}
#else
// Leaves dark and middle tones alone, and rolls bright ones off toward white.
vec3 toneMapped(vec3 color) {
    const float knee = 0.7;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (1.0 + 0.12 * (peak - mapped)));
}
#endif

vec4 shown(ivec2 texel, int which) {
    vec4 color = limnFetch(limnPicture, texel, which) * limnShareOfSum;
    color.rgb *= limnExposure;
#ifdef LIMN_TONE_MAPPING
    color.rgb = toneMapped(clamp(color.rgb, 0.0, 6e4));
#endif
    return clamp(color, 0.0, 1.0);
}

// The power curve as a polynomial in the fourth root, which is cheaper and within 0.02 of a step of 255.
vec3 toSrgb(vec3 linear) {
    vec3 t = sqrt(sqrt(linear));
    vec3 curve = (((0.0764925 * t - 0.32343168) * t + 1.11208961) * t + 0.19995362) * t - 0.06508131;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// It moves a color by less than half a step, so one that the image can hold stays exact.
float dither() {
#ifdef LIMN_DITHER
    vec2 pixel = floor(limnCanvas) + limn.regionOrigin;
    return (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5) * (0.72 / 255.0); // Jimenez's noise
#else
    return 0.0;
#endif
}

void main() {
    ivec2 texel = ivec2((floor(limnCanvas) + 0.5) * limnOutputToPicture);
    vec4 color = shown(texel, 0);
    for (int which = 1; which < limnSamples; ++which)
        color += shown(texel, which);
    color /= float(limnSamples);
#if defined(LIMN_KEEP_ALPHA)
    // Added light covers nothing, yet an image file can only show it through alpha.
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    limnOut = vec4(toSrgb(color.rgb / max(alpha, 1e-6)) + dither(), alpha);
#else
    limnOut = vec4(toSrgb(color.rgb) + dither(), 1.0);
#endif
}
