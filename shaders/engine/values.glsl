// The frame's values, under the name `limn`. renderer/FrameUniforms.h fills the block.
struct LimnValues {
    mat4 view;
    mat4 projection;
    mat4 worldToShadow;
    vec3 eye;          float time;
    vec3 right;        float nearPlane;
    vec3 up;           float farPlane;
    vec3 forward;      float pixelSpan;
    vec3 sunDirection; float pixelScale;
    vec3 sunColor;     float shadowTexel;
    vec3 skyColor;     float panoramaTurn;
    vec3 groundColor;  float ambientIntensity;
    vec2 size;
    vec2 regionOrigin;
    vec2 regionSize;
    bool orthographic;
    int samples;
};
layout(std140) uniform LimnFrame { LimnValues limnFrame; };

uniform vec4 limnCanvasToPixel; // scale, offset
uniform bool limnEverything;    // is a target
uniform int limnMargin;         // of the targets' buffers round the scene's
uniform vec4 limnPassValues;    // what a pass of the engine's own likes

// Mesa's software driver spends some thirty instructions on each number that a fragment reads from a uniform, and
// one on a flat input. So the few vertices of a pass over the screen carry the busiest values to it, and
// those of a scene with few triangles carry the light.
#if defined(LIMN_SCREEN) && defined(LIMN_VERTEX)
flat out vec4 vEye, vRight, vUp, vForward, vRegion, vSize, vCanvasToPixel, vPassValues;

void limnCarry() {
    vEye = vec4(limnFrame.eye, limnFrame.orthographic);
    vRight = vec4(limnFrame.right, limnFrame.nearPlane);
    vUp = vec4(limnFrame.up, limnFrame.farPlane);
    vForward = vec4(limnFrame.forward, limnFrame.pixelSpan);
    vRegion = vec4(limnFrame.regionOrigin, limnFrame.regionSize);
    vSize = vec4(limnFrame.size, limnMargin, limnEverything);
    vCanvasToPixel = limnCanvasToPixel;
    vPassValues = limnPassValues;
}
#endif

#if defined(LIMN_SCREEN) && defined(LIMN_FRAGMENT)
flat in vec4 vEye, vRight, vUp, vForward, vRegion, vSize, vCanvasToPixel, vPassValues;
#define limnCanvasToPixel vCanvasToPixel
#define limnEverything (vSize.w != 0.0)
#define limnMargin int(vSize.z)
#define limnPassValues vPassValues
LimnValues limn;

void limnReceive() {
    limn = limnFrame;
    limn.eye = vEye.xyz;
    limn.orthographic = vEye.w != 0.0;
    limn.right = vRight.xyz;
    limn.nearPlane = vRight.w;
    limn.up = vUp.xyz;
    limn.farPlane = vUp.w;
    limn.forward = vForward.xyz;
    limn.pixelSpan = vForward.w;
    limn.regionOrigin = vRegion.xy;
    limn.regionSize = vRegion.zw;
    limn.size = vSize.xy;
}
#elif defined(LIMN_CARRY_LIGHT) && defined(LIMN_FRAGMENT)
flat in vec4 vSun, vSunColor, vSky, vGround;
flat in mat3x4 vToShadow;
LimnValues limn;

void limnReceive() {
    limn = limnFrame;
    limn.sunDirection = vSun.xyz;
    limn.ambientIntensity = vSun.w;
    limn.sunColor = vSunColor.xyz;
    limn.skyColor = vec3(vSunColor.w, vSky.xy);
    limn.groundColor = vec3(vSky.zw, vGround.x);
    limn.shadowTexel = vGround.y;
    limn.worldToShadow = mat4(transpose(vToShadow));
}
#else
#define limn limnFrame
#endif

#if defined(LIMN_CARRY_LIGHT) && defined(LIMN_VERTEX)
flat out vec4 vSun, vSunColor, vSky, vGround;
flat out mat3x4 vToShadow;

void limnCarry() {
    vSun = vec4(limn.sunDirection, limn.ambientIntensity);
    vSunColor = vec4(limn.sunColor, limn.skyColor.x);
    vSky = vec4(limn.skyColor.yz, limn.groundColor.xy);
    vGround = vec4(limn.groundColor.z, limn.shadowTexel, 0.0, 0.0);
    vToShadow = mat3x4(transpose(limn.worldToShadow));
}
#endif
