// Goes after an effect's text, and draws an atlas with one tile for each node. The macros name the functions to run.

uniform sampler2D limnPreviewTiles; // @data For each tile: its node in red and green, and in blue whether it is a ball
uniform float limnPreviewSide;  // In pixels
uniform vec4 limnPreviewSubject;    // The middle and the width of what wears the effect

void limnRun(Fragment limnPoint) {
#ifdef LIMN_MOVE
    Vertex limnVertex = Vertex(limnPoint.world, limnPoint.normal, limnPoint.normal, limnPoint.tangent, limnPoint.local,
                               limnPoint.normal, limnPoint.normal, mat4(1.0), limnPoint.uv, limnPoint.uv, vec4(1.0), vec2(0.0), vec4(0.0), 1);
    LIMN_MOVE(limnVertex);
    limnPoint.custom = limnVertex.custom;
#endif
#ifdef LIMN_PASS
    LIMN_PASS(limnPoint);
#endif
#ifdef LIMN_SURFACE
    Surface limnSurface = defaultSurface(limnPoint);
    LIMN_SURFACE(limnPoint, limnSurface);
#endif
#ifdef LIMN_LIGHT
    LIMN_LIGHT(limnPoint, limnSurface, Light(normalize(vec3(-0.5, 0.7, 0.5)), vec3(1.0), 1.0, true, true));
#endif
#ifdef LIMN_AMBIENT
    LIMN_AMBIENT(limnPoint, limnSurface);
#endif
#ifdef LIMN_CUT
    LIMN_CUT(limnPoint, limnSurface);
#endif
}

#pragma pass limnPreview draw(screen) blend(replace)
vec4 limnPreview(Fragment f) {
    vec2 cell = floor(f.pixel / limnPreviewSide), uv = f.pixel / limnPreviewSide - cell;
    vec3 tile = round(255.0 * texelFetch(limnPreviewTiles, ivec2(cell), 0).rgb);
    limnChosen = int(tile.r + 256.0 * tile.g);

    vec2 across = 2.0 * uv - 1.0;
    bool isBall = tile.b > 0.0;
    f.normal = f.smoothNormal = isBall ? normalize(vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)))) : vec3(0.0, 0.0, 1.0);
    f.local = 0.5 * limnPreviewSubject.w * (isBall ? f.normal : vec3(across, 0.0));
    f.world = limnPreviewSubject.xyz + f.local;
    f.uv = f.uv2 = isBall ? 0.5 + vec2(atan(f.normal.x, f.normal.z + 1e-6), asin(f.normal.y)) / vec2(6.2831853, 3.1415927) : uv;
    f.tangent = vec4(normalize(vec3(f.normal.z + 1e-6, 0.0, -f.normal.x)), 1.0);
    f.toEye = vec3(0.0, 0.0, 1.0);
    f.screen = uv;
    f.depth = limnPreviewSubject.w * (2.0 - 0.5 * f.normal.z);
    f.id = 1;
    limnRun(f);
    return vec4(limnShown, 1.0);
}
