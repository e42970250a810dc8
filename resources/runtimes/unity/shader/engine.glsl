// What an effect can call, on top of Unity. It is translated together with the effect's own code.

// Each is replaced by the function of its name in urp.hlsl or built-in.hlsl. Places are in Limn's world, or in pixels.
vec4 limnHostEverything(vec4 at) { return at; }
vec4 limnHostShadow(vec4 at) { return at; }
vec4 limnHostAmbient(vec4 at) { return at; }
vec4 limnHostMirrored(vec4 at) { return at; }
vec4 limnHostLampWay(vec4 at) { return at; }
vec4 limnHostLampLight(vec4 at) { return at; }
vec4 limnHostColor(vec4 at) { return at; }
vec4 limnHostDepth(vec4 at) { return at; }
vec4 limnHostNormal(vec4 at) { return at; }
vec4 limnHostTarget(vec4 at) { return at; }
vec4 limnHostNearest(vec4 at) { return at; }

// HLSL has none of these.
#define limnAsinhOf(T) T limnAsinh(T x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
#define limnAcoshOf(T) T limnAcosh(T x) { return log(x + sqrt(x * x - 1.0)); }
#define limnAtanhOf(T) T limnAtanh(T x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }
#define limnInversesOf(T) limnAsinhOf(T) limnAcoshOf(T) limnAtanhOf(T)
limnInversesOf(float) limnInversesOf(vec2) limnInversesOf(vec3) limnInversesOf(vec4)
#define asinh limnAsinh
#define acosh limnAcosh
#define atanh limnAtanh

bool castingShadow() { return false; }
float sunShadow(Fragment f) { return limnHostShadow(vec4(f.world, 1.0)).x; }
vec3 sunLight(Fragment f) { return limn.sunColor * sunShadow(f); }
float ambientOcclusion(Fragment f) { return 1.0; }
vec3 ambientLight(vec3 normal) { return limnHostAmbient(vec4(normal, 0.0)).rgb; }
vec3 reflectedLight(vec3 direction, float roughness) { return limnHostMirrored(vec4(direction, roughness)).rgb; }
int lampCount() { return int(limnHostLampWay(vec4(0.0)).w); }
bool limnIsDirectional(int index) { return false; }
Lamp lampAt(int index, Fragment f) {
    vec4 light = limnHostLampLight(vec4(index));
    return Lamp(limnHostLampWay(vec4(index)).xyz, light.rgb * light.a, light.rgb);
}

vec4 limnUvOf(vec2 pixel) { return vec4(pixel / limn.size, 0.0, 0.0); }
vec4 limnTexelOf(vec2 pixel) { return limnUvOf(clamp(floor(pixel), vec2(0.0), limn.size - 1.0) + 0.5); }
float shareAbove(float x, float level) { return float(x > level); }
vec4 bufferColor(sampler2D source, vec2 pixel) { return textureLod(source, pixel / limn.size, 0.0); }
vec4 sceneColor(vec2 pixel) { return limnHostColor(limnUvOf(pixel)); }
vec4 blurredScene(vec2 pixel, float width) { return sceneColor(pixel); }
vec4 surfaceColor() { return vec4(1.0); }

// The host gives the stored depth, with the sky at 1, and then the depth along the view.
bool isSky(vec2 pixel) { return limnHostDepth(limnTexelOf(pixel)).x >= 1.0; }
float sceneDepth(vec2 pixel) { return limnHostDepth(limnTexelOf(pixel)).y; }
vec3 scenePosition(vec2 pixel) { return fromPixel(floor(pixel) + 0.5, sceneDepth(pixel)); }
vec3 sceneNormal(vec2 pixel) { return isSky(pixel) ? vec3(0.0) : limnHostNormal(limnTexelOf(pixel)).xyz; }
int sceneId(vec2 pixel) { return isSky(pixel) ? 0 : 1; }

// Its buffer of the targets holds their normal and their depth, which is 0 where there is none.
bool targetsEverything() { return limnHostEverything(vec4(0.0)).x != 0.0; }
bool hasTarget(vec2 pixel) { return targetsEverything() ? !isSky(pixel) : limnHostTarget(limnTexelOf(pixel)).w > 0.0; }
float targetDepth(vec2 pixel) {
    return targetsEverything() ? sceneDepth(pixel) : hasTarget(pixel) ? limnHostTarget(limnTexelOf(pixel)).w : limn.farPlane;
}
vec3 targetPosition(vec2 pixel) { return fromPixel(floor(pixel) + 0.5, targetDepth(pixel)); }
vec3 targetNormal(vec2 pixel) { return targetsEverything() ? sceneNormal(pixel) : limnHostTarget(limnTexelOf(pixel)).xyz; }
float limnBeyondScene(vec2 pixel) { return (targetDepth(pixel) - sceneDepth(pixel)) / (3.0 * pixelSize(targetPosition(pixel))); }
bool targetHidden(vec2 pixel) { return hasTarget(pixel) && limnBeyondScene(pixel) > 1.0; }
bool isTarget(vec2 pixel) { return hasTarget(pixel) && !targetHidden(pixel); }
bool isSolidTarget(vec2 pixel) { return hasTarget(pixel) && abs(limnBeyondScene(pixel)) <= 1.0; }

Silhouette silhouette(vec2 pixel) {
    vec2 nearest = limnHostNearest(limnTexelOf(pixel)).xy;
    bool inside = hasTarget(pixel);
    return Silhouette(inside ? -0.5 : nearest.x > 0.0 ? distance(nearest, floor(pixel) + 0.5) - 0.5 : 1e6, nearest, inside, targetHidden(nearest));
}
float coverage(Silhouette s, float width) { return s.inside ? 0.0 : clamp(width - s.distance + 0.5, 0.0, 1.0); }

vec4 edgeDistances(Fragment f, out vec4 across) {
    float perW = limn.orthographic ? 1.0 : 1.0 / f.depth;
    vec4 onScreen = f.edges * perW, dx = dFdx(onScreen), dy = dFdy(onScreen);
    vec4 perSlope = inversesqrt(max(dx * dx + dy * dy, 1e-36));
    bvec4 unused = lessThan(fwidth(f.edges), vec4(1e-6));
    across = mix(perW * perSlope, vec4(1e6), unused);
    return mix(onScreen * perSlope, vec4(1e6), unused);
}
