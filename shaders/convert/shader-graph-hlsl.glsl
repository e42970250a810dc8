// The host's functions of shaders/language/intrinsics.hlsl and shaders/unity/include, for a graph's HLSL.

vec4 hlslImageRead(sampler2D map, vec2 uv, float bias) { return texture(map, uv, bias); }
vec4 hlslImageLevel(sampler2D map, vec2 uv, float level) { return textureLod(map, uv, level); }
vec4 hlslImageSloped(sampler2D map, vec2 uv, vec2 across, vec2 up) { return textureGrad(map, uv, across, up); }
vec4 hlslImageTexel(sampler2D map, ivec2 texel, int level) { return texelFetch(map, texel, level); }
vec4 hlslImageCube(sampler2D map, vec3 direction, float level) { return textureLod(map, panoramaUv(mirrored(direction)), level); }
vec2 hlslImageSize(sampler2D map, int level) { return vec2(textureSize(map, level)); }

vec4 hlslImageLevel(ScreenTexture screen, vec2 uv, float level) { return sceneColor(uv * limn.size); }
vec4 hlslImageLevel(DepthTexture depths, vec2 uv, float level) { return vec4(reversedDepth(sceneDepth(uv * limn.size))); }
vec4 hlslImageLevel(NormalTexture normals, vec2 uv, float level) { return vec4(mirrored(sceneNormal(uv * limn.size)), 0.0); }
vec4 hlslImageRead(SceneTexture scene, vec2 uv, float bias) { return hlslImageLevel(scene, uv, 0.0); }
vec4 hlslImageSloped(SceneTexture scene, vec2 uv, vec2 across, vec2 up) { return hlslImageLevel(scene, uv, 0.0); }
vec4 hlslImageTexel(SceneTexture scene, ivec2 texel, int level) { return hlslImageLevel(scene, (vec2(texel) + 0.5) / limn.size, 0.0); }
vec2 hlslImageSize(SceneTexture scene, int level) { return limn.size; }

// Light needs only a point's place, and the way to the light.
Fragment fragmentAt(vec3 world, vec3 toLight) {
    return Fragment(mirrored(world), toLight, toLight, vec4(0.0), toLight, vec3(0.0), vec2(0.0), vec2(0.0), vec4(1.0), vec4(1.0), vec4(0.0), vec2(0.0), vec2(0.0), viewDepth(mirrored(world)), 1.0, 0, true);
}

vec4 hlslUnityShadow(vec3 world) { return vec4(sunShadow(fragmentAt(world, limn.sunDirection))); }
vec4 hlslUnityEnvironment(vec3 direction, float roughness) { return vec4(reflectedLight(mirrored(unit(direction)), roughness), 1.0); }

// The falloff is part of the color, so w is 1.
vec4 hlslUnityLampWay(vec3 world, float index) { return vec4(mirrored(lampAt(int(index), fragmentAt(world, vec3(0.0))).direction), 1.0); }

// With the shadow in w.
vec4 hlslUnityLampLight(vec3 world, float index) {
    Lamp lamp = lampAt(int(index), fragmentAt(world, mirrored(hlslUnityLampWay(world, index).xyz)));
    return vec4(lamp.unshaded, dot(lamp.color, vec3(1.0)) / max(dot(lamp.unshaded, vec3(1.0)), 1e-20));
}
