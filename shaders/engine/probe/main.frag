uniform ivec2 limnAsked; // the texel

void main() {
    limnColorOut = vec4(0.0);
#if !defined(LIMN_PROBE_SHAPE) || !defined(LIMN_WHOLE)
    limnFragmentMain();
#endif
#ifdef LIMN_PROBE_SHAPE // its samples are counted, and llvmpipe's scissors let some of the neighbors' through
    if (ivec2(gl_FragCoord.xy) != limnAsked) discard;
#endif
#ifdef LIMN_WHOLE
    limnReturned(0, limnColorOut);
#endif
#ifdef LIMN_PROBE_MARKS
    // In the screen's own encoding, so that the middle of the range is mid gray.
    vec3 shown = clamp((limnNoted.rgb - limnRange.x) / (limnRange.y - limnRange.x), 0.0, 1.0);
    limnColorOut = limnWild.x ? vec4(1.0, 0.0, 1.0, 1.0) : limnWild.y ? vec4(0.0, 1.0, 1.0, 1.0) : vec4(shown, 1.0);
    if (!any(limnWild) && limnNoted.a == 0.0) discard;
#else
    limnColorOut = limnWanted < 0 ? vec4(limnNotes, limnGone, 0.0, limnCountChannel) : limnNoted;
#endif
}
