#pragma effect 1
// Drains the color from all but the targets, and darkens the corners.

// Each uniform gets a row in the property panel. The comment holds its hints and its tooltip.
uniform float drain = 1.0;    // @range(0, 1) How gray the rest becomes
uniform float vignette = 0.8; // @range(0, 1) How dark the corners become

// draw(screen) runs for every pixel. sceneColor, sceneDepth and sceneNormal read the image so far.
#pragma pass grade draw(screen) blend(replace)
vec4 grade(Fragment f) {
    vec4 seen = sceneColor(f.pixel);
    float gray = dot(seen.rgb, vec3(0.2126, 0.7152, 0.0722));
    vec3 rgb = isTarget(f.pixel) ? seen.rgb : mix(seen.rgb, vec3(gray), drain);
    float corner = smoothstep(0.25, 0.75, distance(f.screen, vec2(0.5)));
    return vec4(rgb * (1.0 - vignette * corner), seen.a);
}
