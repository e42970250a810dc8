// What every stage of a Unity pass sees.

#ifdef LIMN_ADDS_LAMP
vec4 limnUnityEnvironment(vec3 direction, float roughness) { return vec4(0.0, 0.0, 0.0, 1.0); }
#else
vec4 limnUnityEnvironment(vec3 direction, float roughness) { return vec4(reflectedLight(unit(direction) * limnMirror, roughness), 1.0); }
#endif

// A reflection probe has the roughness r at the level 6 r (1.7 - 0.7 r).
vec4 limnUnityProbe(vec3 direction, float level) {
    return limnUnityEnvironment(direction, (1.7 - sqrt(2.89 - 2.8 * clamp(level / 6.0, 0.0, 1.0))) / 1.4);
}

// The host's functions of shaders/language/intrinsics.hlsl.
#ifdef LIMN_FRAGMENT
vec4 limnImageRead(sampler2D map, vec2 uv, float bias) { return texture(map, uv, bias); }
#else
vec4 limnImageRead(sampler2D map, vec2 uv, float bias) { return textureLod(map, uv, 0.0); }
#endif
vec4 limnImageLevel(sampler2D map, vec2 uv, float level) { return textureLod(map, uv, level); }
vec4 limnImageSloped(sampler2D map, vec2 uv, vec2 across, vec2 up) { return textureGrad(map, uv, across, up); }
vec4 limnImageTexel(sampler2D map, ivec2 texel, int level) { return texelFetch(map, texel, level); }
vec4 limnImageCube(sampler2D map, vec3 d, float level) {
    return textureLod(map, vec2(atan(-d.x, -d.z) / 6.2831853 + 0.5, acos(-unit(d).y) / 3.1415927), level);
}
vec2 limnImageSize(sampler2D map, int level) { return vec2(textureSize(map, level)); }

// The shadow in x, and in y the same times a lamp's falloff.
vec4 limnUnityShadow(vec3 world) {
    Fragment f;
    f.world = world * limnMirror;
#ifdef LIMN_ADDS_LAMP
    f.normal = unit(limnUnityLampPlace().xyz - world * limnUnityLampPlace().w) * limnMirror;
    Lamp lamp = lampAt(limnLampIndex, f);
    vec3 sums = vec3(1.0) * mat3(lamp.unshaded, limnValue_LightColor0().rgb, lamp.color);
    return (sums.z / max(sums.xy, 1e-20)).xyxy;
#else
    f.normal = limn.sunDirection;
    return vec4(sunShadow(f));
#endif
}

// URP's additional lights. The direction to one, with its falloff in w; then its color, with its shadow in w.
#ifdef LIMN_LAMPS
Lamp limnUnityLamp(vec3 world, int index) {
    vec4 place = limnLamps[1 + 4 * index];
    Fragment f;
    f.world = world * limnMirror;
    f.normal = unit(place.xyz - limnOffsetOf(f.world) * place.w);
    return lampAt(index, f);
}
float limnShareOf(vec3 part, vec3 whole) { return dot(part, vec3(1.0)) / max(dot(whole, vec3(1.0)), 1e-20); }
vec4 limnUnityLampWay(vec3 world, float index) {
    Lamp lamp = limnUnityLamp(world, int(index));
    return vec4(lamp.direction * limnMirror, limnShareOf(lamp.unshaded, limnLamps[2 + 4 * int(index)].rgb));
}
vec4 limnUnityLampLight(vec3 world, float index) {
    Lamp lamp = limnUnityLamp(world, int(index));
    return vec4(limnLamps[2 + 4 * int(index)].rgb, limnShareOf(lamp.color, lamp.unshaded));
}
#else
vec4 limnUnityLampWay(vec3 world, float index) { return vec4(0.0, 1.0, 0.0, 0.0); }
vec4 limnUnityLampLight(vec3 world, float index) { return vec4(0.0, 0.0, 0.0, 1.0); }
#endif

// Stands for the table that Unity reads at a squared distance.
vec4 limnUnityFalloff(vec2 squared) { return vec4(1.0 / max(squared.x, 1e-6)); }

vec2 limnUnityScreenSize() { return limn.size; }
vec2 limnUnityTexelCenter(ivec2 texel) { return (vec2(texel) + 0.5) / limn.size; }

#ifdef LIMN_FRAGMENT
vec4 limnUnityColor = vec4(0.0);

vec4 limnUnityPicture(vec2 uv) { return sceneColor(uv * limn.size); }
vec4 limnUnityDepth(vec2 uv) { return vec4(limnRead(limnSceneDepth, uv * limn.size, 0)); }

// The view-space normal, projected stereographically, and the depth in two parts.
vec4 limnUnityDepthNormals(vec2 uv) {
    vec2 pixel = uv * limn.size;
    if (isSky(pixel)) return vec4(0.5, 0.5, 1.0, 1.0);
    vec3 normal = mat3(limn.view) * sceneNormal(pixel);
    float depth = sceneDepth(pixel) / limn.farPlane * 255.0;
    return vec4(normal.xy / max(normal.z + 1.0, 1e-4) / 3.5554 + 0.5, floor(depth) / 255.0, fract(depth));
}

vec4 limnUnityNormals(vec2 uv) { return vec4(sceneNormal(uv * limn.size) * limnMirror, 0.0); }

#else
// Before the fragments, the scene is as if nothing were drawn.
vec4 limnUnityPicture(vec2 uv) { return vec4(0.0); }
vec4 limnUnityDepth(vec2 uv) { return vec4(1.0); }
vec4 limnUnityDepthNormals(vec2 uv) { return vec4(0.5, 0.5, 1.0, 1.0); }
vec4 limnUnityNormals(vec2 uv) { return vec4(0.0); }
#endif

#ifdef LIMN_GEOMETRY
void limnUnityEmit() {
    gl_Position = limnCanvasCrop * gl_Position;
    limnClipAtMirror();
    EmitVertex();
}
#endif
