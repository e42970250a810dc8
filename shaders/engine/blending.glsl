// How a layer's color joins that of the layers before it.

// No value may poison the picture: one NaN or infinity would spread through every blur.
vec4 limnSane(vec4 color) {
    color = mix(color, vec4(0.0), isnan(color));
    return clamp(color, vec4(-6e4, -6e4, -6e4, 0.0), vec4(6e4, 6e4, 6e4, 1.0));
}

vec4 limnPaint(vec4 below, vec4 above) {
#ifdef LIMN_OPAQUE
    above.a = 1.0;
#endif
    return limnSane(above);
}

vec4 limnOver(vec4 below, vec4 above) {
    above = limnSane(above);
    float alpha = above.a + below.a * (1.0 - above.a);
    return vec4(mix(below.rgb * below.a, above.rgb, above.a) / max(alpha, 1e-6), alpha);
}

vec4 limnAdd(vec4 below, vec4 above) {
    above = limnSane(above);
    return limnSane(vec4(below.rgb + above.rgb * above.a, below.a));
}

vec4 limnMultiply(vec4 below, vec4 above) { return limnSane(vec4(below.rgb * above.rgb, below.a)); }

vec4 limnTint(vec4 below, vec4 above) {
    above = limnSane(above);
    return vec4(mix(below.rgb, above.rgb, above.a), below.a);
}

vec4 limnFade(vec4 below, vec4 above) { return vec4(below.rgb * (1.0 - limnSane(above).a), below.a); }
