// What the renderer sets for a pass that brings a whole program.
// With LIMN_UNDER_LAYERS it only shapes another pass: its vertex stage defines `limnWholeMove` besides `main`, and its
// fragment stage `limnWholeCut` in place of `limnFragmentMain`.

uniform mat4 limnCanvasView, limnCanvasProjection; // the camera's, or the sun's for a shadow
uniform mat4 limnCanvasCrop;                       // from that clip space to the canvas's
uniform mat4 limnInstanceToWorld, limnInstanceFromWorld;
uniform float limnInstanceId;
uniform bool limnHasUv2, limnColorsWereSrgb;
uniform int limnLampIndex; // of a pass that is drawn once for each

#if defined(LIMN_CLIPPED) && !defined(LIMN_FRAGMENT)
#ifdef LIMN_GEOMETRY
uniform mat4 limnEyeToClip;
#endif
// Cuts at a reflection's plane, wherever the program has put its vertex.
void limnClipAtMirror() {
    vec4 fromEye = inverse(limnEyeToClip) * gl_Position;
    gl_ClipDistance[0] = limnAboveMirror(fromEye.xyz / fromEye.w);
}
#else
void limnClipAtMirror() {}
#endif
