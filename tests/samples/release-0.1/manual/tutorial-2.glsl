#pragma effect 1
// Tints the targets.

uniform vec4 color = vec4(1.0, 0.8, 0.1, 1.0); // @color Colour of the tint
uniform float power = 1.5;                     // @range(0.5, 8) Higher keeps it to the edges

#pragma pass paint draw(targets)
vec4 paint(Fragment f) {
    float edge = clamp(1.0 - dot(f.normal, f.toEye), 0.0, 1.0);
    return vec4(color.rgb, color.a * pow(edge, power));
}
