#pragma effect 1
// A flat shape where the targets are hidden.

uniform vec4 color = vec4(1.0, 0.2, 0.2, 0.6); // @color
uniform int mixing = 0;                        // @choice(alpha, add)

#pragma pass seen draw(targets) write(none) stencil(mark)
vec4 seen(Fragment f) { return vec4(0.0); }

#pragma pass shape draw(targets) depth(hidden) stencil(once) blend(mixing)
vec4 shape(Fragment f) { return color; }
