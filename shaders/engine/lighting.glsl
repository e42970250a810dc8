// The scene's light, in linear colour. A white surface that receives 1 shows as white.
uniform sampler2DShadow limnShadow;
uniform sampler2D limnPanorama;

// 1 in the sun, 0 in shadow.
float sunShadow(Fragment f) {
#ifdef LIMN_SHADOWS
    vec3 at = (limn.worldToShadow * vec4(f.world + f.normal * 2.5 * limn.shadowTexel, 1.0)).xyz * 0.5 + 0.5;
    at.z = min(at.z, 0.99999); // the floor may lie beyond the casters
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

// The surroundings as a surface of this roughness mirrors them.
vec3 reflectedLight(vec3 direction, float roughness) {
#ifdef LIMN_PANORAMA
    vec2 uv = vec2(atan(direction.x, -direction.z) / 6.2831853 + 0.5 + limn.panoramaTurn, acos(clamp(-direction.y, -1.0, 1.0)) / 3.1415927);
    return textureLod(limnPanorama, uv, 5.0 * roughness * (1.6 - 0.6 * roughness)).rgb * limn.ambientIntensity;
#else
    float sky = clamp(0.5 + 0.5 * direction.y / max(roughness * roughness, 0.03), 0.0, 1.0);
    // A bright horizon over a dark one gives polished metal something to show.
    float horizon = (1.0 - roughness) * (1.0 - abs(direction.y));
    return mix(limn.groundColor * (1.0 - 0.5 * horizon), limn.skyColor * (1.0 + 1.2 * horizon * horizon), sky) * limn.ambientIntensity;
#endif
}

vec3 ambientLight(vec3 normal) { return reflectedLight(normal, 1.0); }
