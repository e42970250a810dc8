#pragma effect 1
// Cuts the targets off above a height.

uniform float top = 1.2;                       // @range(0, 5) @height
uniform vec4 color = vec4(1.0, 0.3, 0.1, 1.0); // @color Colour of the cut's edge

#pragma pass cut draw(coat)
vec4 cut(Fragment f) {
    if (f.world.y > top) discard;
    return vec4(color.rgb, color.a * step(top - 0.05, f.world.y));
}
