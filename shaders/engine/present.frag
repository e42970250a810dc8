// Resolves the picture's samples in linear light, and encodes it as sRGB.
uniform LimnBuffer limnPicture;
uniform vec2 limnOutputToPicture;
uniform float limnExposure;
uniform bool limnToneMapping;
uniform bool limnKeepAlpha;
out vec4 limnOut;

// Leaves dark and middle tones alone, and rolls bright ones off toward white.
vec3 toneMapped(vec3 color) {
    const float knee = 0.7;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (1.0 + 0.12 * (peak - mapped)));
}

vec4 shown(ivec2 texel, int which) {
    vec4 color = limnFetch(limnPicture, texel, which);
    color.rgb = clamp(color.rgb * limnExposure, 0.0, 6e4);
    return clamp(vec4(limnToneMapping ? toneMapped(color.rgb) : color.rgb, color.a), 0.0, 1.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy * limnOutputToPicture);
    vec4 color = shown(texel, 0);
#ifdef LIMN_MULTISAMPLE
    for (int which = 1; which < limnSamples; ++which)
        color += shown(texel, which);
    color /= float(limnSamples);
#endif
    // Added light covers nothing, yet an image file can only show it through alpha.
    float alpha = limnKeepAlpha ? max(max(color.r, color.g), max(color.b, color.a)) : 1.0;
    vec3 linear = color.rgb / max(alpha, 1e-6);
    limnOut = vec4(mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308))), alpha);
}
