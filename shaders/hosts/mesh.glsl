// The entries of a material or a pass on objects, in three.js and Unity.
varying vec3 limnWorld, limnNormal, limnSmoothNormal, limnRest;
varying vec4 limnTangent, limnUvs, limnColor, limnEdges, limnCustom;
varying float limnScale;

// Returns how far the vertex moves in the world.
vec3 limnVertex(HostVertex given) {
    mat3 axes = mat3(given.toWorld);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float volume = dot(axes[0], cofactors[0]);
    Vertex v;
    v.world = given.world;
    v.normal = unit(cofactors * given.normal * sign(volume));
    v.smoothNormal = unit(cofactors * given.smoothNormal * sign(volume));
    v.tangent = readsTangents ? vec4(unit(axes * given.tangent.xyz), given.tangent.w * sign(volume)) : vec4(0.0);
    v.local = (given.world - given.toWorld[3].xyz) * cofactors / volume;
    v.localNormal = given.normal;
    v.localSmoothNormal = given.smoothNormal;
    v.toWorld = given.toWorld;
    v.uv = given.uvs.xy;
    v.uv2 = given.uvs.zw;
    v.color = given.color;
    v.shift = vec2(0.0);
    v.custom = vec4(0.0);
    v.id = 1;
    ownMove(v);
    sendVaryings();
    if (varies(v.shift)) v.world += limnShiftOf(v);
    limnWorld = v.world;
    limnNormal = v.normal;
    limnSmoothNormal = v.smoothNormal;
    limnRest = given.rest;
    limnTangent = v.tangent;
    limnUvs = vec4(v.uv, v.uv2);
    limnColor = v.color;
    limnEdges = given.edges;
    limnCustom = v.custom;
    limnScale = length(axes * unit(given.normal));
    return v.world - given.world;
}

#ifdef LIMN_THREEJS
// It shades a mesh without normals flat.
vec3 limnFacingNormal(bool front) {
    vec3 ofFace = cross(dFdx(limnWorld), dFdy(limnWorld));
    return unit(limnNormal == vec3(0.0) ? ofFace : front ? limnNormal : -limnNormal);
}
#else
vec3 limnFacingNormal(bool front) { return unit(front ? limnNormal : -limnNormal); }
#endif

#define LIMN_FRAGMENT(f) \
    Fragment f; \
    f.world = limnWorld; \
    f.normal = limnFacingNormal(front); \
    f.smoothNormal = unit(limnSmoothNormal); \
    f.tangent = readsTangents ? limnTangent : vec4(0.0); \
    f.local = limnRest; \
    f.uv = limnUvs.xy; \
    f.uv2 = limnUvs.zw; \
    f.color = limnColor; \
    f.edges = limnEdges; \
    f.custom = limnCustom; \
    f.scale = limnScale; \
    f.front = front; \
    f.pixel = floor(toPixel(f.world)) + 0.5; \
    LIMN_COMPLETE(f) \
    receiveVaryings();

#ifdef LIMN_MATERIAL
vec3 limnDirectLight(Fragment f, Surface s) {
    vec3 sum = ownLight(f, s, Light(hostSunDirection(), hostSunColor(), hostSunShadow(), true, true));
    for (int index = 0; index < hostLampCount(); ++index) {
        vec4 toward = hostLampDirection(index), shining = hostLampLight(index);
        sum += ownLight(f, s, Light(toward.xyz, shining.rgb, shining.a, toward.w > 0.0, false));
    }
    return sum;
}

// The light that the material works out itself is in the emission.
Surface limnFragment(bool front) {
    LIMN_FRAGMENT(f)
    LIMN_DESCRIBE(f, s)
    if (refractsScene && varies(s.transmission)) limnRefract(f, s);
    vec3 shine = isLit ? vec3(0.0) : s.color;
    if (hasLight) shine += limnDirectLight(f, s);
    if (hasAmbient) shine += ownAmbient(f, s);
    if (!isLit || hasLight || hasAmbient) s.emission += shine;
    return s;
}
#else
vec4 limnFragment(bool front, vec4 ownColor) {
    LIMN_FRAGMENT(f)
    limnSurfaceColor = ownColor;
    if (drawsNormals) return vec4(0.5 + 0.5 * f.normal, 1.0);
    vec4 painted = limnSane(ownShade(f));
    if (mayGoThrough && limnIsBehindTargets(f)) discard;
    return painted;
}
#endif
