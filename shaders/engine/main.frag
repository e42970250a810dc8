#ifndef LIMN_SCREEN
limnInside in vec3 vWorld, vFromEye;
limnInside in vec2 vUv, vUv2;
limnInside in float vOne;
in vec3 vToEye, vNormal, vSmoothNormal, vLocal;
in vec4 vTangent, vColor, vEdges, vCustom;
in float vDepth, vScale;
flat in float vId;
#endif

// entry.frag or probe/main.frag calls this.
void limnFragmentMain() {
    Fragment f;
#if defined(LIMN_WRITES_GRID) && defined(LIMN_TAKES_DERIVATIVES) // they are taken between the samples of one pixel
    f.pixel = limnCanvas + limnCanvasToPixel.zw;
#else // with sample shading the place is off the center
    f.pixel = (floor(limnCanvas) + 0.5) * limnCanvasToPixel.xy + limnCanvasToPixel.zw;
#endif
    f.screen = f.pixel / limn.size;
    f.color = vec4(1.0);
    f.tangent = vec4(0.0);
#ifdef LIMN_SCREEN
    f.depth = sceneDepth(f.pixel);
    f.world = f.local = scenePosition(f.pixel);
    f.normal = f.smoothNormal = sceneNormal(f.pixel);
    f.toEye = -unit(limn.forward + (limn.orthographic ? vec3(0.0) : limnThrough(f.pixel)));
    f.uv = f.uv2 = f.screen;
    f.edges = vec4(1.0);
    f.custom = vec4(0.0);
    f.id = sceneId(f.pixel);
    f.front = true;
    f.scale = 1.0;
#else
    f.front = gl_FrontFacing;
#ifdef LIMN_TEXTURED // Mesa corrects a centroid's perspective as at the pixel's center, which scales all such values alike
    float mended = 1.0 / vOne;
#else
    const float mended = 1.0;
#endif
    f.world = limnKnownWorld = vWorld * mended;
    limnKnownOffset = vFromEye * mended;
    f.depth = vDepth;
    f.scale = vScale;
    f.normal = unit(vNormal) * (f.front ? 1.0 : -1.0);
    f.smoothNormal = unit(vSmoothNormal);
    f.toEye = unit(vToEye);
    f.local = vLocal;
    f.uv = vUv * mended;
    f.uv2 = vUv2 * mended;
    f.edges = vEdges;
    f.custom = vCustom;
    f.id = int(vId);
#ifdef LIMN_COLORS
    f.color = vColor;
#endif
#ifdef LIMN_TANGENTS
    f.tangent = vTangent;
#endif
#endif

    vec4 color = limnShade(f);
#ifdef LIMN_STIPPLE
    if (color.a < limnBayer(ivec2(gl_FragCoord.xy))) discard;
    color = vec4(0.0); // so that the compiler drops the shading
#endif
    limnColorOut = color;
#ifdef LIMN_IDS
    limnIdOut = vec4(vId);
#endif
#ifdef LIMN_NORMALS
    limnNormalOut = limnPackNormal(f.normal);
#endif
}
