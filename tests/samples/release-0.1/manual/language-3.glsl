#pragma effect 1
// A matt surface that sways in the wind.

uniform vec4 color = vec4(0.3, 0.7, 0.3, 1.0); // @color
uniform float sway = 0.1;                      // @range(0, 1) In world units

void bend(inout Vertex v) { v.world.x += sway * v.world.y * sin(2.0 * limn.time + v.world.y); }

#pragma pass shade draw(surface) vertex(bend) opacity(color)
vec4 shade(Fragment f) {
    vec3 light = sunLight(f) * max(dot(f.normal, limn.sunDirection), 0.0) + ambientLight(f.normal);
    return vec4(color.rgb * light, color.a);
}
