#pragma effect 1 stage(late)
// Uses every type, hint, pragma and pass key.

#include "limn/noise.glsl"

uniform vec4 tint = vec4(0.0, 0.5, 1.0, 1.0); // @color @label(Water colour) @group(Look)
uniform float level = 0.0;                    // @range(-2, 2) @step(0.1) @height Height of the water
uniform vec3 source = vec3(0.0);              // @point
uniform float start = 0.0;                    // @moment
uniform float reach = 4.0;                    // @pixels
uniform vec2 flow = vec2(1.0, 0.0);
uniform int side = 0;                         // @choice(back, front)
uniform bool foam = false;
uniform sampler2D ripples;                    // @data @empty(black)

#pragma buffer wet divisor(2)
#pragma silhouette width(reach) separate(false)

void swell(inout Vertex v) {}

#pragma pass soak draw(targets) into(wet) samples(one) edges(triangles) twoSided(foam) blend(max)
#pragma pass soak vertex(swell) cull(side) depth(visible) write(color) bias(1) stencil(mark) through(foam) opacity(tint)
vec4 soak(Fragment f) {
    if (f.world.y > level) discard;
    return tint;
}

#pragma pass shine draw(screen) when(foam) unless(side, front) blend(add)
#pragma pass shine draw(silhouette)
vec4 shine(Fragment f) { return texture(wet, f.uv); }
