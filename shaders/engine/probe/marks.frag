// Lays the probe's marks over the finished image, which is dimmed where an expression has no value.
uniform LimnBuffer limnPicture;
uniform float limnDimming;
out vec4 limnOut;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy * limnPassValues.xy);
    vec4 sum = vec4(0.0);
    for (int which = 0; which < limnSamples; ++which)
        sum += limnFetch(limnPicture, texel, which) / float(limnSamples);
    float alpha = mix(limnDimming, 1.0, sum.a);
    limnOut = vec4(sum.rgb / max(alpha, 1e-6), alpha);
}
