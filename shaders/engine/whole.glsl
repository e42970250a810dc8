// What the renderer sets for a pass that brings a whole program.
// With LIMN_UNDER_LAYERS it only shapes another pass: its vertex stage defines `limnWholeMove` besides `main`, and its
// fragment stage `limnWholeCut` in place of `limnFragmentMain`.

uniform mat4 limnCanvasView, limnCanvasProjection; // the camera's, or the sun's for a shadow
uniform mat4 limnCanvasCrop;                       // from that clip space to the canvas's
uniform mat4 limnInstanceToWorld, limnInstanceFromWorld;
uniform float limnInstanceId;
uniform bool limnHasUv2, limnColorsWereSrgb;
uniform int limnLampIndex; // of a pass that is drawn once for each
