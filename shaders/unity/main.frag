void limnWholeCut() {
    limnUnityPixel = vec4((floor(gl_FragCoord.xy) + 0.5) * limnCanvasToPixel.xy + limnCanvasToPixel.zw, gl_FragCoord.z, 1.0 / gl_FragCoord.w);
    LIMN_RECEIVE
    limnUnityMain();
}

#ifndef LIMN_UNDER_LAYERS
#ifdef LIMN_NORMALS
#ifdef LIMN_HAS_GEOMETRY
#define vNormal (-limn.forward)
#else
in vec3 vNormal;
#endif
#endif

void limnFragmentMain() {
    limnWholeCut();
#ifdef LIMN_SHAPE
    limnColorOut = vec4(0.0);
#else
    vec4 color = LIMN_COLOR;
    color = clamp(mix(color, vec4(0.0), isnan(color)), vec4(-6e4, -6e4, -6e4, 0.0), vec4(6e4, 6e4, 6e4, 1.0));
#ifdef LIMN_OPAQUE
    color.a = 1.0;
#endif
    limnColorOut = color;
#endif
#ifdef LIMN_IDS
    limnIdOut = vec4(limnInstanceId);
#endif
#ifdef LIMN_NORMALS
    limnNormalOut = limnPackNormal(vNormal * (gl_FrontFacing ? 1.0 : -1.0));
#endif
}
#endif
