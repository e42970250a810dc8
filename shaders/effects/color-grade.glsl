#pragma effect 1
// Color grading of the whole image, with a vignette.

uniform float exposure = 0.0;    // @range(-3, 3) In stops
uniform float contrast = 1.0;    // @range(0.5, 2) @added(1.1) About middle gray
uniform float saturation = 1.0;  // @range(0, 2) 0 is black and white
uniform float temperature = 0.0; // @range(-1, 1) Below 0 is cooler, and above 0 warmer
uniform float tint = 0.0;        // @range(-1, 1) Below 0 is greener, and above 0 more magenta
uniform vec3 shadows = vec3(1.0);    // @group(Tones) @color Multiplies the dark tones
uniform vec3 highlights = vec3(1.0); // @group(Tones) @color Multiplies the bright tones
uniform float vignette = 0.0;         // @group(Vignette) @range(0, 1) @added(0.4) How much the corners are darkened
uniform float vignetteSize = 0.45;    // @group(Vignette) @when(vignette) @label(Size) @range(0, 1) The fraction of the way to a corner that stays as it is
uniform vec3 vignetteColor = vec3(0.0); // @group(Vignette) @when(vignette) @label(Color) @color What the corners go toward

float luminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }

vec3 graded(vec3 rgb) {
    const float middleGray = 0.18;
    vec3 balance = exp2(vec3(0.5, 0.0, -0.5) * temperature + vec3(0.15, -0.3, 0.15) * tint);
    rgb *= exp2(exposure) * balance / luminance(balance);
    rgb = middleGray * pow(max(rgb, 1e-9) / middleGray, vec3(max(contrast, 0.0)));
    rgb *= mix(shadows, highlights, smoothstep(0.0, 0.8, sqrt(luminance(rgb))));
    return max(mix(vec3(luminance(rgb)), rgb, saturation), 0.0);
}

#pragma pass grade draw(screen) blend(replace)
vec4 grade(Fragment f) {
    vec4 seen = sceneColor(f.pixel);
    if (!targetsEverything() && !isTarget(f.pixel)) discard;
    // The image's alpha is premultiplied, and added light has none.
    float cover = seen.a > 0.0 ? seen.a : 1.0;
    float toCorner = length(2.0 * f.screen - 1.0) / sqrt(2.0);
    float darkened = vignette * smoothstep(min(vignetteSize, 0.99), 1.0, toCorner);
    return vec4(mix(graded(seen.rgb / cover) * cover, vignetteColor * seen.a, darkened), seen.a);
}
