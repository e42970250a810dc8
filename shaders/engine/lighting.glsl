// The scene's light, in linear color. A white surface that receives 1 shows as white.

uniform sampler2D limnPanorama;

bool castingShadow() {
#ifdef LIMN_STIPPLE
    return true;
#else
    return false;
#endif
}

float limnLeastRoughness() {
#ifdef LIMN_REFINED
    return limnLightRoughness;
#else
    return 0.0;
#endif
}

float sunShadow(Fragment f) {
#ifdef LIMN_SHADOWS
    return limnSunShadowAt(limnOffsetOf(f.world), f.normal);
#else
    return 1.0;
#endif
}

vec3 sunLight(Fragment f) { return limn.sunColor * sunShadow(f); }

#ifdef LIMN_LAMPS
int lampCount() { return int(limnLamps[0].x); }
bool limnIsDirectional(int index) { return limnLamps[1 + 4 * index].w == 0.0; }

Lamp lampAt(int index, Fragment f) {
    vec4 place = limnLamps[1 + 4 * index]; // from the eye; w is 0 for a direction
    vec4 color = limnLamps[2 + 4 * index]; // 1 / range in w
    vec4 cone = limnLamps[3 + 4 * index];  // its fade is linear in the direction
    vec3 point = limnOffsetOf(f.world), toLamp = place.xyz - point * place.w;
    float squared = max(dot(toLamp, toLamp), 1e-6);
    Lamp lamp;
    lamp.direction = toLamp * inversesqrt(squared);
    float inCone = clamp(dot(cone.xyz, lamp.direction) + cone.w, 0.0, 1.0), ofRange = squared * color.w * color.w;
    lamp.color = lamp.unshaded = color.rgb * (inCone * inCone * max(1.0 - ofRange * ofRange, 0.0) / squared);
#ifdef LIMN_LAMP_SHADOWS
    lamp.color *= limnLampShadowAt(index, point, f.normal, sqrt(squared));
#endif
    return lamp;
}
#else
int lampCount() { return 0; }
bool limnIsDirectional(int index) { return false; }
Lamp lampAt(int index, Fragment f) { return Lamp(f.normal, vec3(0.0), vec3(0.0)); }
#endif

vec2 limnPanoramaUv(vec3 direction) {
    return vec2(atan(direction.x, -direction.z) / 6.2831853 + 0.5 + limn.panoramaTurn, acos(clamp(-direction.y, -1.0, 1.0)) / 3.1415927);
}

// The environment as a surface of this roughness reflects it.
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

uniform sampler2DRect limnOcclusion;

float ambientOcclusion(Fragment f) {
#if defined(LIMN_AMBIENT_SHADOWS) && defined(LIMN_FRAGMENT)
    // Each sample takes away the light of one direction, if that is blocked. Only the mean of many lies from 0 to 1.
    int source = int(limnLamps[0].x) + limnGridSample();
    float light = limnLamps[2 + 4 * source].g * max(dot(f.normal, limnLamps[1 + 4 * source].xyz), 0.0);
    float blocked = 1.0 - limnLampShadowAt(source, limnOffsetOf(f.world), f.normal, 1.0);
    return 1.0 - blocked * light / max(dot(ambientLight(f.normal), vec3(0.2126, 0.7152, 0.0722)), 1e-6);
#elif defined(LIMN_OCCLUSION)
    return limnAt(limnOcclusion, floor(f.pixel - limn.regionOrigin)).x;
#else
    return 1.0;
#endif
}
