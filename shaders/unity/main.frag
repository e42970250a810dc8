void limnWholeCut() { limnUnityMain(); }

#ifndef LIMN_UNDER_LAYERS
#ifdef LIMN_NORMALS
#ifdef LIMN_STRIP_CORNERS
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
    vec4 color = clamp(mix(limnUnityColor, vec4(0.0), isnan(limnUnityColor)), vec4(-6e4, -6e4, -6e4, 0.0), vec4(6e4, 6e4, 6e4, 1.0));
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
