// The scene's light, in linear colour. A white surface that receives 1 shows as white.
uniform sampler2DShadow limnShadow;
uniform sampler2D limnPanorama;

// The mean of a square of four by four texels. Glass is drawn into a map as a pattern of that size, which this undoes.
float limnBoxOfShadow(sampler2DShadow map, vec3 at) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 cell = floor(at.xy * size), part = at.xy * size - cell;
    mat3x2 weights = mat3x2(2.0 - part, vec2(1.0), 1.0 + part);
    mat3x2 places = mat3x2(cell - 1.5 + 1.0 / weights[0], cell + 0.5, cell + 1.5 + part / weights[2]);
    float sum = 0.0;
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            sum += weights[x].x * weights[y].y * textureLod(map, vec3(vec2(places[x].x, places[y].y) / size, at.z), 0.0);
    return sum / 16.0;
}

bool castingShadow() {
#ifdef LIMN_STIPPLE
    return true;
#else
    return false;
#endif
}

// 1 in the sun, 0 in shadow.
float sunShadow(Fragment f) {
#ifdef LIMN_SHADOWS
    vec3 at = (limn.worldToShadow * vec4(f.world + f.normal * 2.5 * limn.shadowTexel, 1.0)).xyz * 0.5 + 0.5;
    at.z = min(at.z, 0.99999); // the floor may lie beyond the casters
#ifdef LIMN_GLASS_SHADOWS
    return limnBoxOfShadow(limnShadow, at);
#endif
    // Four filtered taps, placed and weighted to make a tent three texels wide.
    vec2 size = vec2(textureSize(limnShadow, 0));
    vec2 cell = floor(at.xy * size + 0.5);
    vec2 part = at.xy * size + 0.5 - cell;
    vec2 lowWeight = 3.0 - 2.0 * part, highWeight = 1.0 + 2.0 * part;
    vec2 low = (cell - 1.5 + (2.0 - part) / lowWeight) / size, high = (cell + 0.5 + part / highWeight) / size;
    return (lowWeight.x * lowWeight.y * textureLod(limnShadow, vec3(low, at.z), 0.0) +
            highWeight.x * lowWeight.y * textureLod(limnShadow, vec3(high.x, low.y, at.z), 0.0) +
            lowWeight.x * highWeight.y * textureLod(limnShadow, vec3(low.x, high.y, at.z), 0.0) +
            highWeight.x * highWeight.y * textureLod(limnShadow, vec3(high, at.z), 0.0)) / 16.0;
#else
    return 1.0;
#endif
}

vec3 sunLight(Fragment f) { return limn.sunColor * sunShadow(f); }

#ifdef LIMN_LAMPS
// As core/frame/Lamps.cpp packs them: a header, four texels for each lamp, then a matrix for each view of the shadow map.
const int limnLampTexels = 1 + 4 * limnMostLamps + 4 * limnMostLampViews;
layout(std140) uniform LimnLamps { vec4 limnLamps[limnLampTexels]; };
uniform sampler2DShadow limnLampShadow;

int lampCount() { return int(limnLamps[0].x); }
bool limnIsDirectional(int index) { return limnLamps[1 + 4 * index].w == 0.0; }

// A lamp that shines all round has six views: +x, +y, +z, then the opposite ones.
int limnCubeFace(vec3 way) {
    vec3 size = abs(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return way[axis] < 0.0 ? axis + 3 : axis;
}

float limnShadowInView(int view, vec3 world, float used) {
    int at = 1 + 4 * (limnMostLamps + view), across = int(limnLamps[0].y);
    vec4 clip = mat4(limnLamps[at], limnLamps[at + 1], limnLamps[at + 2], limnLamps[at + 3]) * vec4(world, 1.0);
    vec3 inView = clip.xyz / clip.w * 0.5 + 0.5;
    vec2 place = (vec2(view % across, view / across) + 0.5 + (inView.xy - 0.5) * used) / float(across);
    float lit = limnBoxOfShadow(limnLampShadow, vec3(place, min(inView.z, 0.99999)));
    return max(abs(clip.x), abs(clip.y)) < clip.w ? lit : 1.0;
}

Lamp lampAt(int index, Fragment f) {
    vec4 place = limnLamps[1 + 4 * index]; // w is 0 for a direction
    vec4 color = limnLamps[2 + 4 * index]; // 1 / range in w
    vec4 cone = limnLamps[3 + 4 * index];  // its fade is linear in the direction
    vec4 views = limnLamps[4 + 4 * index]; // first, count, a texel's size at distance 1, share of a cell in use
    vec3 toLamp = place.xyz - f.world * place.w;
    float squared = max(dot(toLamp, toLamp), 1e-6);
    Lamp lamp;
    lamp.direction = toLamp * inversesqrt(squared);
    float inCone = clamp(dot(cone.xyz, lamp.direction) + cone.w, 0.0, 1.0), ofRange = squared * color.w * color.w;
    lamp.color = lamp.unshaded = color.rgb * (inCone * inCone * max(1.0 - ofRange * ofRange, 0.0) / squared);
#ifdef LIMN_LAMP_SHADOWS
    if (views.y > 0.0) {
        vec3 lifted = f.world + f.normal * (3.0 * views.z * sqrt(squared));
        lamp.color *= limnShadowInView(int(views.x) + (views.y > 1.0 ? limnCubeFace(lifted - place.xyz) : 0), lifted, views.w);
    }
#endif
    return lamp;
}
#else
int lampCount() { return 0; }
bool limnIsDirectional(int index) { return false; }
Lamp lampAt(int index, Fragment f) { return Lamp(f.normal, vec3(0.0), vec3(0.0)); }
#endif

uniform sampler2DRect limnOcclusion;

float ambientOcclusion(Fragment f) {
#ifdef LIMN_OCCLUSION
    return limnAt(limnOcclusion, floor(f.pixel - limn.regionOrigin)).x;
#else
    return 1.0;
#endif
}

vec2 limnPanoramaUv(vec3 direction) {
    return vec2(atan(direction.x, -direction.z) / 6.2831853 + 0.5 + limn.panoramaTurn, acos(clamp(-direction.y, -1.0, 1.0)) / 3.1415927);
}

// The surroundings as a surface of this roughness mirrors them.
vec3 reflectedLight(vec3 direction, float roughness) {
#ifdef LIMN_PANORAMA
    return textureLod(limnPanorama, limnPanoramaUv(direction), 5.0 * roughness * (1.6 - 0.6 * roughness)).rgb * limn.ambientIntensity;
#else
    float sky = clamp(0.5 + 0.5 * direction.y / max(roughness * roughness, 0.03), 0.0, 1.0);
    // A bright horizon over a dark one gives polished metal something to show.
    float horizon = (1.0 - roughness) * (1.0 - abs(direction.y));
    return mix(limn.groundColor * (1.0 - 0.5 * horizon), limn.skyColor * (1.0 + 1.2 * horizon * horizon), sky) * limn.ambientIntensity;
#endif
}

vec3 ambientLight(vec3 normal) { return reflectedLight(normal, 1.0); }
