#pragma effect 1 targets(some)
// A glowing rim on the parts of the targets that other objects hide.

uniform vec4 color = vec4(0.2, 0.8, 1.0, 0.9); // @color Color of the rim
uniform float power = 1.0;                     // @range(0, 8) Higher keeps the rim to the very edge
uniform float cutoff = 0.2;                    // @range(0, 1) Fainter parts are left out
uniform float inflate = 0.0;                   // @range(0, 0.5) Grows the target, in world units

void grow(inout Vertex v) { v.world += v.smoothNormal * max(inflate, 0.0); }

#pragma pass grownDepth draw(targets) vertex(grow) through(true) write(depth) when(inflate)
vec4 grownDepth(Fragment f) { return vec4(0.0); }

#pragma pass rim draw(targets) through(true) stencil(once) unless(inflate)
#pragma pass rim draw(targets) through(true) stencil(once) when(inflate) vertex(grow)
vec4 rim(Fragment f) {
    float fresnel = pow(clamp(1.0 - dot(f.normal, f.toEye), 1e-6, 1.0), power);
    bool hidden = !isSky(f.pixel) && !isSolidTarget(f.pixel) && sceneDepth(f.pixel) < f.depth;
    return vec4(color.rgb * fresnel, hidden && fresnel >= cutoff ? color.a : 0.0);
}
