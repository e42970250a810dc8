#pragma effect 1
// A new material.

// Each uniform gets a row in the property panel. Its comment holds its hints and its tooltip.
uniform vec3 tint = vec3(0.8, 0.45, 0.25); // @color Color of the surface

// This says what each point is made of, and Limn lights it.
#pragma surface paint
void paint(Fragment f, inout Surface s) {
    s.color = tint;
    s.roughness = 0.5;
}
