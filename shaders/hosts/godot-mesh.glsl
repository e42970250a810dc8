// The entries of a material or a pass on objects, in Godot.
varying vec3 restPosition, worldSmoothNormal;
varying vec4 worldTangent, edgeCoordinates, customValues;
varying float meshScale;

#ifdef LIMN_MATERIAL
#define TO_WORLD MODEL_MATRIX
// Where `limn bake` puts it.
#define SMOOTH_NORMAL (CUSTOM0.xyz == vec3(0.0) ? NORMAL : CUSTOM0.xyz)
#else
#define TO_WORLD LIMN_TO_WORLD
// The runtime puts it there, since tangents follow a skin.
#define SMOOTH_NORMAL TANGENT
#endif

vec3 worldNormal(mat4 toWorld, vec3 normal) { return unit(normal * inverse(mat3(toWorld))); }

void vertex() {
    restPosition = VERTEX;
    meshScale = length(mat3(TO_WORLD) * NORMAL);
    edgeCoordinates = CUSTOM1;
    Vertex v;
    v.world = (TO_WORLD * vec4(VERTEX, 1.0)).xyz;
    v.normal = worldNormal(TO_WORLD, NORMAL);
    v.smoothNormal = worldNormal(TO_WORLD, SMOOTH_NORMAL);
    v.tangent = readsTangents ? vec4(unit(mat3(TO_WORLD) * TANGENT), sign(dot(cross(NORMAL, TANGENT), BINORMAL) * determinant(TO_WORLD))) : vec4(0.0);
    v.local = VERTEX;
    v.localNormal = NORMAL;
    v.localSmoothNormal = SMOOTH_NORMAL;
    v.toWorld = TO_WORLD;
    v.uv = vec2(UV.x, 1.0 - UV.y);
    v.uv2 = vec2(UV2.x, 1.0 - UV2.y);
    v.color = COLOR;
    v.shift = vec2(0.0);
    v.custom = vec4(0.0);
    v.id = 1;
    vec3 unmoved = v.world;
    ownMove(v);
    sendVaryings();
    if (varies(v.shift)) v.world += limnShiftOf(v);
#ifdef LIMN_MATERIAL
    if (varies(v.world) || varies(v.shift)) VERTEX += inverse(mat3(TO_WORLD)) * (v.world - unmoved);
#else
    // Godot has no polygon offset.
    if (!isCoat && !drawsNormals) v.world += towardEye(v.world) * pixelSize(v.world) * LIMN_BIAS;
    if (!isCoat || varies(v.world) || varies(v.shift)) VERTEX += inverse(mat3(TO_WORLD)) * (v.world - unmoved);
#endif
    if (varies(v.normal)) NORMAL = unit(v.normal * mat3(TO_WORLD));
    if (varies(v.uv)) UV = vec2(v.uv.x, 1.0 - v.uv.y);
    if (varies(v.uv2)) UV2 = vec2(v.uv2.x, 1.0 - v.uv2.y);
    if (varies(v.color)) COLOR = v.color;
    worldSmoothNormal = v.smoothNormal;
    worldTangent = v.tangent;
    customValues = v.custom;
}

#define LIMN_FRAGMENT(f) \
    Fragment f; \
    f.world = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz; \
    f.normal = normalize((INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz); \
    f.smoothNormal = unit(worldSmoothNormal); \
    f.tangent = readsTangents ? worldTangent : vec4(0.0); \
    f.local = restPosition; \
    f.uv = vec2(UV.x, 1.0 - UV.y); \
    f.uv2 = vec2(UV2.x, 1.0 - UV2.y); \
    f.color = COLOR; \
    f.edges = edgeCoordinates; \
    f.custom = customValues; \
    f.scale = meshScale; \
    f.front = FRONT_FACING; \
    f.pixel = vec2(SCREEN_UV.x, 1.0 - SCREEN_UV.y) * hostSize(); \
    LIMN_COMPLETE(f) \
    receiveVaryings();

#ifdef LIMN_MATERIAL
#define AMBIENT_OF(f, s) (lightsItself ? ownShade(f).rgb : ownAmbient(f, s))

void fragment() {
    LIMN_FRAGMENT(f)
    LIMN_DESCRIBE(f, s)
    if (varies(s.transmission)) limnRefract(f, s);
    sendToLight(f, s);
    if (hasAmbient || lightsItself) {
        limnSunColor = vec3(0.0);
        limnAmbient = vec3(0.0);
        vec3 inTheDark = AMBIENT_OF(f, s);
        limnAmbient = vec3(1.0);
        // Godot multiplies this by its ambient light.
        ALBEDO = limnToEngine(AMBIENT_OF(f, s) - inTheDark);
        EMISSION = limnToEngine(s.emission + inTheDark);
        ROUGHNESS = 1.0;
        SPECULAR = 0.0;
    } else if (isLit) {
        ALBEDO = limnToEngine(s.color);
        ROUGHNESS = s.roughness;
        if (varies(s.metallic)) METALLIC = s.metallic;
        if (varies(s.specular) || varies(s.ior)) SPECULAR = 2.5 * abs((s.ior - 1.0) / (s.ior + 1.0)) * sqrt(max(s.specular, 0.0));
        if (varies(s.emission)) EMISSION = limnToEngine(s.emission);
        if (varies(s.occlusion)) AO = s.occlusion;
        if (varies(s.clearcoat)) {
            CLEARCOAT = s.clearcoat;
            CLEARCOAT_ROUGHNESS = s.clearcoatRoughness;
        }
        if (varies(s.anisotropy)) {
            float angle = radians(s.anisotropyRotation);
            if (s.tangent != vec3(0.0)) TANGENT = (VIEW_MATRIX * vec4(s.tangent, 0.0)).xyz;
            TANGENT = unit(cos(angle) * TANGENT + sin(angle) * cross(NORMAL, TANGENT));
            BINORMAL = cross(NORMAL, TANGENT);
            ANISOTROPY = s.anisotropy;
        }
        if (varies(s.sheenColor)) {
            RIM = 0.5 * max(s.sheenColor.r, max(s.sheenColor.g, s.sheenColor.b));
            RIM_TINT = 0.5;
        }
        if (varies(s.translucency)) BACKLIGHT = s.translucencyColor * s.translucency;
    } else {
        ALBEDO = limnToEngine(s.color + s.emission);
    }
    if (isLit && varies(s.normal)) NORMAL = normalize((VIEW_MATRIX * vec4(s.normal, 0.0)).xyz);
    if (!isOpaque) ALPHA = s.alpha;
}

void light() {
    Fragment f;
    Surface s;
    receiveInLight(f, s);
    Light l;
    l.direction = (INV_VIEW_MATRIX * vec4(LIGHT, 0.0)).xyz;
    l.color = LIGHT_COLOR / PI * (LIGHT_IS_DIRECTIONAL ? 1.0 : ATTENUATION);
    l.shadow = LIGHT_IS_DIRECTIONAL ? ATTENUATION : 1.0;
    l.directional = LIGHT_IS_DIRECTIONAL;
    l.sun = LIGHT_IS_DIRECTIONAL;
    limnSunColor = vec3(0.0);
    // No shader can read the ambient light, so it is taken to follow the sun.
    limnAmbient = 0.4 * l.color;
    vec3 sum = vec3(0.0);
    if (hasAmbient || lightsItself) sum -= AMBIENT_OF(f, s);
    if (LIGHT_IS_DIRECTIONAL) {
        limnSunDirection = l.direction;
        limnSunColor = l.color;
        limnSunShadow = l.shadow;
    }
    if (hasLight) sum += ownLight(f, s, l);
    if (hasAmbient || lightsItself) sum += AMBIENT_OF(f, s);
    // Unlike the diffuse light, this is not multiplied by the albedo.
    SPECULAR_LIGHT += sum;
}
#else
void fragment() {
    LIMN_FRAGMENT(f)
    limnSurfaceColor = vec4(limnFromEngine(ALBEDO), LIMN_ALPHA);
    if (drawsNormals) {
        ALBEDO = limnToEngine(limnDecode(0.5 + 0.5 * f.normal));
    } else if (!isCoat) {
        vec4 painted = limnSane(ownShade(f));
        if (mayGoThrough && limnIsBehindTargets(f)) discard;
        ALBEDO = limnToEngine(intoBuffer ? limnFromEngine(painted.rgb) : painted.rgb);
        ALPHA = writesColor ? painted.a : 0.0;
    } else {
        vec4 painted = limnSane(ownShade(f));
        vec3 kept = multiplies ? painted.rgb : vec3(adds ? 1.0 : 1.0 - painted.a);
        vec3 added = multiplies ? vec3(0.0) : painted.rgb * painted.a;
        if (writesColor) {
            ALBEDO = limnToEngine(limnFromEngine(ALBEDO) * kept + (LIMN_UNSHADED ? added : vec3(0.0)));
            EMISSION = limnToEngine(limnFromEngine(EMISSION) * kept + added);
        }
    }
}
#endif
