#pragma effect 1
// Tints whatever is under water.

uniform vec4 tint = vec4(0.0, 0.5, 1.0, 0.7); // @color Colour of the water
uniform float level = 0.8;                    // @range(-2, 2) @height Height of the water

#pragma pass paint draw(targets)
vec4 paint(Fragment f) {
    if (f.world.y > level) discard;
    return tint;
}
