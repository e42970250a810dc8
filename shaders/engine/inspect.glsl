#pragma effect 1 stage(late)
// Shows one of the frame's buffers. The first passes put its raw values in the picture, where the editor can read
// the one under the cursor, and the last makes them visible.

uniform int shown; // @choice(depth, normals, ids, stencil, smoothNormals, edges, distance, buffer, surface)
uniform int member;  // Of a Surface, by its place
uniform vec2 memberRange = vec2(0.0, 1.0);
uniform bool isColor;
uniform vec2 depthRange = vec2(0.0, 10.0);

#pragma buffer source
#pragma silhouette width(64)

#pragma pass nothing draw(screen) blend(replace)
vec4 nothing(Fragment f) { return vec4(0.0); }

#pragma pass rawDepth draw(screen) blend(replace) when(shown, depth)
vec4 rawDepth(Fragment f) { return isSky(f.pixel) ? vec4(0.0) : vec4(f.depth, 0.0, 0.0, 1.0); }

#pragma pass rawNormals draw(screen) blend(replace) when(shown, normals)
vec4 rawNormals(Fragment f) { return isSky(f.pixel) ? vec4(0.0) : vec4(f.normal, 1.0); }

// In two parts, since the picture holds whole numbers only up to 2048.
#pragma pass rawIds draw(screen) blend(replace) when(shown, ids)
vec4 rawIds(Fragment f) { return vec4(f.id % 1024, f.id / 1024, 0.0, f.id > 0); }

#pragma pass rawStencil draw(screen) blend(replace) stencil(inside) when(shown, stencil)
vec4 rawStencil(Fragment f) { return vec4(1.0); }

#pragma pass rawSmoothNormals draw(all) blend(replace) when(shown, smoothNormals)
vec4 rawSmoothNormals(Fragment f) { return vec4(f.smoothNormal, 1.0); }

#pragma pass rawEdges draw(all) blend(replace) when(shown, edges)
vec4 rawEdges(Fragment f) {
    vec4 across;
    vec4 d = edgeDistances(f, across);
    return vec4(max(min(min(d.x, d.y), min(d.z, d.w)), 0.0), 0.0, 0.0, 1.0);
}

#pragma pass rawDistance draw(screen) blend(replace) when(shown, distance)
vec4 rawDistance(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    return s.distance > 1e5 ? vec4(0.0) : vec4(max(s.distance, 0.0), s.hidden, s.inside, 1.0);
}

#pragma pass rawBuffer draw(screen) blend(replace) when(shown, buffer)
vec4 rawBuffer(Fragment f) { return bufferColor(source, f.pixel); }

#pragma pass rawSurface draw(all) blend(replace) when(shown, surface)
vec4 rawSurface(Fragment f) { return limnSurfaceValue(member); }

#pragma pass display draw(screen) blend(replace)
vec4 display(Fragment f) {
    vec4 raw = sceneColor(f.pixel);
    vec3 seen = raw.rgb;
    if (shown == 0)
        seen = vec3(1.0 - 0.9 * clamp((raw.x - depthRange.x) / (depthRange.y - depthRange.x), 0.0, 1.0));
    if (shown == 1 || shown == 4)
        seen = raw.rgb * 0.5 + 0.5;
    if (shown == 2)
        seen = 0.25 + 0.75 * fract((raw.x + 37.0 * raw.y) * vec3(0.618, 0.382 * 0.77, 0.855));
    if (shown == 5)
        seen = mix(vec3(1.0), vec3(0.25), clamp(raw.x, 0.0, 1.0));
    if (shown == 6)
        seen = raw.z > 0.5 ? vec3(0.3) : mix(vec3(1.0, 0.7, 0.3), vec3(0.3, 0.6, 1.0), raw.y) * (1.0 - 0.6 * fract(raw.x / 8.0));
    if (shown == 8)
        seen = clamp((seen - memberRange.x) / (memberRange.y - memberRange.x), 0.0, 1.0);
    return vec4(shown == 7 || (shown == 8 && isColor) ? seen : seen * seen * raw.a, 1.0);
}
