#pragma effect 1
// A rim of light over the targets' surface.

// Each uniform gets a row in the property panel. The comment holds its hints and its tooltip.
uniform vec4 color = vec4(0.3, 0.85, 1.0, 1.0); // @color Color of the rim
uniform float power = 2.0;                      // @range(0.5, 8) Higher keeps the rim to the very edge

// draw(targets) draws the targets again, where they are visible. Alpha blends the result over the image.
#pragma pass rim draw(targets)
vec4 rim(Fragment f) {
    float edge = clamp(1.0 - dot(f.normal, f.toEye), 0.0, 1.0);
    return vec4(color.rgb, color.a * pow(edge, power));
}
