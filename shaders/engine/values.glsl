// The frame's values, under the name `limn`.
layout(std140) uniform LimnFrame {
    LimnValues limnFrame;
    mat4 limnEyeToShadow;     // from an offset from the eye to the finest view of the sun's shadow map
    vec4 limnReflectionPlane; // for offsets from the eye; zero without a reflection
    float limnLightRoughness; // see limnLeastRoughness
    vec2 limnAxisPixel;       // where the view's axis meets the image
};
#define limnAxis limnAxisPixel

uniform vec4 limnCanvasToPixel; // scale, offset
uniform vec2 limnCanvasSize;
uniform bool limnEverything;    // is a target
uniform int limnMargin;         // of the targets' buffers around the scene's
uniform vec4 limnPassValues;    // what a pass of the engine's own likes

// For Quirks::carriesValuesUnder, the few vertices of a pass over the screen carry the view, the light and the
// parameters to the fragments, and those of a mesh carry the last two. Even gl_FragCoord reads uniforms there.
#ifdef LIMN_VERTEX
#define limnCarried out
#else
#define limnCarried in
#endif
#ifdef LIMN_CARRY_VIEW
flat limnCarried vec4 vEye, vRight, vUp, vForward, vRegion, vSize, vCanvasToPixel, vPassValues;
flat limnCarried vec2 vAxis;
noperspective limnCarried vec2 vCanvas;
#endif
#ifdef LIMN_CARRY_LIGHT
flat limnCarried vec4 vSun, vSunColor, vSky, vGround;
flat limnCarried mat3x4 vToShadow;
#endif

#if defined(LIMN_CARRY_LIGHT) && defined(LIMN_FRAGMENT)
LimnValues limnReceived() {
    LimnValues values = limnFrame;
    values.sunDirection = vSun.xyz;
    values.ambientIntensity = vSun.w;
    values.sunColor = vSunColor.xyz;
    values.skyColor = vec3(vSunColor.w, vSky.xy);
    values.groundColor = vec3(vSky.zw, vGround.x);
    values.shadowTexel = vGround.y;
#ifdef LIMN_CARRY_VIEW
    values.eye = vEye.xyz;
    values.orthographic = vEye.w != 0.0;
    values.right = vRight.xyz;
    values.nearPlane = vRight.w;
    values.up = vUp.xyz;
    values.farPlane = vUp.w;
    values.forward = vForward.xyz;
    values.pixelSpan = vForward.w;
    values.regionOrigin = vRegion.xy;
    values.regionSize = vRegion.zw;
    values.size = vSize.xy;
#endif
    return values;
}
LimnValues limn = limnReceived();
#define limnEyeToShadow mat4(transpose(vToShadow))
#else
#define limn limnFrame
#endif

#if defined(LIMN_CARRY_VIEW) && defined(LIMN_FRAGMENT)
#undef limnAxis
#define limnAxis vAxis
#define limnCanvasToPixel vCanvasToPixel
#define limnEverything (vSize.w != 0.0)
#define limnMargin int(vSize.z)
#define limnPassValues vPassValues
#endif
#if defined(LIMN_CARRY_VIEW) && !defined(LIMN_TILES) // nothing is interpolated over a point
#define limnCanvas vCanvas
#else
#define limnCanvas gl_FragCoord.xy
#endif

#if defined(LIMN_CARRY_LIGHT) && defined(LIMN_VERTEX)
// After gl_Position is set.
void limnCarry() {
    vSun = vec4(limn.sunDirection, limn.ambientIntensity);
    vSunColor = vec4(limn.sunColor, limn.skyColor.x);
    vSky = vec4(limn.skyColor.yz, limn.groundColor.xy);
    vGround = vec4(limn.groundColor.z, limn.shadowTexel, 0.0, 0.0);
    vToShadow = mat3x4(transpose(limnEyeToShadow));
#ifdef LIMN_CARRY_VIEW
    vEye = vec4(limn.eye, limn.orthographic);
    vRight = vec4(limn.right, limn.nearPlane);
    vUp = vec4(limn.up, limn.farPlane);
    vForward = vec4(limn.forward, limn.pixelSpan);
    vRegion = vec4(limn.regionOrigin, limn.regionSize);
    vSize = vec4(limn.size, limnMargin, limnEverything);
    vCanvasToPixel = limnCanvasToPixel;
    vPassValues = limnPassValues;
    vAxis = limnAxis;
    vCanvas = (gl_Position.xy * 0.5 + 0.5) * limnCanvasSize;
#endif
}
#endif

// A point of the world, and its offset from the eye. main.frag puts the fragment's own here, since far from the world's
// origin the difference of two positions has no digits left for a shadow.
vec3 limnKnownWorld = limn.eye, limnKnownOffset = vec3(0.0);
vec3 limnOffsetOf(vec3 world) { return limnKnownOffset + (world - limnKnownWorld); }
