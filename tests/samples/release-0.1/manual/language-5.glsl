#pragma effect 1
// A soft shadow below the targets, as if they were cut from paper.

uniform vec2 shift = vec2(8.0, -8.0); // @pixels
uniform float strength = 0.7;         // @range(0, 1)

#pragma buffer mask divisor(4)

#pragma pass fill draw(targets) into(mask)
vec4 fill(Fragment f) { return vec4(1.0); }

#pragma pass shadow draw(screen)
vec4 shadow(Fragment f) {
    return vec4(vec3(0.0), isTarget(f.pixel) ? 0.0 : strength * bufferColor(mask, f.pixel - shift).a);
}
