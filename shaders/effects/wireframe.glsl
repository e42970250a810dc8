#pragma effect 1
// The edges of the artist's quads and polygons, over the surface.

uniform float width = 1.5;                      // @range(0, 16) @pixels Across the whole line
uniform vec4 color = vec4(0.05, 0.06, 0.08, 1.0); // @color Color of the line
uniform vec4 hiddenColor = vec4(0.3, 0.7, 1.0, 0.0); // @color Edges behind something
uniform vec3 emission = vec3(0.1, 0.8, 1.0);    // @when(intensity) @color Light that the line gives off
uniform float intensity = 0.0;                  // @range(0, 10) Strength of the emission
uniform int edges = 0;                          // @choice(polygons, triangles) Which edges to draw

float lineCoverage(Fragment f) {
    vec4 across;
    vec4 d = edgeDistances(f, across);
    float reach = max(width, 0.0) / 2.0;
    vec4 sharp = clamp(reach - d + 0.5, 0.0, 1.0) - clamp(0.5 - reach - d, 0.0, 1.0);
    // Lines closer than about three pixels would beat against the pixels, so they give way to their average,
    // held low enough that the surface still shows.
    vec4 average = min(reach / across, max(0.15, reach - 1.0));
    vec4 clear = 1.0 - clamp(mix(average, sharp, smoothstep(1.5, 4.0, across)), 0.0, 1.0);
    return 1.0 - clear.x * clear.y * clear.z * clear.w;
}

// Hidden edges cross each other. Their solid middles go first and claim the pixel, so that alpha blends once.
#pragma pass hiddenMiddle draw(targets) edges(edges) depth(hidden) cull(none) bias(1) stencil(once) when(hiddenColor)
vec4 hiddenMiddle(Fragment f) {
    float covered = lineCoverage(f);
    if (covered < 0.9) discard;
    return vec4(hiddenColor.rgb, hiddenColor.a * covered);
}

#pragma pass hiddenFringe draw(targets) edges(edges) depth(hidden) cull(none) bias(1) stencil(outside) when(hiddenColor)
vec4 hiddenFringe(Fragment f) { return vec4(hiddenColor.rgb, hiddenColor.a * lineCoverage(f)); }

#pragma pass line draw(targets) edges(edges)
vec4 line(Fragment f) { return vec4(color.rgb + emission * intensity, color.a * lineCoverage(f)); }
