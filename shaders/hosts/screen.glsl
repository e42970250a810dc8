// The entry of a pass over the screen.
vec4 limnScreen(vec2 uv) {
    Fragment f;
    f.pixel = uv * hostSize();
    if (onSky && !isSky(f.pixel)) return vec4(0.0);
    if (onTargets && !hasTarget(f.pixel)) return vec4(0.0);
    f.world = onTargets ? targetPosition(f.pixel) : scenePosition(f.pixel);
    f.local = f.world;
    f.normal = onTargets ? targetNormal(f.pixel) : sceneNormal(f.pixel);
    f.smoothNormal = f.normal;
    f.tangent = vec4(0.0);
    f.toEye = towardEye(fromPixel(f.pixel, 1.0));
    f.screen = uv;
    f.uv = uv;
    f.uv2 = uv;
    f.color = vec4(1.0);
    f.edges = vec4(1.0);
    f.custom = vec4(0.0);
    f.depth = onTargets ? targetDepth(f.pixel) : sceneDepth(f.pixel);
    f.scale = 1.0;
    f.id = sceneId(f.pixel);
    f.front = true;
    limnFragCoord = vec4(f.pixel, 0.0, 1.0);
    limnFrontFacing = true;
    return writesColor ? limnSane(ownShade(f)) : vec4(0.0);
}
