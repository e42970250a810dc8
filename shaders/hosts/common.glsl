// The effect language's view and light, in terms of what every engine gives.

vec3 hostEye() { return hostCamera()[3].xyz; }
vec3 hostRight() { return hostCamera()[0].xyz; }
vec3 hostUp() { return hostCamera()[1].xyz; }
vec3 hostForward() { return -hostCamera()[2].xyz; }
float hostNearPlane() { return hostPlanes().x; }
float hostFarPlane() { return hostPlanes().y; }
vec2 hostRegionOrigin() { return vec2(0.0); }
vec2 hostRegionSize() { return hostSize(); }
int hostSamples() { return 1; }
vec3 hostSkyColor() { return hostAmbient(vec3(0.0, 1.0, 0.0)); }
vec3 hostGroundColor() { return hostAmbient(vec3(0.0, -1.0, 0.0)); }
float hostAmbientIntensity() { return 1.0; }
float hostPanoramaTurn() { return 0.0; }
float hostOcclusion() { return 0.0; }
float hostOcclusionRadius() { return 0.0; }
float hostShadowTexel() { return 0.0; }
mat4 hostWorldToShadow() { return mat4(1.0); }

mat4 hostView() {
    mat3 turn = transpose(mat3(hostCamera()));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0), vec4(turn * -hostEye(), 1.0));
}

mat4 hostProjection() {
    vec2 scale = 2.0 / (hostSize() * hostPixelSpan());
    float near = hostPlanes().x, far = hostPlanes().y;
    vec4 deep = hostOrthographic() ? vec4(2.0, 0.0, far + near, near - far) : vec4(far + near, far - near, 2.0 * far * near, 0.0);
    deep /= near - far;
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0), vec4(0.0, 0.0, deep.xy), vec4(0.0, 0.0, deep.zw));
}

// `stored` is 0 at the far plane and 1 at the near one.
float limnDepthOf(float stored) {
    vec2 planes = hostPlanes();
    return hostOrthographic() ? mix(planes.y, planes.x, stored) : planes.x * planes.y / mix(planes.x, planes.y, stored);
}

#ifndef LIMN_GAMES_LIGHT
vec3 hostSunDirection() { return projectSunDirection; }
vec3 hostSunColor() { return projectSunColor; }
float hostSunShadow() { return 1.0; }
vec3 hostAmbient(vec3 normal) { return mix(projectGround, projectSky, 0.5 + 0.5 * normal.y); }
#endif
#if !defined(LIMN_GAMES_LIGHT) || defined(LIMN_GODOT)
vec3 hostReflection(vec3 direction, float roughness) { return hostAmbient(direction); }
int hostLampCount() { return 0; }
vec4 hostLampDirection(int index) { return vec4(0.0); }
vec4 hostLampLight(int index) { return vec4(0.0); }
#endif

vec4 reflectedScene(Fragment f, float width) { return vec4(0.0); }
float limnLeastRoughness() { return 0.0; }
bool castingShadow() { return false; }
float sunShadow(Fragment f) { return hostSunShadow(); }
vec3 sunLight(Fragment f) { return hostSunColor() * hostSunShadow(); }
int lampCount() { return hostLampCount(); }
bool limnIsDirectional(int index) { return hostLampDirection(index).w > 0.0; }
float ambientOcclusion(Fragment f) { return 1.0; }
vec3 ambientLight(vec3 normal) { return hostAmbient(normal); }
vec3 reflectedLight(vec3 direction, float roughness) { return hostReflection(direction, roughness); }

Lamp lampAt(int index, Fragment f) {
    vec4 shining = hostLampLight(index);
    return Lamp(hostLampDirection(index).xyz, shining.rgb * shining.a, shining.rgb);
}

vec4 limnSurfaceColor = vec4(1.0);
vec4 surfaceColor() { return limnSurfaceColor; }

// They stand for GLSL's own, which not every engine lets a function read.
vec4 limnFragCoord;
bool limnFrontFacing;

vec4 edgeDistances(Fragment f, out vec4 across) {
    // Divided by w, the coordinates are linear on the screen, so their slope gives exact distances.
    float perW = hostOrthographic() ? 1.0 : 1.0 / f.depth;
    vec4 onScreen = f.edges * perW, dx = dFdx(onScreen), dy = dFdy(onScreen);
    vec4 perSlope = inversesqrt(max(dx * dx + dy * dy, 1e-36));
    vec4 unused = 1e6 * step(fwidth(f.edges), vec4(1e-6));
    across = max(perW * perSlope, unused);
    return max(abs(onScreen) * perSlope, unused);
}

// A move on the screen, as one in the world.
vec3 limnShiftOf(Vertex v) { return (hostRight() * v.shift.x + hostUp() * v.shift.y) * pixelSize(v.world); }

// Coats, which an engine lights together with the surface.
void limnCover(inout Surface s, vec4 coat) {
    float amount = clamp(coat.a, 0.0, 1.0);
    s.color *= 1.0 - amount;
    s.specular *= 1.0 - amount;
    s.emission = mix(s.emission, coat.rgb, amount);
}
void limnGlow(inout Surface s, vec4 coat) { s.emission += coat.rgb * clamp(coat.a, 0.0, 1.0); }
void limnStain(inout Surface s, vec4 coat) {
    s.color *= coat.rgb;
    s.emission *= coat.rgb;
}

// Macros, so that an exported shader has no more functions than a person would give it.
#define LIMN_COMPLETE(f) \
    f.toEye = towardEye(f.world); \
    f.depth = viewDepth(f.world); \
    f.screen = f.pixel / hostSize(); \
    f.id = 1; \
    limnFragCoord = vec4(f.pixel, 0.0, 1.0); \
    limnFrontFacing = f.front;

#define LIMN_DESCRIBE(f, s) \
    ownShapes(f); \
    Surface s = defaultSurface(f); \
    ownSurface(f, s); \
    if (!isSurface) { \
        vec4 painted = ownShade(f); \
        s.color = lightsItself ? vec3(0.0) : painted.rgb; \
        s.alpha = painted.a; \
    } \
    ownCut(f, s); \
    ownCoats(f, s); \
    if (hasLight) s.normal = unit(s.normal);
