#pragma effect 1 stage(early)
// The editor's ground grid, at y = 0.

uniform float spacing = 1.0;
uniform vec3 center; // where the lines are strongest
uniform float reach = 20.0;

float lines(vec2 at, vec2 perPixel, float cell) {
    vec2 pixels = abs(fract(at / cell + 0.5) - 0.5) * cell / perPixel;
    vec2 strength = clamp(0.5 + 0.5 * limn.pixelScale - pixels, 0.0, 1.0) * clamp(cell / perPixel / 8.0 - 0.4, 0.0, 1.0);
    return max(strength.x, strength.y);
}

#pragma pass grid draw(screen) samples(one)
vec4 grid(Fragment f) {
    vec3 start = fromPixel(f.pixel, 0.0);
    vec3 ray = fromPixel(f.pixel, 1.0) - start;
    float depth = -start.y / ray.y;
    vec2 at = (start + ray * depth).xz;
    vec2 perPixel = max(fwidth(at), 1e-9);
    float alpha = max(0.035 * lines(at, perPixel, spacing), 0.07 * lines(at, perPixel, 10.0 * spacing));
    vec2 axes = clamp(0.5 + 0.6 * limn.pixelScale - abs(at) / perPixel, 0.0, 1.0);
    vec3 color = axes.y > 0.0 ? vec3(0.9, 0.15, 0.15) : axes.x > 0.0 ? vec3(0.15, 0.35, 1.0) : vec3(0.6);
    alpha = max(alpha, 0.3 * max(axes.x, axes.y)) * clamp(1.5 - 1.5 * distance(at, center.xz) / reach, 0.0, 1.0);
    // A floor at y = 0 hides the grid rather than flicker with it.
    bool shows = abs(ray.y) > 1e-4 && (limn.orthographic || depth > 0.0) &&
                 (isSky(f.pixel) || (f.depth > depth && abs(f.world.y) > 2.0 * pixelSize(f.world)));
    return vec4(color, shows ? alpha : 0.0);
}
